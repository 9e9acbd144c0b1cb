"""Statements that are stronger than their evidence in mood, tense or quantity."""

from __future__ import annotations

from collections.abc import Iterator

from natlog.applications.discrepancies.base import (
    POSSIBILITY,
    UNIVERSAL,
    UNREALISED,
    Discrepancy,
    clause_of,
    instead,
    main_predicates,
)
from natlog.applications.discrepancies.polarity import is_denied
from natlog.applications.matching import Match, phrase
from natlog.applications.words import members
from natlog.features.reading import Reading
from natlog.syntax import Token

_NECESSITY = members("necessity")
_PROSPECTIVE = members("prospective")
_PARTIAL = members("partial")


def modals(match: Match) -> Iterator[Discrepancy]:
    """What may happen is said to happen, or what is allowed or advised is said to be required."""
    old, new = match.old, match.new
    for h, found in main_predicates(match):
        ours = modality(new, h)
        theirs = [modality(old, p) for p in found]
        if ours and ours.lemma in _NECESSITY:
            weaker = all(each and each.lemma in POSSIBILITY | {"should"} for each in theirs)
        else:
            weaker = all(each and each.lemma in POSSIBILITY - {"can"} for each in theirs)
            weaker = weaker and (POSSIBILITY | UNREALISED).isdisjoint(new.keys)
        if weaker and theirs[0] and not is_denied(old, old.tokens[found[0]]):
            yield Discrepancy("modality", f"the source says only “{theirs[0].text}”", False, ((ours.i if ours else h),))


def modality(reading: Reading, i: int) -> Token | None:
    verbs = clause_of(reading, i)
    helpers = (child for verb in verbs for child in reading.sentence.children[verb.i] if child.dep in ("aux", "advmod"))
    modal = POSSIBILITY | _NECESSITY | {"should"}
    return next((token for token in (*helpers, *verbs[1:]) if token.lemma in modal and token.lemma != "right"), None)


def tenses(match: Match) -> Iterator[Discrepancy]:
    """What will or must happen is said to have happened."""
    for h, found in main_predicates(match):
        ours = _verb_group(match.new, h)
        past = any(token.tag == "VBD" or (token.lemma, token.dep) == ("have", "aux") for token in ours)
        if past and not any(token.tag == "MD" for token in ours):
            theirs = [{token.lemma for token in _verb_group(match.old, p)} for p in found]
            if all(each & _PROSPECTIVE and "have" not in each for each in theirs):
                yield Discrepancy(
                    "tense", f"the source does not have “{phrase(match.new, h)}” in the past", False, (h,)
                )


def _verb_group(reading: Reading, i: int) -> list[Token]:
    verbs = clause_of(reading, i)
    return verbs + [
        child for verb in verbs for child in reading.sentence.children[verb.i] if child.dep.startswith("aux")
    ]


def quantifiers(match: Match) -> Iterator[Discrepancy]:
    """The statement says "all" or "only" where the evidence has nothing of the kind."""
    old, new = match.old, match.new
    if not UNIVERSAL.isdisjoint(old.keys):
        return
    for token in new.words:
        if token.lemma in UNIVERSAL and token.dep != "fixed" and not token.lemma.startswith("any"):
            noun = token.head
            weaker = [child for p in match.same(noun) for child in old.sentence.children[p] if child.lemma in _PARTIAL]
            if weaker:
                yield instead("quantifier", match, weaker[0].i, token.i, clashes=False)
            elif token.dep in ("det", "predet") and (limited := _limited(match, noun)):
                yield Discrepancy("quantifier", f"the source speaks only of “{limited}”", False, (token.i,))
            elif token.lemma in ("only", "always", "solely", "exclusively") and not old.negators:
                yield Discrepancy("quantifier", f"the source does not say “{token.text}”", False, (token.i,))


def _limited(match: Match, noun: int) -> str:
    """The evidence's phrase for a noun, if that has words which the statement drops."""
    old = match.old
    for p in match.same(noun)[:1]:
        words = old.sentence.subtree(old.tokens[p])
        if any(token.i in old.lexemes and match.old_terms[token.i] not in match.kept for token in words):
            return phrase(old, words[0].i, words[-1].i)
    return ""
