"""Moves along two scales, bad to good and slight to great, which show opposites that WordNet does not list."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from natlog.features.case import Case, Features
from natlog.features.lexemes import closed_class
from natlog.features.vocabulary import load_vocabulary

VERSION = 1

_SCALES = (("tone", "good", "bad"), ("degree", "great", "slight"))
_MARKED = 1.3  # standard deviations


@cache
def _axes() -> list[NDArray[np.float64]]:
    return [load_vocabulary().axis(closed_class(high), closed_class(low)) for _, high, low in _SCALES]


@lru_cache(20_000)
def _positions(row: int) -> list[float]:
    return [load_vocabulary().position(row, axis) for axis in _axes()]


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    dropped = {p: _positions(premise.lexemes[p].row) for p in alignment.dropped}
    added = {c.hypothesis: _positions(hypothesis.lexemes[c.hypothesis].row) for c in alignment.changes}
    negation = "one side negated" if (len(premise.negators) + len(hypothesis.negators)) % 2 else "no negation left"
    for axis, (scale, high, low) in enumerate(_SCALES):
        ends = ("plain", high, low)
        old = {p: -at[axis] if premise.negated[p] else at[axis] for p, at in dropped.items()}
        new = {h: -at[axis] if hypothesis.negated[h] else at[axis] for h, at in added.items()}
        before, after = (ends[_end(sum(side.values()))] for side in (old, new))
        found[f"{scale} of the changed words goes from {before} to {after}, {negation}"] = (1.0, (*old,), (*new,))
        before, after = (ends[_end(max(side.values(), key=abs, default=0))] for side in (old, new))
        found[f"strongest {scale} of a changed word goes from {before} to {after}"] = (1.0, (*old,), (*new,))
        for h, p, _, _, linked, *_ in alignment.changes:
            if linked:
                before = ends[_end(_positions(premise.lexemes[p].row)[axis], 1)]
                turned = " across a negation" if premise.negated[p] != hypothesis.negated[h] else ""
                found[f"{scale} goes from {before} to {ends[_end(added[h][axis], 1)]}{turned}"] = (1.0, (p,), (h,))


def _end(position: float, threshold: float = _MARKED) -> int:
    return (position > threshold) - (position < -threshold)
