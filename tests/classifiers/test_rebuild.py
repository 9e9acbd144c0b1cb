import pytest

import natlog
from natlog.classifiers import rebuild
from natlog.classifiers.generated import generate, rewrite
from natlog.features.analyser import Analyser
from natlog.pairs import Pair


def test_an_edit_is_labelled_by_the_polarity_of_its_place():
    texts = ["The clerk sold a wooden table.", "The clerk never sold a wooden table."] * 200
    labels = {(pair.premise, pair.hypothesis): pair.label for pair in rewrite(texts, Analyser().parser, 2000)}
    assert labels["The clerk never sold a table.", "The clerk never sold a wooden table."] == "entailment"
    assert labels["The clerk never sold a wooden table.", "The clerk never sold a table."] == "neutral"
    assert labels["The clerk sold a wooden table.", "The clerk sold a table."] == "entailment"
    assert labels["The clerk sold a table.", "The clerk sold a wooden table."] == "neutral"


def test_unrelated_pairs_can_be_kept_across_corpora():
    corpora = [[Pair(f"{name} premise", f"{name} hypothesis")] for name in "abc"]
    assert all(pair.premise[0] != pair.hypothesis[0] for pair in rebuild.unrelated(corpora, 50, across=True))


def test_the_command_writes_three_working_models(tmp_path, monkeypatch):
    names = [*rebuild.SOURCES, "generated", "rewritten", "unrelated"]
    parts = {name: generate(30, seed) for seed, name in enumerate(names)}
    parts["snli"].append(Pair("A boy swims in a lake.", "An old woman knits.", "contradiction"))
    monkeypatch.setattr(rebuild, "read_parts", lambda *_, **__: parts)
    rebuild.rebuild(output=tmp_path)
    models = {name: natlog.load(tmp_path / f"{name}.natlog") for name in ("general", "captions", "prover")}
    assert {engine.infer("A spaniel barked.", "A dog barked.").label for engine in models.values()} == {"entailment"}
    assert models["captions"].model.about["training"]["pairs"]["snli, one photo"] >= 1
    assert models["prover"].infer("A dog barked.", "A cat slept.").decided_by == "none"


@pytest.mark.corpora
@pytest.mark.parametrize(
    ("model", "corpus", "floor"), [("captions", "snli:dev", 0.79), ("general", "mnli:matched", 0.66)]
)
def test_a_bundled_model_keeps_its_accuracy(model, corpus, floor):
    assert natlog.evaluate(corpus, model, sample=1_000).accuracy > floor
