"""scikit-learn's learners, one label against the rest, reduced to weights and a bias."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC

from natlog.classifiers.scorers import Floats

Labels = NDArray[np.intp]

EXACT_KERNEL = 16_000  # pairs, whose kernel matrix takes 2 GB; above this it is approximated
_LANDMARKS = 2_000
_KERNEL_CELLS = 400_000_000  # pairs times landmarks, at four bytes each
_BLOCK = 5_000
_WIDE = 1_000  # features, above which the dual problem is the quicker one


class Fitted(NamedTuple):
    """Weights are of features, or of a kernel's `supports`, which are rows of the training matrix."""

    weights: Floats
    bias: Floats
    supports: NDArray[np.intp] | None = None

    def scores(self, rows: csr_matrix, training: csr_matrix) -> Floats:
        if self.supports is None:
            return np.asarray(rows @ self.weights + self.bias)
        supports = training[self.supports]
        return _by_blocks(lambda block: rbf_kernel(block, supports, gamma=1) @ self.weights + self.bias, rows)


def learn(classifier: str, rows: csr_matrix, gold: Labels, weights: Floats, size: int, c: float, seed: int) -> Fitted:
    """`size` is the number of labels, and `c` the inverse of the regularisation's strength."""
    if not rows.shape[1]:
        return Fitted(np.zeros((0, size)), np.zeros(size))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the last digits of a weight change no label
        if classifier == "kernel-svm":
            kernel = _exact_kernel if len(gold) <= EXACT_KERNEL else _approximate_kernel
            return kernel(rows, gold, weights, size, c, seed)
        dual = rows.shape[1] > _WIDE
        options = {"C": c, "dual": dual, "tol": 0.1 if dual else 1e-3, "max_iter": 100, "random_state": seed}
        learner = LinearSVC(**options) if classifier == "svm" else LogisticRegression(solver="liblinear", **options)
        return _one_against_rest(learner, rows, gold, weights, size, lambda fitted: fitted.coef_[0])


def _one_against_rest(
    learner: Any, rows: Any, gold: Labels, weights: Floats, size: int, coefficients: Callable[[Any], Floats]
) -> Fitted:
    matrix, bias = np.zeros((rows.shape[1], size)), np.zeros(size)
    for label in range(1 if size == 2 else size):
        if 0 < (gold == label).sum() < len(gold):
            learner.fit(rows, gold == label, sample_weight=weights)
            matrix[:, label], bias[label] = coefficients(learner), learner.intercept_[0]
        else:
            bias[label] = 1 if gold[0] == label else -1
    if size == 2:
        matrix[:, 1], bias[1] = -matrix[:, 0], -bias[0]
    return Fitted(matrix, bias)


def _exact_kernel(rows: csr_matrix, gold: Labels, weights: Floats, size: int, c: float, seed: int) -> Fitted:
    def coefficients(fitted: SVC) -> Floats:
        return np.bincount(fitted.support_, fitted.dual_coef_[0], len(gold)).astype(np.float64)

    fitted = _one_against_rest(
        SVC(C=c, kernel="precomputed"), rbf_kernel(rows, gamma=1), gold, weights, size, coefficients
    )
    supports = np.flatnonzero(fitted.weights.any(axis=1))
    supports = supports if len(supports) else np.arange(1)
    return Fitted(fitted.weights[supports], fitted.bias, supports)


def _approximate_kernel(rows: csr_matrix, gold: Labels, weights: Floats, size: int, c: float, seed: int) -> Fitted:
    """Nyström's method: the support pairs are a random sample."""
    landmarks = min(_LANDMARKS, _KERNEL_CELLS // len(gold), len(gold))
    mapping = Nystroem(gamma=1, n_components=landmarks, random_state=seed).fit(rows)
    mapped = _by_blocks(lambda block: mapping.transform(block).astype(np.float32), rows)
    mean = mapped.mean(axis=0)
    mapped -= mean  # or the first component would dwarf the rest
    learner = SGDClassifier(
        alpha=1 / (c * len(gold)),
        learning_rate="constant",
        eta0=0.5,
        average=True,
        max_iter=10,
        tol=None,
        random_state=seed,
    )
    fitted = _one_against_rest(learner, mapped, gold, weights, size, lambda fitted: fitted.coef_[0])
    bias = fitted.bias - mean @ fitted.weights
    return Fitted(mapping.normalization_.T @ fitted.weights, bias, mapping.component_indices_)


def _by_blocks(function: Callable[[csr_matrix], Floats], rows: csr_matrix) -> Floats:
    first = function(rows[:_BLOCK])
    result = np.empty((rows.shape[0], first.shape[1]), first.dtype)
    result[:_BLOCK] = first
    for start in range(_BLOCK, rows.shape[0], _BLOCK):
        result[start : start + _BLOCK] = function(rows[start : start + _BLOCK])
    return result
