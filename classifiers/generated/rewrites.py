"""Real sentences with one edit each. The label follows from the edit and from the polarity of its place."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from natlog.classifiers.generated.words import Words, past, with_s
from natlog.features import lexemes
from natlog.features.lexemes import Lexeme, closed_class, lexeme
from natlog.features.vocabulary import load_vocabulary
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from natlog.lexicons.operators import MODIFIERS
from natlog.lexicons.wordnet import POS, load_wordnet
from natlog.pairs import Pair
from natlog.prover import polarity
from natlog.syntax import Parser, Sentence, Token

_BATCH = 500
_WORDS = range(4, 26)  # of a sentence that is edited
_NOT_INTERSECTIVE = frozenset().union(*(MODIFIERS[name] for name in ("privative", "modal", "selective", "hedge")))
_FUNCTION_WORDS = closed_class("quantifier") | closed_class("modal") | closed_class("negator") | closed_class("light")
_ORDINALS = [*sorted(closed_class("ordinal")), *(f"{number}th" for number in (*range(4, 21), 30, 40, 100))]
# Fields whose kinds exclude each other. People's roles, acts and ideas do not.
_FIELDS = ("animal", "artifact", "body", "food", "location", "object", "plant", "substance", "time")
_CONCRETE = {f"noun.{field}" for field in _FIELDS}
_KIN = (lexemes.COHYPONYM, lexemes.COUSIN)
_REPLACED = {"NN": 1, "NNS": 1, "NNP": 1, "JJ": 3, "VBD": 0.5}  # how often each tag is chosen
_SHARES = {"exclusive": 4, "equal": 4, "wider": 1, "narrower": 1, "unrelated": 0.5}

Marks = dict[int, int]  # of each token: 1 upward, -1 downward, 0 neither


def rewrite(texts: Sequence[str], parser: Parser, size: int, seed: int = 0) -> list[Pair]:
    """Up to `size` pairs from a sample of the texts. Sentences with a downward context are edited more often."""
    words = Words(seed)
    pairs: list[Pair] = []
    chosen = [text for text in texts if len(text.split()) in _WORDS]
    words.shuffle(chosen)
    chosen = [t for t in chosen if words.chance(0.6) or "n't" in t or closed_class("negator") & set(t.lower().split())]
    for start in range(0, len(chosen), _BATCH):
        for sentence in parser.parse_many(chosen[start : start + _BATCH]):
            marks = _marks(sentence)
            downward = -1 in marks.values()
            [edit] = words.choices([_delete, _replace, _renumber, _swap], [6, 2, 0, 0] if downward else [1, 12, 2, 1])
            pairs += edit(words, sentence, marks)
        if len(pairs) >= size:
            break
    return pairs[:size]


def _marks(sentence: Sentence) -> Marks:
    return {at: token.signature.direction for at, token in enumerate(polarity(sentence).tokens)}


def _spliced(sentence: Sentence, *edits: tuple[Sequence[Token], str]) -> str:
    """The text with each run of tokens replaced."""
    text = sentence.text
    for tokens, new in sorted(edits, key=lambda edit: -edit[0][0].start):
        text = text[: tokens[0].start] + new + text[tokens[-1].start + len(tokens[-1].text) :]
    return " ".join(text.split()).replace(" .", ".").replace(" ,", ",")


def _both_ways(narrow: str, wide: str, mark: int) -> Iterator[Pair]:
    yield Pair(narrow, wide, ENTAILMENT if mark == 1 else NEUTRAL)
    yield Pair(wide, narrow, ENTAILMENT if mark == -1 else NEUTRAL)


def _is_modifier(sentence: Sentence, token: Token) -> bool:
    head = sentence.tokens[token.head]
    if token.dep == "prep":
        return token.norm in ("in", "on", "at", "near", "with", "from", "during") and head.pos in ("NOUN", "VERB")
    plain = token.lemma not in _NOT_INTERSECTIVE and token.lemma not in _FUNCTION_WORDS
    manner = token.dep == "advmod" and head.pos == "VERB" and token.norm.endswith("ly") and token.i > head.i
    return plain and (manner or token.dep == "relcl" or (token.dep, token.tag) in (("amod", "JJ"), ("amod", "VBN")))


def _delete(words: Words, sentence: Sentence, marks: Marks) -> Iterator[Pair]:
    mark = -1 if -1 in marks.values() else 1
    modifiers = [t for t in sentence.tokens[1:] if marks.get(t.i) == mark and _is_modifier(sentence, t)]
    if modifiers:
        shorter = _spliced(sentence, (sentence.subtree(words.choice(modifiers)), ""))
        yield from _both_ways(sentence.text, shorter, mark)


def _terms(sentence: Sentence, marks: Marks) -> Iterator[tuple[Sequence[Token], dict[str, list[str]]]]:
    """The words and compounds that can be replaced, with their substitutes."""
    for token in sentence.tokens[1:]:
        if token.tag not in _REPLACED or not marks.get(token.i) or token.lemma in _FUNCTION_WORDS:
            continue
        parts = [child for child in sentence.children[token.i] if child.dep == "compound" or child.tag == "HYPH"]
        term = " ".join([*(part.norm for part in parts), token.lemma])
        if token.tag == "VBD":
            yield [token], {}
        elif load_wordnet().senses(term, POS[token.pos]):
            substitutes = _substitutes(term, POS[token.pos], token.text[0].isupper())
            yield from [([*parts, token], substitutes)] if substitutes else []


def _replace(words: Words, sentence: Sentence, marks: Marks) -> Iterator[Pair]:
    if not (terms := list(_terms(sentence, marks))):
        return
    [(span, substitutes)] = words.choices(terms, [_REPLACED[span[-1].tag] * len(span) ** 2 for span, _ in terms])
    token = span[-1]
    if substitutes:
        [kind] = words.choices(list(substitutes), [_SHARES[kind] for kind in substitutes])
        other = words.choice(substitutes[kind])
    else:
        kind, other = "unrelated", words.pick("treat" if words.chance(0.5) else "handle")
        if lexeme(token.lemma, "v").kinship(lexeme(other, "v")).relation != lexemes.UNRELATED:
            return
    other = {"NNS": with_s, "VBD": past}.get(token.tag, str)(other)
    text = _spliced(sentence, (span, other.title() if token.text[0].isupper() else other))
    one, two = words.sample([sentence.text, text], 2)
    if kind == "wider":
        yield from _both_ways(sentence.text, text, marks[token.i])
    elif kind == "narrower":
        yield from _both_ways(text, sentence.text, marks[token.i])
    elif kind == "exclusive":
        yield Pair(one, two, NEUTRAL if marks[token.i] == -1 else CONTRADICTION)
    else:
        yield Pair(one, two, ENTAILMENT if kind == "equal" else NEUTRAL)


@lru_cache(None)
def _substitutes(lemma: str, pos: str, proper: bool) -> dict[str, list[str]]:
    """The word's neighbours among the vectors, by what WordNet makes of them."""
    word, found = lexeme(lemma, pos), dict[str, list[str]]()
    for text, cosine in load_vocabulary().neighbours(word.row, 40) if word.row else ():
        if _fits(text, pos, proper) and (kind := _kind(word, lexeme(text, pos), cosine, proper)):
            found.setdefault(kind, []).append(text)
    return found


