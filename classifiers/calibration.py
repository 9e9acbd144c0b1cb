"""An affine map from a learner's scores to logits. It folds into the weights, so attributions stay exact."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from natlog.classifiers.learners import Labels
from natlog.classifiers.scorers import Floats

_MIXING_PENALTY = 10.0  # with few pairs the map stays a temperature and a shift
_PENALTY = 0.5
_USUAL_SCALE = 1.5


class Calibration(NamedTuple):
    matrix: Floats
    shift: Floats
    loss: float = 0.0  # mean log loss on the pairs that it was fitted to

    def apply(self, scores: Floats) -> Floats:
        return np.asarray(scores @ self.matrix + self.shift)

    @staticmethod
    def usual(size: int) -> "Calibration":
        """For when there are too few pairs to hold any out."""
        return Calibration(_USUAL_SCALE * np.eye(size), np.zeros(size))


def calibrate(scores: Floats, gold: Labels) -> Calibration:
    """Matrix scaling, fitted to held-out scores."""
    pairs, size = scores.shape
    identity = np.eye(size)
    targets = identity[gold]

    def unpack(parameters: Floats) -> tuple[Floats, Floats, Floats]:
        mixing = parameters[1 + size :].reshape(size, size)
        return _USUAL_SCALE * np.exp(parameters[0]) * identity + mixing, parameters[1 : 1 + size], mixing

    def objective(parameters: Floats) -> tuple[float, Floats]:
        matrix, shift, _ = unpack(parameters)
        logs = log_softmax(scores @ matrix + shift, axis=1)
        errors = np.exp(logs) - targets
        by_matrix = scores.T @ errors
        by_scale = _USUAL_SCALE * np.exp(parameters[0]) * np.trace(by_matrix)
        gradient = np.concatenate([[by_scale], errors.sum(axis=0), by_matrix.ravel()])
        loss = -(logs * targets).sum() + (penalties * parameters**2).sum()
        return loss / pairs, (gradient + 2 * penalties * parameters) / pairs

    penalties = np.repeat([_PENALTY, _PENALTY / 5, _MIXING_PENALTY], [1, size, size**2])
    bounds = [(-5, 5)] + [(None, None)] * (len(penalties) - 1)
    best = minimize(objective, np.zeros(len(penalties)), jac=True, method="L-BFGS-B", bounds=bounds)
    return Calibration(*unpack(best.x)[:2], float(best.fun))
