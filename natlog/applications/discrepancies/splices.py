"""Words that are added, or pieced together from several sentences."""

from __future__ import annotations

from collections.abc import Iterator

from natlog.applications.discrepancies.base import NOMINAL, Discrepancy
from natlog.applications.discrepancies.participants import COMPATIBLE, is_name
from natlog.applications.matching import Match, phrase, verb_of
from natlog.features.reading import OBJECT, OBLIQUE, PREDICATE, SUBJECT, Reading
from natlog.syntax import Token

_MODIFYING = ("amod", "compound", "poss", "pobj")


def additions(match: Match) -> Iterator[Discrepancy]:
    """A new thing or property in a statement that otherwise keeps to the evidence's own words."""
    new = match.new
    added = [h for h in match.unsupported if new.tokens[h].pos in ("NOUN", "ADJ", "VERB")]
    copied = sum(credit == 1 for credit in match.credit.values())
    for h in added if copied >= 2 and 2 * copied >= len(match.credit) else ():
        token = new.tokens[h]
        epithet = token.dep == "amod" and match.new_terms[h] in match.context.source and match.slot(h) < 0
        if not epithet and (token.pos != "VERB" or token.dep == "conj"):
            yield Discrepancy("addition", f"the source says nothing here of “{token.text}”", False, (h,))


def emptiness(match: Match) -> Iterator[Discrepancy]:
    if not match.new.content and not match.kept.intersection(match.places):
        yield Discrepancy("addition", "the source has none of its words", False, (0,))


def splices(match: Match) -> Iterator[Discrepancy]:
    """Words of two sentences are put together, though the evidence has something else in that place."""
    old, new = match.old, match.new
    for h, above, steps in match.links:
        if steps is not None or new.roles[h] not in (SUBJECT, OBJECT, OBLIQUE, PREDICATE):
            continue
        governors = match.same(above)
        fillers = [
            token
            for token in old.words
            if old.roles[token.i] == new.roles[h] and match.governor(old, token.i) in governors
            if new.roles[h] != OBLIQUE
            or new.tokens[above].pos == "NOUN"
            or old.tokens[token.head].lemma == new.tokens[new.tokens[h].head].lemma
        ]
        if fillers and not any(_may_corefer(match, token, h) for token in fillers):
            text = _elsewhere(phrase(new, above), fillers[0].text, phrase(new, h))
            yield Discrepancy("splice", text, False, (h, above))


def _elsewhere(word: str, theirs: str, ours: str) -> str:
    return f"the source has “{word}” with “{theirs}”, not with “{ours}”"


def _may_corefer(match: Match, token: Token, h: int) -> bool:
    old, new = match.old, match.new
    if token.i not in old.lexemes or match.old_terms[token.i] in match.kept:
        return True
    if old.lexemes[token.i].kinship(new.lexemes[h]).relation in COMPATIBLE:
        return True
    definite = any(child.norm in ("the", "this", "these") for child in old.sentence.children[token.i])
    return is_name(old, token.i) != is_name(new, h) and (definite or is_name(old, token.i))


def spliced_modifiers(match: Match) -> Iterator[Discrepancy]:
    """What one sentence says of the green light is said of another's red light."""
    old, new = match.old, match.new
    if len(old.sentence.roots) == 1:
        return
    homes = {h: {match.root(p) for p in match.same(h)} for h in new.content}
    for h in (h for h in new.content if _modifies_a_noun(new, h) and homes[h]):
        for p in (p for p in match.same(new.governor[h]) if match.root(p) not in homes[h]):
            rivals = [i for i in old.content if old.governor[i] == p and _modifies_a_noun(old, i)]
            borrowed = [other for other, roots in homes.items() if roots == {match.root(p)}]
            if borrowed and rivals and all(match.old_terms[i] not in match.kept for i in rivals):
                thing = phrase(old, min(rivals[0], p), max(rivals[0], p))
                text = f"the source has “{phrase(new, borrowed[0])}” with “{thing}”"
                yield Discrepancy("splice", text, False, (h, borrowed[0]))


def _modifies_a_noun(reading: Reading, i: int) -> bool:
    above = reading.governor[i]
    return above >= 0 and reading.tokens[above].pos in NOMINAL and reading.tokens[i].dep in _MODIFYING


def spliced_objects(match: Match) -> Iterator[Discrepancy]:
    """A subject is joined to an object that the evidence has only in a sentence about someone else."""
    old, new = match.old, match.new
    for h in (h for h in new.content if new.roles[h] == OBJECT and not match.same(new.governor[h])):
        subject = new.subjects.get(new.governor[h], -1)
        if subject in new.lexemes and (ours := match.same(subject)) and (found := match.same(h)):
            others = [old.subjects.get(verb_of(old, p), -1) for p in found]
            apart = all(match.distance(p, q) is None for p in found for q in ours)
            if apart and all(other >= 0 and not _may_corefer(match, old.tokens[other], subject) for other in others):
                text = _elsewhere(phrase(new, h), phrase(old, others[0]), phrase(new, subject))
                yield Discrepancy("splice", text, False, (subject, h))
