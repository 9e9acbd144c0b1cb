"""One pair, ready for the feature families, and the shape of what they find."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from natlog.features.alignment import align, sole_edit
from natlog.features.premises import focus, is_short
from natlog.features.reading import Reading

if TYPE_CHECKING:
    from natlog.prover import Attempt
    from natlog.syntax import Sentence

# A feature's value, and the premise tokens and hypothesis tokens that it is about.
Anchor = tuple[float, tuple[int, ...], tuple[int, ...]]
Features = dict[str, Anchor]

WHOLE: Anchor = (1.0, (), ())


class Case:
    """A premise and a hypothesis with their alignment, and the prover's attempt if one was made.

    Of a long premise, only the sentences that bear on the hypothesis are read.
    """

    def __init__(self, premise: Sentence, hypothesis: Sentence, attempt: Attempt | None = None) -> None:
        self.hypothesis = Reading(hypothesis)
        self.premise = Reading(premise, None if is_short(premise) else focus(premise, self.hypothesis))
        self.alignment = align(self.premise, self.hypothesis)
        self.sole_edit = sole_edit(self.premise, self.hypothesis)
        self.attempt = attempt


def add_share(found: Features, name: str, part: float, whole: float = 1) -> None:
    """A proportion, as a number and as a band, so that a linear model can follow a curve."""
    if whole:
        share = part / whole
        found[name] = (share, (), ())
        found[f"{name}: {_BANDS[int(share * 10)]}"] = WHOLE


_BANDS = [f"{low}-{low + 9}%" for low in range(0, 100, 10)] + ["100%"]


def damped(number: int, usual: int) -> float:
    """The value of each of `number` features of one sort, so that a long text does not outvote a short one."""
    return math.sqrt(1.1 * usual / (number + 0.1 * usual))


def count(number: int, most: int = 4) -> str:
    """A count in a feature's name."""
    return str(number) if number < most else f"{most} or more"
