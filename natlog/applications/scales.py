"""The few fitted weights that turn measures into scores. `python benchmarks/applications.py --fit` writes them."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FORMAT_VERSION = 1
WEIGHTS = Path(__file__).parent / "data" / "weights.json"


class Scale(NamedTuple):
    """A weighted sum of measures."""

    bias: float
    weights: Mapping[str, float]

    def total(self, measures: Mapping[str, float]) -> float:
        return self.bias + sum(weight * measures[name] for name, weight in self.weights.items())

    def probability(self, measures: Mapping[str, float]) -> float:
        return (1 + math.tanh(self.total(measures) / 2)) / 2


class Scales(NamedTuple):
    decision: Scale  # whether a statement without a proof or a discrepancy is supported
    grade: Scale  # how faithful it is, which orders the statements that have one label
    likeness: Scale  # a paraphrase's score


@cache
def load_scales() -> Scales:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Scales(*(Scale(**stored[name]) for name in Scales._fields))
