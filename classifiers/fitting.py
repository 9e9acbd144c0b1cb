"""From a table of features to a calibrated model: splitting, tuning, fitting and packing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.model_selection import GroupKFold

from natlog.classifiers.calibration import Calibration, calibrate
from natlog.classifiers.learners import Fitted, Labels, learn
from natlog.classifiers.scorers import FeatureIndex, Floats, Kernel, Linear
from natlog.features.vectorizer import Table, names_words

Rows = NDArray[np.intp]

MOST_FEATURES = 500_000
_FOLDS = 5
LARGE = 20_000  # pairs, above which one part is held out in place of each in turn
_FEWEST_TO_HOLD_OUT = 30
_RARITY_POWER = 0.17  # rare features are shrunk a little less than common ones
_BASE_SCALE = 3.0  # of a base model's scores, which are to be shrunk least
_NUMERIC_SCALE = 2.0
_SMOOTHING = 6  # pairs
_LEAST_UNEVENNESS = 0.3
_STEP = 3.0
_MOST_STEPS = 4
_HUGE = 200_000  # pairs, above which a fit takes so long that tuning makes one step at most


class Settings(NamedTuple):
    """What is tuned."""

    c: float  # the inverse of the regularisation's strength
    lexical: float = 1.0  # the scale of features that name words, beside the others
    broad: bool = False  # favours common features and measures over rare ones, as suits a few texts that recur

    def __str__(self) -> str:
        return f"C {self.c:.2g}, lexical scale {self.lexical:g}{', broad' * self.broad}"


@dataclass(frozen=True)
class Examples:
    """Labelled rows of a table. The `held_out` ones are only for tuning and calibration."""

    table: Table
    gold: Labels
    size: int  # of the label scheme
    groups: Rows  # rows of one group are never split
    describe: Callable[[int], str]  # a row in words
    weights: Floats
    held_out: NDArray[np.bool_]


class Result(NamedTuple):
    """A scorer, and its calibrated scores on rows that were held out while it was tuned."""

    scorer: Linear | Kernel
    settings: Settings
    rows: Rows
    scores: Floats


class _Trial(NamedTuple):
    settings: Settings
    calibration: Calibration
    scores: Floats
    fitted: Fitted | None  # of the last split

    def beats(self, other: _Trial) -> bool:
        """Few pairs must show a larger gain, or easy ones would tune the regularisation away."""
        return self.calibration.loss < other.calibration.loss - max(1e-4, 0.1 / len(self.scores))


class Fitter:
    """Fits one classifier to one set of examples, on top of a `base` model's scores if there is one."""

    def __init__(self, examples: Examples, classifier: str, *, base: Linear | None = None, seed: int = 0) -> None:
        self._examples, self._classifier, self._base, self._seed = examples, classifier, base, seed
        table = examples.table
        self._training = np.flatnonzero(~examples.held_out)
        counts = np.bincount(table.matrix[self._training].indices, minlength=len(table.names))
        self._columns = np.flatnonzero(counts >= (2 if len(self._training) >= _FEWEST_TO_HOLD_OUT else 1))
        self._counts = counts[self._columns]
        self._names = [table.names[column] for column in self._columns.tolist()]
        self._matrix = table.matrix if len(self._names) == len(table.names) else table.matrix[:, self._columns]
        self._lexical = names_words(self._names)
        self._numeric = np.zeros(len(self._names), np.bool_)
        self._numeric[self._matrix.indices[self._matrix.data != 1]] = True
        self._numeric &= ~self._lexical
        if base:
            rows, known = base.index.find(table.names)
            scores = table.matrix[:, np.flatnonzero(known)] @ base.weights[rows].astype(np.float64) + base.bias
            self._matrix = hstack([self._matrix, csr_matrix(scores, dtype=np.float32)], format="csr")
        self._splits = list(self._split())

    def fit(self, settings: Settings | None = None, report: Callable[[str], None] = lambda _: None) -> Result:
        """Tunes, unless `settings` are given, calibrates, and fits to all the training rows."""
        size = self._examples.size
        if not self._splits:
            trial = _Trial(settings or self._guess(), Calibration.usual(size), np.zeros((0, size)), None)
        else:
            trial = self._try(settings, report) if settings else self._tune(report)
        scales = self._scales(trial.settings, self._training)
        fitted = trial.fitted if self._examples.held_out.any() else None
        fitted = fitted or self._learn(self._scaled(self._training, scales), self._training, trial.settings)
        weights, bias = fitted.weights @ trial.calibration.matrix, trial.calibration.apply(fitted.bias)
        if not self._splits and not len(scales):
            bias = np.log(np.bincount(self._examples.gold, minlength=size) + 0.5)
        weights, bias = weights - weights.mean(axis=1, keepdims=True), bias - bias.mean()
        scorer = (
            self._linear(weights * scales[:, None], bias)
            if fitted.supports is None
            else self._kernel(weights, bias, self._training[fitted.supports], scales)
        )
        rows = np.concatenate([np.zeros(0, np.intp), *(held for _, held in self._splits)])
        return Result(scorer, trial.settings, rows, trial.calibration.apply(trial.scores))

    def _split(self) -> Iterator[tuple[Rows, Rows]]:
        examples, rows = self._examples, self._training
        if examples.held_out.any():
            yield rows, np.flatnonzero(examples.held_out)
        elif len(rows) >= _FEWEST_TO_HOLD_OUT:
            large = len(rows) > LARGE
            folds = min(max(_FOLDS, len(rows) // 10_000), 20) if large else _FOLDS
            splitter = GroupKFold(folds, shuffle=True, random_state=self._seed)
            for split in splitter.split(rows, groups=examples.groups if len(set(examples.groups)) >= folds else rows):
                yield split
                if large:
                    return

    def _guess(self) -> Settings:
        """Where tuning starts."""
        if self._classifier == "kernel-svm":
            return Settings(3.0)
        c = 0.003 * (120_000 / len(self._training)) ** 0.25 * (1 if self._lexical.any() else _STEP**2)
        return Settings(float(f"{c * (10 if self._classifier == 'logistic' else 1):.1g}"))

    def _tune(self, report: Callable[[str], None]) -> _Trial:
        """Walks each setting in steps for as long as the held-out log loss falls."""
        best = self._try(self._guess(), report)
        if self._matrix.shape[1]:
            best = self._walk(best, "c", _STEP, report)
        if 0 < self._lexical.sum() < len(self._lexical) and len(self._training) <= LARGE:
            broad = self._walk(self._try(best.settings._replace(broad=True), report), "c", _STEP, report)
            best = self._walk(broad if broad.beats(best) else best, "lexical", 2, report)
        return best

    def _walk(self, start: _Trial, name: str, step: float, report: Callable[[str], None]) -> _Trial:
        best = start
        for factor in (1 / step, step):
            for _ in range(1 if len(self._training) > _HUGE else _MOST_STEPS):
                value: Any = float(f"{getattr(best.settings, name) * factor:.3g}")
                trial = self._try(best.settings._replace(**{name: value}), report)
                if not trial.beats(best):
                    break
                best = trial
            if best is not start:
                break
        return best

    def _try(self, settings: Settings, report: Callable[[str], None]) -> _Trial:
        parts, fitted = [], None
        for training, held in self._splits:
            scales = self._scales(settings, training)
            matrix = self._scaled(training, scales)
            fitted = self._learn(matrix, training, settings)
            parts.append(fitted.scores(self._scaled(held, scales), matrix))
        scores, gold = np.concatenate(parts), np.concatenate([self._examples.gold[held] for _, held in self._splits])
        calibration = calibrate(scores, gold)
        accuracy = (calibration.apply(scores).argmax(axis=1) == gold).mean()
        report(f"{settings}: held-out accuracy {accuracy:.1%}, log loss {calibration.loss:.4f}")
        return _Trial(settings, calibration, scores, fitted)

    def _learn(self, matrix: csr_matrix, rows: Rows, settings: Settings) -> Fitted:
        examples = self._examples
        gold, weights = examples.gold[rows], examples.weights[rows]
        return learn(self._classifier, matrix, gold, weights, examples.size, settings.c, self._seed)

    def _scales(self, settings: Settings, rows: Rows) -> Floats:
        """The larger a feature's scale, the less its weight is shrunk.

        A feature that names words is scaled by how unevenly it falls among the labels, after Wang and Manning (2012).
        """
        own, gold, size = len(self._names), self._examples.gold[rows], self._examples.size
        counts = np.stack([self._occurrences(rows[gold == label])[:own] for label in range(size)], axis=1)
        priors = (counts.sum(axis=0) + 1) / (counts.sum() + size)
        ratios = np.log(counts / priors + _SMOOTHING)
        unevenness = np.sqrt(np.ptp(ratios, axis=1) + _LEAST_UNEVENNESS)
        scales = (counts.sum(axis=1).clip(min=1) / 100) ** (0 if settings.broad else -_RARITY_POWER)
        scales *= np.where(self._lexical, settings.lexical * unevenness, 1)
        scales[self._numeric] *= _NUMERIC_SCALE * (2 if settings.broad else 1)
        if self._classifier == "kernel-svm" and len(scales):  # so that two pairs are, on average, 1 apart
            sample = self._scaled(rows[:: len(rows) // 2_000 + 1], scales)
            variance = sample.power(2).sum() / sample.shape[0] - np.square(sample.mean(axis=0)).sum()
            scales /= np.sqrt(2 * variance) if variance > 1e-9 else 1
        return np.append(scales, [_BASE_SCALE] * (self._matrix.shape[1] - len(scales)))

    def _occurrences(self, rows: Rows) -> NDArray[np.intp]:
        return np.bincount(self._matrix[rows].indices, minlength=self._matrix.shape[1])

    def _scaled(self, rows: Rows, scales: Floats) -> csr_matrix:
        matrix = self._matrix[rows]
        values = scales[matrix.indices]
        values *= matrix.data
        return csr_matrix((values, matrix.indices, matrix.indptr), shape=matrix.shape)

    def _linear(self, weights: Floats, bias: Floats) -> Linear:
        """Folds the base model in, and keeps the features that move the most scores."""
        names, own = self._names, len(self._names)
        worth = np.abs(weights[:own]).sum(axis=1) * np.sqrt(self._counts)
        if self._base:
            mixing, weights = weights[own:], weights[:own]
            inherited = self._base.weights.astype(np.float64) @ mixing
            rows, known = self._base.index.find(names)
            inherited[rows] += weights[known]
            names = self._base.index.names + [name for name, old in zip(names, known, strict=True) if not old]
            weights, bias = np.concatenate([inherited, weights[~known]]), bias + self._base.bias @ mixing
            worth = np.append(np.full(len(inherited), np.inf), worth[~known])
        most = MOST_FEATURES + (len(self._base.weights) if self._base else 0)
        kept = np.argsort(-worth, kind="stable")[: min(most, np.count_nonzero(worth))]
        index, order = FeatureIndex.of([names[at] for at in kept.tolist()])
        return Linear(index, weights[kept[order]].astype(np.float16), bias)

    def _kernel(self, weights: Floats, bias: Floats, supports: Rows, scales: Floats) -> Kernel:
        index, order = FeatureIndex.of(self._names)
        columns = self._scaled(supports, scales)[:, order].tocsc()
        texts = "\0".join(self._examples.describe(row) for row in supports.tolist())
        cells = columns.indptr.astype(np.int64), columns.indices.astype(np.int32), columns.data.astype(np.float32)
        return Kernel(index, scales[order], *cells, weights, bias, np.frombuffer(texts.encode(), np.uint8))
