"""Rules for determiners, numbers and "only"."""

import math
from collections.abc import Iterator
from functools import lru_cache

from natlog.lexicons.numbers import Interval
from natlog.lexicons.operators import quantifier
from natlog.prover import terms as t
from natlog.prover.judgement import COMMON_SENSE, NON_EMPTY, READING, SAME_REFERENT, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import is_referential, scope
from natlog.prover.relations import EQUIVALENT, FORWARD
from natlog.prover.rendering import render
from natlog.prover.rules.words import same_thing
from natlog.prover.terms import Term

_DEFINITE = ("the", "these")
_GENERIC = ("generic", "regulated")


def is_numeral(name: str) -> bool:
    """Whether a determiner is a bare numeral, which means at least that many but suggests exactly that many."""
    return name[:1].isdigit()


@lru_cache(4096)
def _consequences(name: str, non_empty: bool) -> tuple[frozenset[str], tuple[Interval, ...]]:
    """The determiners and the intervals that follow from a determiner."""
    names = [name]
    for known in names:
        names += [implied for implied in quantifier(known).implies if implied not in names]
    if non_empty and not set(names).isdisjoint(_GENERIC):
        names.append("some")
    intervals = [meaning for known in names if (meaning := quantifier(known).meaning)]
    for scale, low, high in intervals:  # the list grows
        if scale == "share":
            intervals += [Interval("count", 1, math.inf)] * (low > 0) + [Interval("rest", 1, math.inf)] * (high < 1)
            intervals += [Interval("rest", 0, 0)] * (low == 1 and Interval("rest", 0, 0) not in intervals)
        elif high == 0 and non_empty and len(intervals) < 8:
            intervals.append(Interval("share", *(0, 0) if scale == "count" else (1, 1)))
    return frozenset(names), tuple(intervals)


def _follows(name: str, other: str, *, non_empty: bool = False) -> bool:
    names, intervals = _consequences(name, non_empty)
    meaning = quantifier(other).meaning
    return other in names or (meaning is not None and any(interval.within(meaning) for interval in intervals))


def _assume_non_empty(term: Term) -> tuple[Assumption, ...]:
    return (Assumption(NON_EMPTY, f"“{render(term.core)}” applies to something"),)


