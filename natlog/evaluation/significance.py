"""Whether the gap between two systems on the same pairs is real."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from natlog.evaluation.metrics import RESAMPLES, bootstrap_interval, bootstrap_means


@dataclass(frozen=True)
class Gap:
    """The other system against the baseline. With several runs, the counts and McNemar's test are the weakest run's."""

    difference: float  # in accuracy, by the mean of the runs
    interval: tuple[float, float]  # 95%, by the paired bootstrap
    bootstrap_p: float
    mcnemar_p: float
    only_baseline_right: int
    only_other_right: int


def mcnemar(first: int, second: int) -> float:
    """The exact two-sided p-value, from the numbers of pairs that only one system gets right."""
    from scipy.special import bdtr

    return min(1.0, 2 * float(bdtr(min(first, second), first + second, 0.5))) if first != second else 1.0


def paired_gap(baseline: NDArray[np.bool_], runs: Sequence[NDArray[np.bool_]]) -> Gap:
    """From which pairs the baseline gets right, and which each run of the other system does."""
    differences = np.mean(runs, axis=0) - baseline
    means = bootstrap_means(differences)
    tail = min(int((means <= 1e-12).sum()), int((means >= -1e-12).sum()))
    counts = [(int((baseline & ~run).sum()), int((run & ~baseline).sum())) for run in runs]
    weakest = max(counts, key=lambda each: mcnemar(*each))
    return Gap(
        float(differences.mean()),
        bootstrap_interval(differences),
        min(1.0, 2 * (tail + 1) / (RESAMPLES + 1)),
        mcnemar(*weakest),
        *weakest,
    )
