import io
import json
import pickle
import zipfile
from random import Random

import numpy as np
import pytest

import natlog
from natlog.classifiers.generated import generate
from natlog.classifiers.model import BUNDLED, BUNDLED_FOLDER, from_bytes, load_model
from natlog.classifiers.probes import DriftWarning
from natlog.classifiers.scorers import FeatureIndex
from natlog.errors import InputError, ModelError


@pytest.fixture(scope="module")
def model():
    return natlog.train(generate(120), c=0.1)


def rewritten(model, change=lambda manifest: None, **members):
    """The model's bytes with a changed manifest or other arrays."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(model.to_bytes())) as old, zipfile.ZipFile(buffer, "w") as new:
        manifest = json.loads(old.read("manifest.json"))
        change(manifest)
        new.writestr("manifest.json", json.dumps(manifest))
        for name in old.namelist()[1:]:
            with new.open(name, "w") as member:
                np.save(member, members.get(name[:-4], np.load(io.BytesIO(old.read(name)))))
    return buffer.getvalue()


def test_a_saved_model_gives_the_same_verdicts(model, tmp_path):
    model.save(tmp_path / "mine.natlog")
    pairs = generate(20, seed=9)
    assert list(natlog.load(tmp_path / "mine.natlog").infer_many(pairs)) == list(natlog.load(model).infer_many(pairs))
    assert load_model(tmp_path / "mine.natlog").digest == pickle.loads(pickle.dumps(model)).digest == model.digest


def test_a_pickled_array_is_refused(model):
    with pytest.raises(ModelError, match=r"damaged.*allow_pickle=False"):
        from_bytes(rewritten(model, bias=np.array([{}, {}, {}], dtype=object)), "m")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest: manifest.update(format=99), "format 99.*upgrade natlog"),
        (lambda manifest: manifest["families"].update(prosody=1), "newer feature family 'prosody'"),
        (lambda manifest: manifest["families"].update(edits=99), "newer feature family 'edits'"),
        (lambda manifest: manifest["families"].update(edits=0), "older feature family 'edits'"),
        (lambda manifest: manifest.pop("scheme"), "damaged.*lacks 'scheme'"),
        (lambda manifest: manifest.update(scheme="two-way"), "damaged.*do not fit"),
        (lambda manifest: manifest["proofs"]["relations"].update(negation="maybe"), "damaged.*does not fit"),
    ],
)
def test_a_bad_manifest_is_refused_with_the_cause(model, change, cause):
    with pytest.raises(ModelError, match=cause):
        from_bytes(rewritten(model, change), "m")


def test_weights_that_are_not_numbers_are_refused(model):
    with pytest.raises(ModelError, match="not numbers"):
        from_bytes(rewritten(model, bias=np.full(3, np.nan)), "m")


def test_damage_anywhere_is_refused_or_harmless(model):
    random, whole = Random(0), model.to_bytes()
    refused = 0
    for _ in range(150):
        data, at = bytearray(whole), random.randrange(len(whole))
        data[at] ^= 1 << random.randrange(8)
        try:
            assert from_bytes(bytes(data if random.random() < 0.8 else data[:at]), "m").digest == model.digest
        except ModelError as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused > 140


def test_a_missing_model_names_the_bundled_ones(tmp_path):
    with pytest.raises(ModelError, match="'genral' does not exist; give general, captions, prover"):
        load_model("genral")
    with pytest.raises(ModelError, match="is a folder"):
        load_model(tmp_path)


def test_loading_says_when_the_probes_have_moved(model):
    moved = from_bytes(rewritten(model, bias=model.scorer.bias + np.array([1, 0, 0])), "m")
    with pytest.warns(DriftWarning, match="moved by up to 1.00"):
        natlog.load(moved)


def test_top_features_are_the_weights_that_score(model):
    first, second = model.top_features("contradiction", 2)
    effect = model.scorer.scores({first.feature: (1.0, (), ())}) - model.scorer.bias
    assert first.weight == pytest.approx(effect[2] - effect[:2].mean())
    assert first.weight >= second.weight > 0
    with pytest.raises(InputError, match="no label 'paraphrase'"):
        model.top_features("paraphrase")


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.filterwarnings("error::natlog.classifiers.probes.DriftWarning")
def test_a_bundled_model_is_small_and_fits_the_code(name):
    assert (BUNDLED_FOLDER / f"{name}.natlog").stat().st_size < 15_000_000
    engine = natlog.load(name)
    assert len(pickle.dumps(engine)) < 1_000  # workers have their own copy
    assert all(kinds["no assumptions"].decides for kinds in engine.model.policy.records.values())


@pytest.mark.parametrize("size", [0, 1, 2, 7, 8, 1_000])
def test_the_index_finds_exactly_its_own_names(size):
    index, _ = FeatureIndex.of([f"feature {n}" for n in range(size)])
    asked = [f"feature {n}" for n in range(2 * size + 5)]
    rows, known = index.find(asked)
    assert known.tolist() == [n < size for n in range(len(asked))]
    assert [index.names[row] for row in rows] == asked[:size]
