from dataclasses import replace

import numpy as np
import pytest

import natlog
from natlog.classifiers import fitting, learners
from natlog.classifiers.generated import generate
from natlog.classifiers.model import from_bytes
from natlog.classifiers.presets import CLASSIFIERS, PRESETS
from natlog.classifiers.scorers import softmax
from natlog.classifiers.training import examples_of
from natlog.errors import InputError
from natlog.features.analyser import Analyser
from natlog.features.families import extract
from natlog.features.vectorizer import vectorize
from natlog.labels import Scheme

PEOPLE = ["baker", "tailor", "pilot", "nurse", "farmer", "judge", "miner", "clerk", "poet", "sailor", "guard", "coach"]
THINGS = ["ladder", "basket", "mirror", "carpet", "engine", "parcel"]


def rows(people, labels=("entailment", "neutral", "contradiction")):
    endings = ("carried a {}.", "carried a {} to impress a rich uncle.", "did not carry a {}.")
    return [
        (f"The {person} carried a heavy {thing}.", f"The {person} {ending.format(thing)}", label)
        for person in people
        for thing in THINGS
        for ending, label in zip(endings, labels, strict=False)
    ]


TRAIN, TEST = rows(PEOPLE[:9]), rows(PEOPLE[9:])


def accuracy(model, pairs):
    verdicts = natlog.load(model).infer_many(pairs)
    return np.mean([verdict.label == pair[2] for verdict, pair in zip(verdicts, pairs, strict=True)])


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize(
    "labels", [Scheme.THREE_WAY.labels, Scheme.TWO_WAY.labels, Scheme.PARAPHRASE.labels], ids=list(Scheme)
)
def test_each_classifier_learns_each_scheme(classifier, labels):
    model = natlog.train(rows(PEOPLE[:4], labels), families=["overlap", "edits"], classifier=classifier)
    assert model.scheme.labels == labels
    assert accuracy(from_bytes(model.to_bytes(), "m"), rows(PEOPLE[9:], labels)) == 1


@pytest.mark.parametrize("preset", PRESETS)
def test_proofs_decide_only_in_the_full_preset(preset):
    model = natlog.train(TRAIN[:60], preset=preset, c=0.1)
    assert accuracy(model, TEST[:9]) >= (1 / 3 if preset == "majority" else 1)
    verdict = natlog.load(model).infer("A spaniel barked.", "A dog barked.")
    assert verdict.decided_by == ("proof" if preset == "full" else "classifier")
    assert (verdict.proof is not None) == (preset == "full")


@pytest.mark.parametrize("size", [2, 40])
def test_the_majority_preset_gives_the_label_shares(size):
    pairs = [(*row[:2], "not_entailment" if at % 4 else "entailment") for at, row in enumerate(TRAIN[: size * 4])]
    verdict = natlog.load(natlog.train(pairs, preset="majority")).infer("A dog.", "A dog.")
    assert verdict.probabilities["not_entailment"] == pytest.approx(0.75, abs=0.04)


def test_a_seed_repeats_exactly():
    pairs = generate(150)
    first, again, other = (natlog.train(pairs, preset="unigrams", seed=seed) for seed in (1, 1, 2))
    assert first.to_bytes() == again.to_bytes() != other.to_bytes()


def test_a_handful_of_pairs_is_enough_to_train():
    assert accuracy(natlog.train(TRAIN[:6], preset="lexicalized"), TRAIN[:6]) == 1


def test_a_label_without_examples_is_never_predicted():
    model = natlog.train([row for row in TRAIN if row[2] != "neutral"], preset="overlap")
    assert "neutral" not in {verdict.label for verdict in natlog.load(model).infer_many(TEST)}


@pytest.fixture(scope="module")
def noisy():
    """Examples that no model gets all right, with their features."""
    pairs, analyser, families = generate(400, seed=7), Analyser(), ("overlap", "edits")
    table = vectorize(analyser, analyser.problems(pairs), families)
    analyses = analyser.analyse(list(analyser.problems(pairs[300:])), prove=False)
    return examples_of(table, pairs, Scheme.THREE_WAY, 300), [extract(each.case(), families) for each in analyses]