def determiner(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """A weaker determiner on the same restrictor."""
    if before.kind != t.PHRASE or before.with_word(after.word) != after:
        return None
    old, new = before.word, after.word
    if _follows(old, new):
        return Judgement(EQUIVALENT if _follows(new, old) else FORWARD, "quantifier table")
    if new in _GENERIC and _follows(old, "every"):
        return Judgement(FORWARD, "quantifier table")
    if _follows(old, new, non_empty=True) and before.core in known.restrictors:
        return Judgement(FORWARD, "quantifier table", _assume_non_empty(before))
    if new in _DEFINITE and t.head_noun(before.core) in known.contested:
        return None
    introduces = quantifier(old).kind == "existential"
    if (
        (new in _DEFINITE and introduces)
        or (new == "these" and old == "every")
        or (new in _DEFINITE and old == "generic")
    ):
        return Judgement(FORWARD, "the same referent", same_thing(before, after))
    if new == "generic" and (introduces or old == "these"):
        return Judgement(FORWARD, "a caption", (Assumption(READING, f"“{render(after)}” means some, as in a caption"),))
    return None


def same_referent(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """Two descriptions with one noun, taken to pick out one thing."""
    if before.kind != t.PHRASE or after.kind != t.PHRASE or after.word not in _DEFINITE:
        return None
    noun = t.head_noun(before.core)
    if noun is None or noun in known.contested or noun != t.head_noun(after.core) or not _follows(before.word, "a"):
        return None
    return Judgement(FORWARD, "the same referent", same_thing(before, after))


def exact_number(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    if before.kind == t.PHRASE and is_numeral(before.word) and before.with_word(f"={before.word}") == after:
        return Judgement(EQUIVALENT, "a numeral", (Assumption(READING, f"“{render(before)}” is an exact number"),))
    return None


def amount(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    if before.kind != t.AMOUNT or after.kind != t.AMOUNT:
        return None
    old, new = Interval.parse(before.word), Interval.parse(after.word)
    if before.mark == after.mark == "duration" and old.scale == new.scale and new.low == new.high < old.low:
        return Judgement(FORWARD, "arithmetic", (Assumption(READING, f"“{render(after)}” means at least so long"),))
    return Judgement(FORWARD, "arithmetic") if old.within(new) else None


def other_quantity(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """Exactly five is not at most three, and $5 is not $7."""
    if after.kind != t.NOT or after.core.kind != before.kind:
        return None
    denied = after.core
    if before.kind == t.AMOUNT:
        old, new = Interval.parse(before.word), Interval.parse(denied.word)
        if old.excludes(new) and old.scale != "number" and not before.mark:
            return Judgement(FORWARD, "arithmetic", (Assumption(SAME_REFERENT, "both amounts measure the same thing"),))
    elif before.kind == t.PHRASE and before.kids == denied.kids:
        ours, theirs = _consequences(before.word, False)[1], _consequences(denied.word, False)[1]
        if any(one.excludes(other) for one in ours for other in theirs):
            return Judgement(FORWARD, "arithmetic")
    return None


def counting(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """A dog and two dogs are three dogs."""
    if before.kind != t.AND or after.kind != t.PHRASE or not (meaning := quantifier(after.word).meaning):
        return None
    if any(part.kind != t.PHRASE or part.kids != after.kids for part in before.kids):
        return None
    counts = [least(part) for part in before.kids]
    if all(counts) and Interval("count", sum(counts), math.inf).within(meaning) and sum(counts) == meaning.low:
        return Judgement(FORWARD, "arithmetic", (Assumption(COMMON_SENSE, "the phrases name different things"),))
    return None


def least(filler: Term) -> float:
    """The number of things that a phrase gives, or 0 if it gives none."""
    if filler.kind != t.PHRASE:
        return 0
    return float(filler.word) if is_numeral(filler.word) else filler.word in ("a", "the")


def only(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """Only Ada is Ada, and not Bo."""
    if before.kind != t.ONLY or before.mark:
        return None
    if after == before.core and scope(after).direction > 0:
        return Judgement(FORWARD, "“only”")
    names = t.conjuncts(before.core)
    if after.kind == t.NOT and all(name.kind == t.NAME for name in (*names, after.core)):
        denied = set(after.core.word.split())
        if not any(denied <= set(name.word.split()) or denied >= set(name.word.split()) for name in names):
            return Judgement(FORWARD, "“only”", (Assumption(COMMON_SENSE, "different names name different things"),))
    return None


def conservative(term: Term, _: Knowledge) -> Iterator[tuple[Term, Judgement]]:
    """Q A are B if and only if Q A are A and B. With a determiner that only counts, B may also join A."""
    if term.kind != t.CLAUSE or len(term.kids) != 2 or term.core.kind == t.VERB or term.kids[0].kind != t.ARGUMENT:
        return
    subject = term.kids[0].core
    if subject.kind != t.PHRASE or subject.word == "only" or subject.word[0] == "?" or term.word:
        return
    both = t.coordinate(t.AND, dict.fromkeys((*t.conjuncts(subject.core), *t.conjuncts(term.core))))
    yield term.with_kid(1, both), Judgement(EQUIVALENT, "a determiner is conservative")
    meaning = quantifier(subject.word).meaning
    narrowed = subject.with_kids((both,))
    saturated = t.clause((term.kids[0].with_kids((narrowed,)),), both)
    if (meaning and meaning.scale == "count") or subject.word in ("few", "many"):
        yield saturated, Judgement(EQUIVALENT, "the determiner is intersective")
    elif subject.word in _DEFINITE and is_referential(subject):
        yield saturated, Judgement(FORWARD, "the same referent", same_thing(subject, narrowed))
