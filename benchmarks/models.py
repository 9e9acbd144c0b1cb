"""The tables of docs/models.md, or only those named. The corpora are read from NATLOG_DATA.

python benchmarks/models.py [--write] [bundled] [corpora] [presets] [ablation] [kernel]
"""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
from pages import publish
from scipy.sparse import hstack

import natlog
from natlog.classifiers import learners
from natlog.classifiers.fitting import Fitter, Settings
from natlog.classifiers.labelled import gather
from natlog.classifiers.presets import PRESETS
from natlog.classifiers.rebuild import unrelated
from natlog.classifiers.training import examples_of
from natlog.corpora import read_pairs
from natlog.corpora.catalogue import data_folder
from natlog.features.analyser import Analyser, Problem
from natlog.features.families import FAMILIES, extract
from natlog.features.vectorizer import Table, table_of
from natlog.labels import ENTAILMENT, NEUTRAL, Scheme
from natlog.pairs import Pair
from natlog.prover import fold_of

Rows = Iterator[Sequence[object]]  # the header first

SNLI_TRAIN, SNLI_DEV = "snli/train_subset.jsonl.gz", "snli/snli_1.0_dev.jsonl.gz"
SNLI_TEST, SNLI_HARD = "snli/snli_1.0_test.jsonl.gz", "snli/snli_1.0_test_hard.jsonl.gz"
MNLI_TRAIN, MNLI_DEV = "mnli/train_subset.jsonl.gz", "mnli/multinli_1.0_dev_matched.csv"
MNLI_TEST, SICK_TEST = "mnli/multinli_1.0_dev_mismatched.csv", "sick/SICK_test_annotated.txt"
LOGIC = {
    "MED, two-way (development)": "med/MED.tsv",
    "HANS sample, two-way (development)": "hans/sample_500.jsonl",
    "FraCaS (development)": "fracas/fracas.xml",
}
SCORED = {
    "captions": {"SNLI test": SNLI_TEST, "SNLI-hard": SNLI_HARD},
    "general": {
        "MultiNLI mismatched": MNLI_TEST,
        "SICK test, never trained on": SICK_TEST,
        "Breaking NLI (development)": "breaking_nli/dataset.jsonl",
        **LOGIC,
    },
    "prover": LOGIC,
}
# Each corpus's training files and test file.
CORPORA = {
    "SICK": (["sick/SICK_train.txt", "sick/SICK_trial.txt"], SICK_TEST),
    "RTE-3": (["rte/rte3_dev.xml", "rte/rte2_dev.xml", "rte/rte1_dev.xml"], "rte/rte3_test.xml"),
    "SciTail": (["scitail/dev.tsv"], "scitail/test.csv"),
    "MRPC": (["mrpc/msr_paraphrase_train.txt"], "mrpc/msr_paraphrase_test.txt"),
    "Quora": (["quora/dev.tsv"], "quora/test.tsv"),
}


def read(*files: str) -> list[Pair]:
    return gather([read_pairs(data_folder() / file) for file in files]).pairs


def sample(file: str, size: int) -> list[Pair]:
    return sorted(Random(0).sample(read(file), size), key=lambda pair: pair.premise_text)


def parsed(pairs: Sequence[Pair]) -> list[tuple[Any, ...]]:
    """So that several models can share one parse."""
    parses = iter(Analyser().parser.parse_many(text for p in pairs for text in (p.premise_text, p.hypothesis)))
    return [(next(parses), next(parses), pair.label) for pair in pairs]


