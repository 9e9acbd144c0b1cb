"""What is measured of a statement and its evidence. `data/weights.json` says what each measure is worth."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from natlog.applications.matching import Match
from natlog.features.reading import Reading
from natlog.labels import CONTRADICTION, ENTAILMENT

Measures = dict[str, float]

_RAREST = 9  # nats; an unknown word counts no more than a rare one
_MOST_STARTS = 20
_DEPENDENT = frozenset({"compound", "amod", "poss", "det", "nummod", "pobj", "nmod", "aux"})
_COMPLEMENT = frozenset({"dobj", "xcomp", "ccomp", "pobj", "attr", "acomp", "pcomp", "oprd"})
_FINITE = frozenset({"VBZ", "VBD", "VBP", "MD"})


def measure(match: Match) -> Measures:
    """Counts are taken as logarithms, so that a long statement's tenth fault weighs less than its first."""
    found = {**_meaning(match), **_wording(match), **_structure(match)}
    faults = ("stretched links", "links across sentences", "another subject")
    return found | {"plain match": found["all covered"] and not any(found[name] for name in faults)}


def opinion(probabilities: Mapping[str, float]) -> Measures:
    """What the engine makes of the pair."""
    entailment = min(max(probabilities[ENTAILMENT], 0.01), 0.99)
    return {
        "log-odds of entailment": math.log(entailment / (1 - entailment)),
        "probability of contradiction": probabilities.get(CONTRADICTION, 0),
    }


def _meaning(match: Match) -> Measures:
    new = match.new
    weights = {h: min(word.rarity, _RAREST) for h, word in new.lexemes.items()}
    lost = [weight * (1 - match.credit[h]) for h, weight in weights.items()]
    return {
        "share not covered": sum(lost) / (sum(weights.values()) or 1),
        "rarest word not covered": max(lost, default=0) / _RAREST,
        "all covered": all(credit > 0.7 for credit in match.credit.values()),
        "unsupported nouns": math.log1p(sum(new.tokens[h].pos in ("NOUN", "PROPN") for h in match.unsupported)),
        "unknown words": math.log1p(sum(not new.lexemes[h].row for h in match.unsupported)),
    }


def _wording(match: Match) -> Measures:
    old, new = _words(match.old, match.old_terms), _words(match.new, match.new_terms)
    runs = list(_runs(old, new))
    copied = [run for run in runs if run[1] > 1]
    gaps = [abs(second[0] - sum(first)) for first, second in pairwise(copied)]
    repeats = sum(count for word, count in (Counter(new) - Counter(old)).items() if word in match.places)
    return {
        "words": math.log(len(new) or 1),
        "runs": math.log(len(runs) or 1),
        "share of new word pairs": (len(runs) - 1) / max(len(new) - 1, 1),
        "widest gap": math.log1p(max(gaps, default=0)),
        "repeated words": math.log1p(repeats),
        "share of the evidence kept": min(len(new) / (len(old) or 1), 1),
        "several sentences": len(match.old.sentence.roots) > 1,
    }


def _structure(match: Match) -> Measures:
    old, new = match.old, match.new
    moved = stranded = 0
    for token in new.words:
        if (
            token.head != token.i
            and not match.is_copied(token.i, token.head)
            and (found := [old.tokens[p] for p in match.same(token.i)])
        ):
            heads = [match.old_terms[each.head] for each in found]
            moved += match.new_terms[token.head] not in heads
            stranded += all(each.dep in _DEPENDENT for each in found) and match.kept.isdisjoint(heads)
    used = set(match.alignment.same)
    cut = [t for t in old.words if t.i not in used and t.head in used and (t.dep in _COMPLEMENT or t.norm == "of")]
    steps = [steps for _, _, steps in match.links]
    return {
        "words with a new head": math.log1p(moved),
        "words without their head": math.log1p(stranded),
        "complements cut off": math.log1p(len(cut)),
        "stretched links": math.log1p(sum(each is not None and each > 1 for each in steps)),
        "links across sentences": math.log1p(steps.count(None)),
        "another subject": any(_has_another_subject(match, verb, subject) for verb, subject in new.subjects.items()),
        "verb lost": _is_finite(old) and not _is_finite(new),
    }


def _has_another_subject(match: Match, verb: int, subject: int) -> bool:
    theirs = [match.old.subjects[p] for p in match.same(verb) if p in match.old.subjects]
    return bool(theirs) and not any(
        match.old.tokens[p].pos == "PRON" or any(match.distance(p, q) == 0 for q in match.partners(subject))
        for p in theirs
    )


def _is_finite(reading: Reading) -> bool:
    children = reading.sentence.children
    return any(token.tag in _FINITE for root in reading.sentence.roots for token in (root, *children[root.i]))


def _words(reading: Reading, terms: list[str]) -> list[str]:
    return [terms[token.i] for token in reading.words if any(map(str.isalnum, token.norm))]


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The statement as the longest runs of words copied from the evidence: each one's place there, and its length."""
    places: dict[str, list[int]] = {}
    for at, word in enumerate(old):
        places.setdefault(word, []).append(at)
    at = 0
    while at < len(new):
        best = (-1, 1)
        for start in places.get(new[at], [])[:_MOST_STARTS]:
            size = 1
            while at + size < len(new) and start + size < len(old) and old[start + size] == new[at + size]:
                size += 1
            if size > best[1]:
                best = (start, size)
        yield best
        at += best[1]
