"""One model's scores on one data set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from natlog.classifiers.model import Model
from natlog.engine import Engine, load
from natlog.evaluation.agreement import Agreement, agreement
from natlog.evaluation.gold import Data, Gold, load_gold
from natlog.evaluation.metrics import Majority, Scores, bootstrap_interval, majority, score
from natlog.evaluation.running import Run, Track, is_mutual, run, signature, signature_text, untracked
from natlog.evaluation.slices import Slicing
from natlog.evaluation.tables import MISSING, Report, Table, percent, plain_data, span
from natlog.files import StrPath

ModelOption = Engine | Model | StrPath


class Proofs(NamedTuple):
    """Of the verdicts that show a proof."""

    pairs: int
    coverage: float
    precision: float | None
    decided: int  # in the others the classifier decided, and the proof agrees


class Slice(NamedTuple):
    scored: int
    accuracy: float
    interval: tuple[float, float]
    majority: float
    proofs: Proofs


@dataclass(frozen=True, repr=False)
class Evaluation(Report):
    gold: Gold
    model: str
    scores: Scores
    majority: Majority
    proofs: Proofs
    slices: dict[str, dict[str, Slice]]
    agreement: Agreement | None
    versions: dict[str, str]
    remarks: list[str]

    @property
    def accuracy(self) -> float:
        return self.scores.accuracy

    @property
    def scored(self) -> int:
        return len(self.gold.pairs)

    @property
    def signature(self) -> str:
        return signature_text(self.versions)

    @property
    def title(self) -> str:
        return f"{self.model} on {self.gold.name}"

    def summary(self) -> list[str]:
        return [self.gold.describe(), *self.remarks, f"Signature: {self.signature}"]

    def to_dict(self) -> dict[str, Any]:
        parts = {name: getattr(self, name) for name in ("majority", "proofs", "slices", "agreement", "remarks")}
        head = {**self.gold.to_dict(), "model": self.model, **plain_data(self.scores), **plain_data(parts)}
        return {**head, "signature": self.signature, "versions": self.versions}

    def tables(self) -> Iterator[Table]:
        scores, labels = self.scores, self.gold.scheme.labels
        rows = [
            ("Accuracy, %", percent(scores.accuracy)),
            ("95% bootstrap interval", span(scores.interval)),
            (f"Majority baseline ({self.majority.label}), %", percent(self.majority.accuracy)),
            ("Macro F1, %", percent(scores.macro_f1)),
            ("Matthews correlation", f"{scores.mcc:.3f}"),
            ("Proof coverage, %", percent(self.proofs.coverage)),
            ("Proof precision, %", percent(self.proofs.precision)),
        ]
        if scores.calibration:
            rows.append(("Expected calibration error", f"{scores.calibration.ece:.3f}"))
            rows.append(("Brier score", f"{scores.calibration.brier:.3f}"))
            rows.append(("Log loss", f"{scores.calibration.log_loss:.3f}"))
        yield Table("Scores", ("Measure", "Value"), rows)
        classes = [(label, *map(percent, own[:3]), f"{own.support:,}") for label, own in scores.per_class.items()]
        yield Table("By class, %", ("Label", "Precision", "Recall", "F1", "Pairs"), classes)
        counts = [(label, *(f"{n:,}" for n in row)) for label, row in zip(labels, scores.confusion, strict=True)]
        yield Table("Confusion matrix", ("Gold \\ predicted", *labels), counts)
        for name, slices in self.slices.items():
            header = (name, "Pairs", "Accuracy", "95% interval", "Majority", "Proof coverage", "Proof precision")
            yield Table(f"By {name}, %", header, [(value, *_cells(own)) for value, own in slices.items()])
        if self.agreement:
            yield agreement_table(self.agreement)


@dataclass(frozen=True, repr=False)
class Evaluations(Report):
    """One model on several data sets. `accuracy` and `scored` are over all their pairs."""

    parts: Sequence[Evaluation]

    @property
    def title(self) -> str:
        return f"{self.parts[0].model} on {len(self.parts)} files"

    def summary(self) -> list[str]:
        return [f"{part.gold.name}: {line}" for part in self.parts for line in part.summary()]

    def to_dict(self) -> dict[str, Any]:
        scored = sum(part.scored for part in self.parts)
        accuracy = sum(part.accuracy * part.scored for part in self.parts) / scored
        return {"accuracy": accuracy, "scored": scored, "files": [part.to_dict() for part in self.parts]}

    def tables(self) -> Iterator[Table]:
        for part in self.parts:
            for table in part.tables():
                yield Table(f"{part.gold.name}: {table.title}", table.header, table.rows, table.note, table.texts)
        rows = [(part.gold.name, f"{part.scored:,}", percent(part.accuracy)) for part in self.parts]
        total = self.to_dict()
        rows.append(("all", f"{total['scored']:,}", percent(total["accuracy"])))
        yield Table("All files", ("File", "Pairs", "Accuracy, %"), rows)


def evaluate(
    data: Data | Gold,
    model: ModelOption = "general",
    *,
    two_way: bool = False,
    by: str | Sequence[str] = (),
    annotations: StrPath | None = None,
    sample: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
    track: Track = untracked,
) -> Evaluation:
    """Scores a model on a file, a corpus such as "snli:test", or labelled tuples, dicts or a table.

    `by` names columns to slice by, or "phenomenon". `annotations` is a file of further columns.

    >>> evaluate([("A poodle barked.", "A dog barked.", "entailment")], "prover").accuracy
    1.0
    """
    slicing = Slicing(load_gold(data).prepared(two_way=two_way, sample=sample, seed=seed), by, annotations)
    gold, engine = slicing.gold, as_engine(model)
    found = run(engine, gold, phenomena=slicing.needs_phenomena, n_jobs=n_jobs, track=track)
    return Evaluation(
        gold=gold,
        model=engine.model.name,
        scores=score(gold.truth, found.predictions),
        majority=majority(gold.truth, gold.scheme),
        proofs=proofs(gold, found, np.arange(len(gold.pairs))),
        slices={
            name: {value: _slice(gold, found, members) for value, members in groups.items()}
            for name, groups in slicing.groups(found.phenomena).items()
        },
        agreement=agreement(gold),
        versions=signature(engine, gold),
        remarks=slicing.remarks + ["A paraphrase is taken to be entailment both ways."] * is_mutual(engine, gold),
    )


def as_engine(model: ModelOption) -> Engine:
    return model if isinstance(model, Engine) else load(model)


def proofs(gold: Gold, found: Run, members: NDArray[np.intp]) -> Proofs:
    proved = members[found.proved[members]]
    precision = float((found.predictions.choices[proved] == gold.truth[proved]).mean()) if len(proved) else None
    return Proofs(len(proved), len(proved) / len(members), precision, int(found.by_proof[members].sum()))


def agreement_table(found: Agreement) -> Table:
    rows = [
        ("Pairs with several labels", f"{found.pairs:,}"),
        ("Two annotators agree, %", percent(found.pairwise)),
        ("All agree, %", percent(found.unanimous)),
        ("One agrees with the gold label, %", percent(found.with_gold)),
        ("Fleiss' kappa", MISSING if found.fleiss_kappa is None else f"{found.fleiss_kappa:.3f}"),
    ]
    return Table("The data set's annotators", ("Measure", "Value"), rows)


def _slice(gold: Gold, found: Run, members: NDArray[np.intp]) -> Slice:
    right = (found.predictions.choices[members] == gold.truth[members]).astype(float)
    common = majority(gold.truth[members], gold.scheme).accuracy
    return Slice(len(members), float(right.mean()), bootstrap_interval(right), common, proofs(gold, found, members))


def _cells(own: Slice) -> tuple[str, ...]:
    shares = own.majority, own.proofs.coverage, own.proofs.precision
    return f"{own.scored:,}", percent(own.accuracy), span(own.interval), *map(percent, shares)