def _kind(word: Lexeme, other: Lexeme, cosine: float, proper: bool) -> str:
    """What the other word is to the word, or nothing if that is unclear."""
    relation, _, common = word.kinship(other)
    alike, unrelated = word.field == other.field and cosine > 0.5, relation == lexemes.UNRELATED
    nationality = proper and alike and word.field == "adj.pert" and relation != lexemes.SYNONYM
    if relation == lexemes.ANTONYM or nationality:
        return "exclusive"
    if relation in (lexemes.SYNONYM, lexemes.SIMILAR):
        return "equal" if common and cosine > 0.5 else ""
    if relation in (lexemes.HYPERNYM, lexemes.HYPONYM):
        return ("wider" if relation == lexemes.HYPERNYM else "narrower") if common and alike else ""
    if {word.field, other.field} <= _CONCRETE:
        return "exclusive" if relation in _KIN or (unrelated and cosine < 0.6) else ""
    roles = relation == lexemes.COHYPONYM and word.field == "noun.person"
    abstract = word.field.startswith("noun") and word.field not in _CONCRETE
    return "unrelated" if roles or (unrelated and abstract and cosine < 0.55) else ""


def _fits(word: str, pos: str, proper: bool) -> bool:
    """Whether the word is a bare form that mostly has this part of speech."""
    wordnet = load_wordnet()
    senses, usual = (
        wordnet.senses(word, pos),
        max("nvar", key=lambda each: wordnet.frequency(word, each) + (each == pos)),
    )
    inflected = word.endswith(("s", "ing", "ed", "men"))
    return (
        bool(senses) and senses[0].proper == proper and usual == pos and not inflected and word not in _FUNCTION_WORDS
    )


def _renumber(words: Words, sentence: Sentence, marks: Marks) -> Iterator[Pair]:
    """Another number or rank for the same thing."""
    for token in sentence.tokens:
        if token.norm in _ORDINALS and token.dep == "amod":
            other = words.choice(_ORDINALS)
        elif token.dep == "nummod" and not sentence.children[token.i] and token.norm != "one":
            other = str(int(token.text) + words.randint(1, 9)) if token.text.isdecimal() else words.pick("number")
        else:
            continue
        if lexeme(token.norm, "a").synsets[:1] != lexeme(other, "a").synsets[:1] or other.isdecimal():
            yield Pair(sentence.text, _spliced(sentence, ([token], other)), CONTRADICTION)
        return


def _swap(words: Words, sentence: Sentence, marks: Marks) -> Iterator[Pair]:
    """A verb's subject and object change places."""
    for verb in sentence.roots:
        phrases = [
            sentence.subtree(child)
            for child in sentence.children[verb.i]
            if child.dep in ("nsubj", "dobj") and child.pos in ("NOUN", "PROPN")
        ]
        if len(phrases) == 2:
            first, second = (" ".join(token.text for token in phrase) for phrase in phrases)
            first = first if phrases[0][0].pos == "PROPN" else first[0].lower() + first[1:]
            text = _spliced(sentence, (phrases[0], second), (phrases[1], first))
            yield Pair(sentence.text, text[0].upper() + text[1:], NEUTRAL)
