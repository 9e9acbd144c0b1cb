"""Negations that come or go, and words that give way to their opposites."""

from __future__ import annotations

from collections.abc import Iterator

from natlog.applications.discrepancies.base import DENYING, POSSIBILITY, UNREALISED, Discrepancy, complement_of, instead
from natlog.applications.matching import Match, phrase
from natlog.applications.words import classes, members
from natlog.features import lexemes
from natlog.features.reading import OBJECT, Reading
from natlog.syntax import Token

_RIVALS = classes("rivals")
_AFTER_NO = members("after no")


def opposites(match: Match) -> Iterator[Discrepancy]:
    old, new = match.old, match.new
    for h, change in match.changes.items():
        for p, kinship in change.kin:
            if kinship.relation == lexemes.ANTONYM and _replaces(match, p, h) and old.negated[p] == new.negated[h]:
                yield instead("opposite", match, p, h, clashes=not new.negated[h] and change.slot == p)
    measured = {h for amount in match.amounts[1] for h in amount.tokens}
    for token in (token for token in new.words if token.i not in measured):
        rivals = [row for row in _RIVALS if token.lemma in row and not match.same(token.i)]
        for other in old.words if rivals else ():
            if any(other.lemma in row for row in rivals) and _replaces(match, other.i, token.i):
                alike = old.keys[other.i - 1] == new.keys[token.i - 1] and token.lemma not in ("on", "up")
                yield instead("opposite", match, other.i, token.i, clashes=alike)


def _replaces(match: Match, p: int, h: int) -> bool:
    """Whether a word that the statement drops stood where a new one stands."""
    if match.old_terms[p] in match.kept or match.same(h):
        return False
    if match.slot(h) == p:
        return True
    ours, theirs = _neighbours(match.old, match.old_terms, p), _neighbours(match.new, match.new_terms, h)
    shared = len(ours & theirs)
    return shared > 1 or (shared == 1 and match.new.tokens[h].pos != "ADP" and h in match.new.lexemes)


def _neighbours(reading: Reading, terms: list[str], i: int) -> set[str]:
    linked = (reading.governor[i], reading.subjects.get(i, -1), *(child.i for child in reading.sentence.children[i]))
    return {terms[at] for at in linked if at in reading.lexemes}


def negations(match: Match) -> Iterator[Discrepancy]:
    """A predicate is denied on one side only. If both sides deny as often, a negation has most likely just moved."""
    old, new = match.old, match.new
    counts = [sum(t.i in side.negators or t.lemma in DENYING for t in side.words) for side in (old, new)]
    flips = list(_flipped(match)) if any(counts) else []
    if counts[0] == counts[1] and len({denied for _, _, denied in flips}) < 2 and not _drops_a_denial(match):
        return
    for p, h, denied in flips:
        text = f"the source has “{_with_negator(old, p)}”{', without the negation' * denied}"
        plain = not all(counts) or (counts[0] != counts[1] and old.keys[p] == new.keys[h])
        yield Discrepancy("negation", text, plain and _unhedged(old, p), (h,))


def _drops_a_denial(match: Match) -> bool:
    """Whether the evidence denies a verb or a quality that the statement does not have."""
    old, used = match.old, set(match.alignment.partner)
    return any(t.pos in ("VERB", "ADJ") and t.i not in used and _has_negator(old, t) for t in old.words)


def _flipped(match: Match) -> Iterator[tuple[int, int, bool]]:
    """The predicates whose polarity differs, and whether it is the statement that denies each."""
    old, new = match.old, match.new
    for h in new.content:
        token = new.tokens[h]
        predicate = token.pos == "VERB" or token.dep in ("acomp", "attr", "ROOT") or _has_negator(new, token)
        if not predicate or match.credit[h] < 0.8 or not (found := match.partners(h)):
            continue
        objects = [q for i in new.content if new.governor[i] == h and new.roles[i] == OBJECT for q in match.same(i)]
        found = [p for p in found if any(old.governor[q] == p for q in objects)] or found
        denied = is_denied(new, token)
        others = match.places.keys() - match.kept if denied else match.kept - match.places.keys()
        if all(is_denied(old, old.tokens[p]) != denied for p in found) and DENYING.isdisjoint(others):
            yield found[0], h, denied


def _with_negator(reading: Reading, i: int) -> str:
    """A predicate with the nearest word that denies, and that word's auxiliary."""
    denying = [token for token in reading.words if token.i in reading.negators or token.lemma in DENYING]
    near = min(denying, key=lambda token: abs(token.i - i), default=None)
    if near is None or not is_denied(reading, reading.tokens[i]):
        return phrase(reading, i)
    start = near.i - (near.i > 0 and reading.tokens[near.i - 1].pos == "AUX")
    return phrase(reading, min(start, i), max(near.i, i))


def _has_negator(reading: Reading, token: Token) -> bool:
    return any(_denies(reading, child) for child in reading.sentence.children[token.i])


def _denies(reading: Reading, token: Token) -> bool:
    """Whether a word negates its clause, which those in "no later than", "not only" and "no 1" do not."""
    after = reading.tokens[min(token.i + 1, len(reading.tokens) - 1)]
    idiom = after.norm in _AFTER_NO or (token.norm == "no" and after.norm.isdigit())
    return token.i in reading.negators and token.norm != "without" and not idiom


def is_denied(reading: Reading, token: Token) -> bool:
    """Whether a word's own clause is negated, or is the complement of one that is, or of a verb such as "refuse"."""
    tokens, children = reading.tokens, reading.sentence.children
    denied = False
    while True:
        own = children[token.i]
        for child in own:
            if child.i in reading.negators:
                denied ^= _denies(reading, child)
            elif child.dep in ("nsubj", "nsubjpass", "dobj", "attr", "advmod"):
                denied ^= any(_denies(reading, each) for each in children[child.i])
        head = tokens[token.head]
        if token.dep == "conj":
            if any(child.dep in ("aux", "auxpass", "nsubj", "nsubjpass", "neg") for child in own) or any(
                child.norm == "but" for child in children[head.i]
            ):
                return denied
        elif token.dep in ("xcomp", "pcomp", "pobj", "acomp", "attr", "dobj") or (
            token.dep == "prep" and head.lemma in DENYING
        ):
            denied ^= head.lemma in DENYING or head.norm == "without"
        elif (
            token.dep[1:].startswith("subj")
            and token.tag in ("VBG", "NN", "NNS")
            and head.lemma in DENYING | POSSIBILITY
        ):  # "smoking is banned"
            denied ^= head.lemma in DENYING
        else:
            return denied
        token = head


def _unhedged(reading: Reading, i: int) -> bool:
    return not UNREALISED & {token.lemma for token in complement_of(reading, i)}


def differs_in_polarity(match: Match) -> bool:
    """Whether one side alone has a word that denies."""
    old, new = (bool(side.negators) or not DENYING.isdisjoint(side.keys) for side in (match.old, match.new))
    return old != new
