"""The data sets of the comparison table, and the neural models' answers on them, which are kept on disk."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from natlog.corpora import read_pairs
from natlog.corpora.catalogue import data_folder
from natlog.evaluation.annotations import annotate, text_key
from natlog.evaluation.gold import Gold, load_gold
from natlog.evaluation.neural import NeuralModel
from natlog.evaluation.predictions import Predictions
from natlog.files import write_text
from natlog.labels import Scheme


class Peer(NamedTuple):
    title: str
    name: str
    sample: int  # at most this many pairs of each set


class DataSet(NamedTuple):
    title: str
    file: str
    role: str  # "development" if natlog was built with the file in view


PEERS = [
    Peer("MiniLM2", "cross-encoder/nli-MiniLM2-L6-H768", 2_200),
    Peer("DeBERTa-v3-xsmall", "cross-encoder/nli-deberta-v3-xsmall", 2_200),
    Peer("BART-large", "facebook/bart-large-mnli", 150),
]
METALS = DataSet("METALS, even ids", "metals/metals.tsv", "test")
SETS = [
    DataSet("SNLI test", "snli:test", "test"),
    DataSet("MultiNLI mismatched", "mnli:mismatched", "test"),
    DataSet("SICK test", "sick:test", "test"),
    DataSet("RTE-3 test", "rte/rte3_test.xml", "test"),
    DataSet("SciTail test", "scitail:test", "test"),
    DataSet("Breaking NLI", "breaking_nli", "development"),
    DataSet("MED", "med", "development"),
    DataSet("HANS sample", "hans/sample_500.jsonl", "development"),
    DataSet("FraCaS", "fracas", "development"),
    METALS,
]


def load(data: DataSet) -> Gold:
    path = data_folder() / data.file
    if data is not METALS:
        return load_gold(path if "/" in data.file else data.file)
    even = {text_key(pair.premise, pair.hypothesis) for pair in list(read_pairs(path))[1::2]}  # ids count rows from 1
    snli = annotate(load_gold("snli:test"), path)[0]
    return replace(
        snli,
        places=[
            at
            for at, pair in zip(snli.places, snli.pairs, strict=True)
            if pair.label == "entailment" and text_key(pair.premise, pair.hypothesis) in even
        ],
    )


class Answers:
    """A peer's predictions. The model is loaded only for pairs that it has not answered before."""

    def __init__(self, peer: Peer, folder: Path) -> None:
        self.peer, self._folder, self._model = peer, folder, None

    def on(self, gold: Gold) -> Predictions:
        path = self._folder / f"{self.peer.title}-{gold.digest}.json"
        if not path.exists():
            print(f"{self.peer.title} on {len(gold.pairs):,} pairs of {gold.name}", file=sys.stderr)
            self._model = self._model or NeuralModel(self.peer.name)
            found = self._model.predict(gold.pairs)
            self._folder.mkdir(parents=True, exist_ok=True)
            saved = {"cpu_seconds": found.cpu_seconds, "truncated": found.truncated}
            write_text(path, json.dumps(saved | {"probabilities": found.probabilities.tolist()}))
        saved = json.loads(path.read_text())
        found = Predictions.from_scores(np.array(saved.pop("probabilities")), Scheme.THREE_WAY.labels)
        return replace(found, **saved)
