"""The metrics against scikit-learn's and SciPy's, on seeded random predictions."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve

from natlog.evaluation.agreement import fleiss_kappa
from natlog.evaluation.metrics import bootstrap_interval, score
from natlog.evaluation.predictions import Predictions
from natlog.evaluation.significance import mcnemar, paired_gap
from natlog.labels import Scheme


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("scheme", [Scheme.THREE_WAY, Scheme.TWO_WAY])
@pytest.mark.parametrize("size", [1, 2, 5, 40, 3_000])
def test_scores(scheme, size):
    random, labels = np.random.default_rng(size), list(range(len(scheme.labels)))
    truth, shares = random.choice(labels, size), random.dirichlet([0.5] * len(labels), size)
    choices = shares.argmax(axis=1)
    found = score(truth, Predictions(scheme, choices, shares))
    assert found.accuracy == pytest.approx(metrics.accuracy_score(truth, choices))
    assert found.macro_f1 == pytest.approx(metrics.f1_score(truth, choices, average="macro", zero_division=0))
    assert found.mcc == pytest.approx(metrics.matthews_corrcoef(truth, choices))
    assert found.confusion == metrics.confusion_matrix(truth, choices, labels=labels).tolist()
    expected = metrics.precision_recall_fscore_support(truth, choices, labels=labels, zero_division=0)
    np.testing.assert_allclose(list(found.per_class.values()), np.transpose(expected))
    calibration = found.calibration
    assert calibration.log_loss == pytest.approx(metrics.log_loss(truth, shares, labels=labels))
    brier = sum(metrics.brier_score_loss(truth == label, shares[:, label], pos_label=True) for label in labels)
    assert calibration.brier == pytest.approx(brier)
    accuracy, confidence = calibration_curve(truth == choices, shares.max(axis=1), n_bins=10, pos_label=True)
    np.testing.assert_allclose([each[:2] for each in calibration.bins], np.transpose([confidence, accuracy]))
    weights = [each.pairs for each in calibration.bins]
    assert calibration.ece == pytest.approx(np.average(abs(accuracy - confidence), weights=weights))


def test_mcc_does_not_overflow():
    truth = np.arange(600_000) % 3
    assert score(truth, Predictions(Scheme.THREE_WAY, truth)).mcc == pytest.approx(1)


def test_bootstrap():
    random = np.random.default_rng(0)
    ours, theirs = random.random(800) < 0.7, random.random(800) < 0.75
    single = stats.bootstrap([ours], np.mean, method="percentile").confidence_interval
    assert bootstrap_interval(ours.astype(float)) == pytest.approx(single, abs=0.004)
    paired = stats.bootstrap([theirs - ours.astype(float)], np.mean, method="percentile")
    gap = paired_gap(ours, [theirs])
    assert gap.interval == pytest.approx(paired.confidence_interval, abs=0.004)
    assert gap.bootstrap_p == pytest.approx(2 * (paired.bootstrap_distribution <= 0).mean(), abs=0.02)
    assert gap.only_other_right - gap.only_baseline_right == theirs.sum() - ours.sum()


@pytest.mark.parametrize("counts", [(0, 1), (3, 3), (2, 9), (40, 25), (5_000, 5_200)])
def test_mcnemar(counts):
    assert mcnemar(*counts) == pytest.approx(stats.binomtest(counts[0], sum(counts)).pvalue)


def test_equal_systems_have_no_gap():
    right = np.arange(50) % 2 == 0
    gap = paired_gap(right, [right])
    assert (gap.difference, gap.bootstrap_p, gap.mcnemar_p) == (0, 1, 1)


def test_fleiss_kappa():
    # Two of three items are unanimous, and in the third one pair of three agrees: 7/9, against 41/81 by chance.
    assert fleiss_kappa(np.array([[3, 0], [0, 3], [2, 1]])) == pytest.approx((7 / 9 - 41 / 81) / (1 - 41 / 81))
    assert fleiss_kappa(np.array([[3, 0], [2, 0]])) is None
