import json
import random
import statistics

import numpy as np
import pytest

import natlog
from natlog.evaluation.gold import load_gold
from natlog.evaluation.published import published

E, N, C = "entailment", "neutral", "contradiction"
PAIRS = [
    ("A man sings.", "A man sings in the rain.", C),
    ("A tall woman runs.", "A woman runs.", N),
    ("No dog barked.", "A poodle barked.", C),
    ("A poodle barked.", "A dog barked.", E),
]


def compare(against, pairs=PAIRS, **options):
    return natlog.compare(pairs, against, "prover", **{"audit": False, **options})


def test_every_kind_of_opponent(tmp_path):
    natlog.load("prover").model.save(tmp_path / "saved")
    against = {
        "pair": lambda premise, hypothesis: C,
        "batch": lambda pairs, size=8: [{"contradiction": 2.0, "neutral": 1.0, "entailment": -1.0} for _ in pairs],
        "logits": lambda premise, hypothesis: np.array([3.0, 1.0, 0.0]),
        "array": np.zeros(4, int),
        "engine": natlog.load("prover"),
        "file": tmp_path / "saved",
        "verdicts": natlog.prove,
    }
    found = compare(against, label_order=[C, N, E], by="label")
    assert [system.accuracy for system in found.systems] == [0.5] * 8
    assert [found.slices["label"][C].accuracy[name] for name in against] == [1] * 4 + [0.5] * 3
    assert found.systems[0].pairs_per_cpu_second > 0
    json.dumps(found.to_dict(), allow_nan=False)


def test_refutations_come_first():
    found = compare({"other": [E, C, E, E]})
    assert [(each.id, each.proved) for each in found.disagreements] == [("3", True), ("2", True), ("1", False)]
    assert (found.systems[1].gap.only_baseline_right, found.systems[1].gap.difference) == (1, -0.25)


@pytest.mark.parametrize("against", ["seed*.txt", "seed1.txt,seed2.txt", ["seed1.txt", "seed2.txt"]])
def test_seeds_give_a_mean_and_a_spread(tmp_path, monkeypatch, against):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seed1.txt").write_text("\n".join([C, N, C, E]))
    (tmp_path / "seed2.txt").write_text("\n".join([C, N, N, N]))
    found = compare(against)
    [_, system] = found.systems
    assert (system.accuracy, system.spread) == (0.75, pytest.approx(statistics.stdev([1, 0.5])))
    assert "75.0 ± 35.4 (2 runs)" in str(found)


NOUNS = "dog cat horse farmer pilot child nurse goat singer baker".split()  # noqa: SIM905
VERBS = "sleeps sings waits jumps eats reads".split()  # noqa: SIM905


def test_the_audit_finds_a_planted_artefact():
    endings = {E: "somewhere", N: "happily", C: "never"}
    rows = [(f"A {n} {v}.", f"A {n} {v} {end}.", label) for n in NOUNS for v in VERBS for label, end in endings.items()]
    found = compare("hypothesis-only", rows, audit=True)
    assert found.audit.baselines["hypothesis-only"] == found.systems[1].accuracy == 1
    assert found.audit.baselines["majority"] == pytest.approx(1 / 3)
    assert {each.label: each.word for each in found.audit.give_away_words} == endings
    assert [point.training_pairs for point in found.audit.learning_curve] == [48, 144]
    trained = compare("full", rows[:30], train=rows[27:], audit=True)
    assert (trained.audit.method, trained.audit.seen_in_training) == ("trained on 153 pairs", 3)
    assert trained.systems[1].accuracy == 1


def test_cross_validation_keeps_a_premise_in_one_fold():
    """Labels are random by premise, so only a leak between folds could predict them."""
    chance = random.Random(0)
    labels = [chance.choice([E, C]) for _ in range(60)]
    rows = [(f"Item{n} is here.", f"Item{n} {verb}.", label) for n, label in enumerate(labels) for verb in VERBS[:4]]
    assert compare("hypothesis-only", rows).systems[1].accuracy < 0.7


@pytest.mark.corpora
def test_published_figures_are_for_known_corpora_only():
    assert published(load_gold(PAIRS)) is None
    assert published(load_gold("sick:trial")) is None
    found = published(load_gold(load_gold("sick:test").rows[::-1]))
    assert ("Illinois-LH", 0.846) in [(each.system, each.accuracy) for each in found.systems]
    assert "full corpus" in found.note
