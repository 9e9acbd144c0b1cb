"""A real model from Hugging Face, on a few pairs."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

import natlog
from natlog.corpora import as_pairs
from natlog.errors import InputError, ModelError, ResourceError
from natlog.evaluation.neural import NeuralModel

NAME = "cross-encoder/nli-MiniLM2-L6-H768"
PAIRS = [
    ("A man in a red coat is playing a guitar on a busy street.", "A man is making music.", "entailment"),
    ("A woman is asleep.", "A woman is running.", "contradiction"),
    ("A boy kicks a ball.", "The boy is the best player in his school.", "neutral"),
]


@pytest.fixture(scope="module")
def model():
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    return NeuralModel(NAME)


@pytest.mark.neural
def test_compare_by_name(model):
    system = natlog.compare(PAIRS, f"hf:{NAME}", audit=False).systems[1]
    assert (system.accuracy, system.truncated) == (1, 0)
    assert system.pairs_per_cpu_second > 0


@pytest.mark.neural
def test_truncation_is_counted_and_order_kept(model):
    pairs = list(as_pairs([("A dog runs. " * 200, "A dog runs.", "entailment"), *PAIRS]))
    together = model.predict(pairs)
    assert together.truncated == 1
    np.testing.assert_allclose(together.probabilities[2], model.predict(pairs[2:3]).probabilities[0], atol=1e-4)


@pytest.mark.neural
def test_a_folder_whose_config_names_no_labels(model, tmp_path):
    from transformers.utils import cached_file

    for file in Path(cached_file(NAME, "config.json")).parent.iterdir():
        (tmp_path / file.name).symlink_to(file)
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").unlink()
    names = {"id2label": {n: f"LABEL_{n}" for n in range(3)}, "label2id": {f"LABEL_{n}": n for n in range(3)}}
    (tmp_path / "config.json").write_text(json.dumps(config | names))
    with pytest.raises(InputError, match=r"LABEL_0.*--label-order"):
        NeuralModel(str(tmp_path))
    found = NeuralModel(str(tmp_path), label_order=list(config["id2label"].values())).predict(list(as_pairs(PAIRS)))
    assert found.labels == [label for *_, label in PAIRS]
    with pytest.raises(ModelError, match="Cannot load"):
        NeuralModel(str(tmp_path / "absent"))


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ResourceError, match="neural extra"):
        NeuralModel(NAME)
