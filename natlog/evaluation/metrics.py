"""Accuracy and its kin, from gold labels and predictions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from natlog.evaluation.predictions import Predictions
from natlog.labels import Scheme

RESAMPLES = 10_000
_BINS = 10


class ClassScores(NamedTuple):
    """A share of nothing is 0, as in scikit-learn."""

    precision: float
    recall: float
    f1: float
    support: int


class Majority(NamedTuple):
    """The commonest gold label, and its share."""

    label: str
    accuracy: float


class Bin(NamedTuple):
    """The pairs whose chosen label had a probability in one tenth of the scale."""

    confidence: float
    accuracy: float
    pairs: int


@dataclass(frozen=True)
class Calibration:
    ece: float  # expected calibration error of the chosen label
    brier: float  # summed over the labels
    log_loss: float
    bins: list[Bin]


@dataclass(frozen=True)
class Scores:
    """Rows of `confusion` are gold labels and columns are predictions, both in the order of `per_class`."""

    accuracy: float
    interval: tuple[float, float]  # 95%, by the percentile bootstrap
    macro_f1: float
    mcc: float
    per_class: dict[str, ClassScores]
    confusion: list[list[int]]
    calibration: Calibration | None


def score(truth: NDArray[np.intp], found: Predictions) -> Scores:
    labels = found.scheme.labels
    confusion = np.bincount(truth * len(labels) + found.choices, minlength=len(labels) ** 2).reshape(len(labels), -1)
    right, support, chosen = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    precision, recall = right / np.maximum(chosen, 1), right / np.maximum(support, 1)
    f1 = 2 * right / np.maximum(support + chosen, 1)
    total = float(len(truth))
    spread = np.sqrt((total**2 - chosen @ chosen) * (total**2 - support @ support))
    return Scores(
        accuracy=float(right.sum() / total),
        interval=bootstrap_interval((truth == found.choices).astype(float)),
        macro_f1=float(f1[support + chosen > 0].mean()),
        mcc=float((right.sum() * total - support @ chosen) / spread) if spread else 0.0,
        per_class={
            label: ClassScores(float(precision[at]), float(recall[at]), float(f1[at]), int(support[at]))
            for at, label in enumerate(labels)
        },
        confusion=confusion.tolist(),
        calibration=None if found.probabilities is None else _calibration(truth, found.choices, found.probabilities),
    )


def majority(truth: NDArray[np.intp], scheme: Scheme) -> Majority:
    counts = np.bincount(truth)
    return Majority(scheme.labels[counts.argmax()], float(counts.max() / len(truth)))


def bootstrap_means(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The means of seeded resamples. Drawing counts of each distinct value costs the same for any number of pairs."""
    distinct, counts = np.unique(values, return_counts=True)
    draws = np.random.RandomState(0).multinomial(len(values), counts / len(values), size=RESAMPLES)
    return np.asarray(draws @ distinct / len(values), dtype=np.float64)


def bootstrap_interval(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.percentile(bootstrap_means(values), [2.5, 97.5])
    return float(low), float(high)


def _calibration(truth: NDArray[np.intp], choices: NDArray[np.intp], shares: NDArray[np.float64]) -> Calibration:
    rows = np.arange(len(truth))
    confidence, right = shares[rows, choices], truth == choices
    places = np.searchsorted(np.linspace(0, 1, _BINS + 1)[1:-1], confidence)
    members = (places == place for place in np.unique(places))
    bins = [Bin(float(confidence[each].mean()), float(right[each].mean()), int(each.sum())) for each in members]
    return Calibration(
        ece=sum(abs(each.confidence - each.accuracy) * each.pairs for each in bins) / len(truth),
        brier=float(((shares - np.eye(shares.shape[1])[truth]) ** 2).sum(axis=1).mean()),
        log_loss=float(-np.log(shares[rows, truth].clip(min=np.finfo(float).eps)).mean()),
        bins=bins,
    )
