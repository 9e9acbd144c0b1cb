import pytest

from natlog.classifiers.proof_policy import Outcome, fit_policy
from natlog.features.analyser import Proved
from natlog.labels import Scheme

PLAIN = Proved("forward_entailment", "no assumptions", False)
SENSE = Proved("forward_entailment", "word sense", True)
REFERENT = Proved("forward_entailment", "same referent", True)


def beaten(proved):
    return [Outcome(proved, 1, 1)] * 30 + [Outcome(proved, 0, 0)] * 10


def test_a_kind_that_the_classifier_beats_does_not_decide():
    policy = fit_policy(Scheme.THREE_WAY, beaten(SENSE) + [Outcome(REFERENT, 0, 1)] * 20)
    assert not policy.rule(SENSE)[1].decides
    assert policy.rule(REFERENT)[1].decides


def test_a_rare_mix_of_kinds_takes_the_weakest_record():
    policy = fit_policy(Scheme.THREE_WAY, beaten(SENSE) + [Outcome(REFERENT, 0, 1)] * 20)
    assert policy.rule(SENSE._replace(kind="same referent + word sense")) == policy.rule(SENSE)


def test_a_trusted_plain_proof_decides_and_its_label_is_the_likeliest():
    label, record = fit_policy(Scheme.THREE_WAY, beaten(PLAIN), trust_plain=True).rule(PLAIN)
    assert (label, record.decides) == ("entailment", True)
    assert record.probabilities[0] == max(record.probabilities)
    assert sum(record.probabilities) == pytest.approx(1)


def test_probabilities_follow_the_kinds_precision():
    outcomes = [Outcome(SENSE, 0, 0)] * 800 + [Outcome(SENSE, 1, 0)] * 200
    assert fit_policy(Scheme.THREE_WAY, outcomes).rule(SENSE)[1].probabilities == pytest.approx([0.8, 0.2, 0], abs=0.01)


def test_each_scheme_maps_relations_to_its_own_labels():
    paraphrase, two_way = fit_policy(Scheme.PARAPHRASE, []), fit_policy(Scheme.TWO_WAY, [])
    assert paraphrase.rule(PLAIN) is None
    assert paraphrase.rule(PLAIN._replace(relation="equivalence"))[0] == "paraphrase"
    assert two_way.rule(PLAIN._replace(relation="alternation"))[0] == "not_entailment"
