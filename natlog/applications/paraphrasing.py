"""Entailment both ways, with a graded score."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import tee
from typing import TYPE_CHECKING, Any

from natlog.applications.evidence import Candidate
from natlog.applications.judging import Assessment, Judge
from natlog.applications.measures import Measures
from natlog.applications.reading import text_of
from natlog.applications.scales import Scale
from natlog.labels import CONTRADICTION, ENTAILMENT, NOT_PARAPHRASE, PARAPHRASE
from natlog.syntax.words import normalize
from natlog.texts import check_pair, printable

if TYPE_CHECKING:
    from natlog.engine import Engine
    from natlog.verdict import DecidedBy

_LONGEST_GRAM = 6
_AVERAGED = ("rarest word not covered", "unsupported nouns", "unknown words", "share not covered", "verb lost")


@dataclass(frozen=True)
class Paraphrase:
    """`forward` says whether the first text entails the second, and `backward` the converse."""

    label: str
    score: float
    forward: Assessment
    backward: Assessment
    differences: Measures = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.label == PARAPHRASE

    @property
    def decided_by(self) -> DecidedBy:
        """ "proof" for a proof each way, or of a contradiction."""
        sides = (self.forward, self.backward)
        if all(side.proof for side in sides) or any(side.proof and side.label == CONTRADICTION for side in sides):
            return "proof"
        return "classifier" if any(side.decided_by == "classifier" for side in sides) else "none"

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        """Plain data for JSON. `explain` adds each direction's reason and proof."""
        found: dict[str, Any] = {"label": self.label, "score": self.score, "decided_by": self.decided_by}
        for name, side in (("forward", self.forward), ("backward", self.backward)):
            found[name] = side.label
            if explain:
                found |= {f"{name}_reason": side.reason, f"{name}_proof": side.proof and side.proof.to_dict()}
        return found

    def __str__(self) -> str:
        sides = (("first to second", self.forward), ("second to first", self.backward))
        lines = [f"  {name}: {side.label}; {side.reason}" for name, side in sides]
        return "\n".join(map(printable, [f"{self.label}, score {self.score:.2f}", *lines]))


def paraphrase(a: str, b: str, *, engine: Engine | None = None) -> Paraphrase:
    """Whether each text entails the other, and a `score` from 0 to 1 that is the same either way round.

    >>> paraphrase("Two sisters bought the bakery.", "The bakery was bought by two sisters.").label
    'paraphrase'
    """
    return next(paraphrase_many([(a, b)], engine=engine))


def paraphrase_many(pairs: Iterable[tuple[str, str]], *, engine: Engine | None = None) -> Iterator[Paraphrase]:
    """`paraphrase` for each pair, lazily and in order. It parses in batches, and so is faster than a loop."""
    judge = Judge(engine)
    checked, again = tee(checked_pair(a, b) for a, b in pairs)
    found = judge.assess((new, [Candidate.of(old)]) for a, b in again for old, new in ((a, b), (b, a)))
    for (a, b), forward, backward in zip(checked, found, found, strict=False):
        label = PARAPHRASE if forward.label == backward.label == ENTAILMENT else NOT_PARAPHRASE
        differences = _differences(a, b, forward, backward)
        yield Paraphrase(label, score(judge.scales.likeness, differences), forward, backward, differences)


def checked_pair(a: str, b: str) -> tuple[str, str]:
    first, second = text_of(a, "first text").strip(), text_of(b, "second text").strip()
    check_pair(first, second)
    check_pair(second, first)
    return first, second


def score(scale: Scale, differences: Measures) -> float:
    """1 less the weighted differences. A proved paraphrase loses half as much, and a contradiction keeps less."""
    loss = min(1 - scale.total(differences), 1)
    return (1 - loss / (2 if differences["proved"] else 1)) * (0.7 if differences["contradiction"] else 1)


def _differences(a: str, b: str, forward: Assessment, backward: Assessment) -> Measures:
    """Each is 0 for equal texts."""
    sides = (forward.measures, backward.measures)
    found = {name: sum(side[name] for side in sides) / 2 for name in _AVERAGED}
    odds = min(math.inf if side["proved"] else side["log-odds of entailment"] for side in sides)
    return found | {
        "character n-grams": 1 - character_f_score(a, b),
        "length": min(abs(sides[0]["words"] - sides[1]["words"]), 1),
        "doubt of entailment": max(3 - odds, 0) / 6,
        "proved": all(side["proved"] for side in sides),
        "contradiction": CONTRADICTION in (forward.label, backward.label) or _swaps_roles(forward, backward),
    }


def _swaps_roles(*sides: Assessment) -> bool:
    return all(any(each.kind == "role" for each in side.discrepancies) for side in sides)


def character_f_score(a: str, b: str) -> float:
    """The mean F1 of character n-grams, as in chrF (Popović 2015), without regard to case."""
    first, second = ("".join(normalize(text).split()) for text in (a, b))
    scores = []
    for n in range(1, min(_LONGEST_GRAM, max(len(first), len(second))) + 1):
        ours, theirs = (Counter(text[at : at + n] for at in range(len(text) - n + 1)) for text in (first, second))
        scores.append(2 * (ours & theirs).total() / (ours.total() + theirs.total()))
    return sum(scores) / len(scores)
