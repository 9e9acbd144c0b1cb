import numpy as np
import pytest

from natlog.classifiers.calibration import calibrate
from natlog.classifiers.scorers import softmax


def test_distorted_scores_give_back_the_true_probabilities():
    random = np.random.default_rng(0)
    logits = random.normal(size=(20_000, 3)) * 2
    truth = softmax(logits)
    gold = (random.random((len(truth), 1)) > truth.cumsum(axis=1)).sum(axis=1)
    scores = logits * 0.2 + [0.5, 0, -0.3]
    assert np.abs(softmax(calibrate(scores, gold).apply(scores)) - truth).mean() < 0.01


def test_useless_scores_give_the_label_shares():
    gold = np.repeat([0, 1], [300, 100])
    scores = np.zeros((400, 2))
    assert softmax(calibrate(scores, gold).apply(scores))[0] == pytest.approx([0.75, 0.25], abs=0.01)


def test_a_few_separable_pairs_do_not_give_certainty():
    scores, gold = np.array([[1.0, -1.0], [-1.0, 1.0]] * 5), np.array([0, 1] * 5)
    assert 0.8 < softmax(calibrate(scores, gold).apply(scores))[0, 0] < 0.999
