"""Carries one sentence's parse over to another that shares most of its words but was parsed differently."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from natlog.lexicons.morphology import universal_pos
from natlog.lexicons.tables import word_class
from natlog.syntax.sentence import Sentence, Token
from natlog.syntax.words import Analysis, Word, build_sentence

_MOST_CHANGES = 2
_LEAST_SHARED = 0.5
_MOST_TOKENS = 60
Change = tuple[range, range]  # tokens of the donor, and those that the other sentence has in their place


def grafted_pairs(one: Sentence, other: Sentence) -> Iterator[tuple[Sentence, Sentence]]:
    """The pair with the shared words parsed as in the longer sentence, then as in the shorter."""
    sizes = len(one.tokens), len(other.tokens)
    if max(sizes) > _MOST_TOKENS or min(sizes) < _LEAST_SHARED * max(sizes) - 1:
        return
    shared: dict[int, int] = {}
    changes: list[Change] = []
    ours, theirs = ([token.norm for token in sentence.tokens] for sentence in (one, other))
    start = (0, 0)
    for block in Indel.opcodes(ours, theirs).as_matching_blocks():
        if (block.a, block.b) != start:
            changes.append((range(start[0], block.a), range(start[1], block.b)))
        shared.update(zip(range(block.a, block.a + block.size), range(block.b, block.b + block.size), strict=True))
        start = (block.a + block.size, block.b + block.size)
    changes = [
        c
        for c in changes
        if any(one.tokens[i].pos != "PUNCT" for i in c[0]) or any(other.tokens[i].pos != "PUNCT" for i in c[1])
    ]
    if len(changes) > _MOST_CHANGES or len(shared) < _LEAST_SHARED * min(sizes):
        return
    if all(_agree(one.tokens[i], other.tokens[j], shared) for i, j in shared.items()) and not any(
        all(c) for c in changes
    ):
        return
    for donor_is_one in (sizes[0] >= sizes[1], sizes[0] < sizes[1]):
        if donor_is_one and (new := _graft(one, other, shared, changes)) and new != other:
            yield one, new
        elif not donor_is_one:
            new = _graft(other, one, {j: i for i, j in shared.items()}, [(b, a) for a, b in changes])
            if new and new != one:
                yield new, other


def _agree(token: Token, other: Token, shared: dict[int, int]) -> bool:
    return token.pos == "PUNCT" or (token.tag, token.dep, shared.get(token.head)) == (other.tag, other.dep, other.head)


def _tops(sentence: Sentence, span: range) -> list[Token]:
    """The words of a span whose heads are outside it."""
    tokens = (sentence.tokens[i] for i in span)
    return [token for token in tokens if (token.head not in span or token.head == token.i) and token.pos != "PUNCT"]


def _graft(donor: Sentence, target: Sentence, shared: dict[int, int], changes: list[Change]) -> Sentence | None:
    """The target's words under the donor's parse, or None unless each change is a whole constituent."""
    place = dict(shared)
    analyses: list[Analysis] = [(token.tag, token.dep, token.head) for token in target.tokens]
    replaced = []
    for removed, added in changes:
        old, new = _tops(donor, removed), _tops(target, added)
        if any(target.tokens[i].lemma in word_class("licensing") for i in added):
            return None  # a new operator may well change the structure
        if old and new:
            if len(old) > 1 or len(new) > 1 or (old[0].dep == "ROOT") != (new[0].dep == "ROOT") or old[0].pos == "AUX":
                return None
            place[old[0].i] = new[0].i
            replaced.append((old[0], new[0]))
        elif any(token.head in added and token.pos != "PUNCT" for token in target.tokens if token.i not in added):
            return None
    for token, to in (*((donor.tokens[i], target.tokens[j]) for i, j in shared.items()), *replaced):
        if token.head not in place and token.pos != "PUNCT":
            return None
        if token.norm != to.norm and (universal_pos(token.tag) in ("NOUN", "PROPN")) != (to.pos in ("NOUN", "PROPN")):
            if to.pos not in ("NOUN", "PROPN", "VERB", "ADJ") or token.pos not in ("NOUN", "VERB", "ADJ"):
                return None
        tag = token.tag if token.norm == to.norm or token.tag[0] != to.tag[0] else to.tag
        if tag != to.tag and token.norm != to.norm and to.pos not in ("NOUN", "PROPN", "VERB", "ADJ"):
            return None
        analyses[to.i] = (tag, token.dep, place.get(token.head, to.head))
    if not _is_forest(analyses):
        return None
    return build_sentence(target.text, [Word(token.text, token.norm, token.start) for token in target.tokens], analyses)


def _is_forest(analyses: list[Analysis]) -> bool:
    for at in range(len(analyses)):
        for _ in analyses:
            at = analyses[at][2]
        if analyses[at][1:] != ("ROOT", at):
            return False
    return True