def markdown(rows: Rows) -> str:
    """Fractions become percentages."""
    lines = [[f"{100 * cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells] for cells in rows]
    lines.insert(1, ["---"] * len(lines[0]))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def accuracy(model: natlog.Model, rows: Sequence[tuple[Any, ...]]) -> float:
    verdicts = natlog.load(model).infer_many(rows)
    return float(np.mean([verdict.label == gold for verdict, (_, _, gold) in zip(verdicts, rows, strict=True)]))


def bundled() -> Rows:
    """Each bundled model on its sets, and `general` on sentences paired at random."""
    yield "Model", "Set", "Pairs", "Accuracy", "95% interval", "Entailment recall", "ECE", "Decided by proof"
    for model, files in SCORED.items():
        for name, file in files.items():
            found = natlog.evaluate(data_folder() / file, model)
            scores = found.scores
            interval = "-".join(f"{100 * end:.1f}" for end in scores.interval)
            ece = f"{scores.calibration.ece:.3f}" if scores.calibration else "-"
            recall, decided = scores.per_class[ENTAILMENT].recall, found.proofs.decided / found.scored
            yield f"`{model}`", name, f"{found.scored:,}", found.accuracy, interval, float(recall), ece, decided
    files = (SNLI_TEST, MNLI_TEST, SICK_TEST, *(CORPORA[name][1] for name in ("RTE-3", "SciTail", "MRPC")))
    pairs = unrelated([read(file) for file in files], 3_000, across=True)
    neutral = np.mean([verdict.label == NEUTRAL for verdict in natlog.infer_many(pairs)])
    yield "`general`", "random pairs across six test files", f"{len(pairs):,}", float(neutral), *"----"


def corpora() -> Rows:
    """Adapts `general` to each corpus's own files."""
    yield "Corpus", "Training pairs", "Held out", "Test"
    for name, (files, test_file) in CORPORA.items():
        model = natlog.train(training := read(*files), base="general")
        held_out = model.about["held_out"]["classifier_accuracy"]
        yield name, f"{len(training):,}", held_out, accuracy(model, parsed(read(test_file)))


def presets() -> Rows:
    """Each preset, trained on the subset of SNLI."""
    training, test, hard = parsed(read(SNLI_TRAIN)), read(SNLI_TEST), read(SNLI_HARD)
    chosen = {(pair.premise, pair.hypothesis) for pair in hard}
    is_hard = np.array([(pair.premise, pair.hypothesis) in chosen for pair in test])
    rows, dev = parsed(test), parsed(read(SNLI_DEV))
    yield "Preset", "SNLI test", "SNLI-hard"
    for name in PRESETS:
        verdicts = natlog.load(natlog.train(training, preset=name, dev=dev)).infer_many(rows)
        right = np.array([verdict.label == pair.label for verdict, pair in zip(verdicts, test, strict=True)])
        yield f"`{name}`", float(right.mean()), float(right[is_hard].mean())


class Study:
    """A sample and a dev file, featurized once for each family."""

    def __init__(self, training_file: str, dev_file: str, size: int, families: Iterable[str]) -> None:
        self.size, self.pairs = size, sample(training_file, size) + read(dev_file)
        problems = [
            Problem((pair.premise_text,), pair.hypothesis, fold_of(pair.premise_text) if at < size else None)
            for at, pair in enumerate(self.pairs)
        ]
        cases = [analysis.case() for analysis in Analyser().analyse(problems, prove="natural-logic" in families)]
        self.tables, self.microseconds = {}, {}
        for name in families:
            started = time.process_time()
            self.tables[name] = table_of(((extract(case, [name]), None) for case in cases), (name,)).recurring(2)
            self.microseconds[name] = round((time.process_time() - started) / len(cases) * 1e6)

    def accuracy(self, families: Sequence[str], classifier: str = "svm", c: float = 0.004, size: int = 0) -> float:
        """Of the classifier alone, on the dev file. `size` takes fewer training pairs."""
        parts = [self.tables[name] for name in families]
        matrix = hstack([part.matrix for part in parts], format="csr")
        table = Table(matrix, [name for part in parts for name in part.names], tuple(families), parts[0].proofs)
        size = size or self.size
        rows = np.array(Random(0).sample(range(self.size), size) + list(range(self.size, len(self.pairs))))
        examples = examples_of(table.rows(rows), [self.pairs[at] for at in rows], Scheme.THREE_WAY, size)
        result = Fitter(examples, classifier).fit(Settings(c))
        return float((result.scores.argmax(axis=1) == examples.gold[result.rows]).mean())


def ablation(size: int = 40_000) -> Rows:
    """The default families without each one, and with each of the others."""
    full, columns = PRESETS["full"].families, []
    for files in ((SNLI_TRAIN, SNLI_DEV), (MNLI_TRAIN, MNLI_DEV)):
        study = Study(*files, size, FAMILIES)
        whole = study.accuracy(full)
        toggled = [[other for other in FAMILIES if (other in full) != (other == name)] for name in FAMILIES]
        changes = [f"{100 * (study.accuracy(families) - whole):+.1f}" for families in toggled]
        columns += [[whole, *changes], [sum(map(study.microseconds.__getitem__, full)), *study.microseconds.values()]]
    yield "Families", "SNLI dev", "µs a pair", "MultiNLI matched", "µs a pair"
    names = [f"{'without' if name in full else 'with'} `{name}`" for name in FAMILIES]
    yield from zip(["those of `full`", *names], *columns, strict=True)


def kernel() -> Rows:
    """The exact kernel, its approximation and the linear SVM, by the number of training pairs."""
    families = [name for name in PRESETS["full"].families if name != "natural-logic"]
    study = Study(SNLI_TRAIN, SNLI_DEV, 24_000, families)
    yield "Pairs", "Exact", "CPU s", "Approximate", "CPU s", "Linear", "CPU s"
    for size in (2_000, 8_000, 16_000, 24_000):
        cells: list[object] = []
        for classifier, c, limit in (("kernel-svm", 3, size), ("kernel-svm", 3, 0), ("svm", 0.006, 0)):
            learners.EXACT_KERNEL, started = limit, time.process_time()
            cells += [study.accuracy(families, classifier, c, size), f"{time.process_time() - started:.0f}"]
        yield f"{size:,}", *cells


if __name__ == "__main__":
    for table in (bundled, corpora, presets, ablation, kernel):
        if table.__name__ in sys.argv or set(sys.argv[1:]) <= {"--write"}:
            publish("models.md", {table.__name__: markdown(table())})