@pytest.mark.parametrize("kind", ["svm", "logistic", "kernel-svm", "approximate", "adapted"])
def test_the_packed_scorer_gives_the_learners_scores(noisy, kind, monkeypatch):
    examples, features = noisy
    if kind == "approximate":
        monkeypatch.setattr(learners, "EXACT_KERNEL", 100)
        monkeypatch.setattr(learners, "_LANDMARKS", 80)
    base = natlog.load("general").model.scorer if kind == "adapted" else None
    classifier = {"approximate": "kernel-svm", "adapted": "svm"}.get(kind, kind)
    result = fitting.Fitter(examples, classifier, base=base).fit(fitting.Settings(0.3))
    packed = np.array([result.scorer.scores(each) for each in features])
    assert softmax(packed) == pytest.approx(softmax(result.scores), abs=0.01)
    assert np.ptp(softmax(packed), axis=0).max() > 0.05


def test_pairs_with_one_premise_are_held_out_together(noisy):
    examples = replace(noisy[0], held_out=np.zeros(400, bool), groups=np.arange(400) // 4)
    splits = fitting.Fitter(examples, "svm")._splits
    assert sorted(row for _, held in splits for row in held) == list(range(400))
    assert all(set(training // 4).isdisjoint(held // 4) for training, held in splits)


def test_a_kernel_svm_shows_its_nearest_support_pairs():
    engine = natlog.load(natlog.train(TRAIN[:45], families=["edits"], classifier="kernel-svm", c=1))
    texts = [term.text for term in engine.infer(*TEST[2][:2]).evidence]
    assert texts[0].endswith("(contradiction)")
    assert [text[:15] for text in texts] == sorted((text[:15] for text in texts), reverse=True)
    assert "did not carry" in engine.model.top_features("contradiction", 1)[0].feature


def test_adapting_learns_a_convention_and_keeps_what_the_base_knew():
    convention = [(f"The {person} holds grade A.", f"The {person} is certified.", "entailment") for person in PEOPLE]
    convention += [
        (f"The {person} holds grade F.", f"The {person} is certified.", "contradiction") for person in PEOPLE
    ]
    engine = natlog.load(natlog.train(TRAIN[:60] + convention, base="general"))
    assert engine.infer("The welder holds grade A.", "The welder is certified.").label == "entailment"
    assert engine.infer("The welder holds grade F.", "The welder is certified.").label == "contradiction"
    assert engine.infer("Exports grew quickly last year.", "Nothing was exported last year.").label == "contradiction"
    assert engine.infer("Exports grew quickly last year.", "My aunt keeps bees.").label == "neutral"


def test_a_dev_set_is_used_for_calibration_and_not_for_weights():
    dev = [(premise, f"{hypothesis} Zebras agree.", label) for premise, hypothesis, label in TEST]
    model = natlog.train(TRAIN, preset="hypothesis-only", dev=dev)
    assert model.about["held_out"]["pairs"] == len(dev)
    assert not any("zebras" in name for name in model.scorer.index.names)


def test_an_unusable_row_is_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="left out: 1. Pair 7: The hypothesis is empty"):
        model = natlog.train([*TRAIN[:6], ("A dog.", " ", "neutral")], preset="overlap")
    assert model.about["training"]["pairs"] == 6


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        (TRAIN, {"preset": "best"}, "no preset 'best'"),
        (TRAIN, {"classifier": "forest"}, "no classifier 'forest'"),
        (TRAIN, {"c": 0}, "positive number"),
        (TRAIN, {"seed": -1}, "seed is -1"),
        (TRAIN, {"base": "prover"}, "no weights to adapt"),
        (TRAIN, {"base": "general", "classifier": "kernel-svm"}, "Only linear"),
        (TRAIN, {"dev": rows(PEOPLE[:1], Scheme.PARAPHRASE.labels)}, "one scheme"),
        ([row for row in TRAIN if row[2] != "neutral"], {"base": "general"}, "would forget"),
        (TRAIN[2::3], {}, "Every training pair is labelled contradiction"),
        ([row[:2] for row in TRAIN], {}, "no gold labels"),
    ],
)
def test_what_cannot_be_trained_is_refused(pairs, options, message):
    with pytest.raises(InputError, match=message):
        natlog.train(pairs, **options)
