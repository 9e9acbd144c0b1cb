"""Other systems beside natlog on the same pairs."""

import inspect
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from natlog.corpora.spellings import LabelOption
from natlog.engine import Engine
from natlog.evaluation import audit as auditing
from natlog.evaluation import predictions
from natlog.evaluation.audit import Audit
from natlog.evaluation.disagreements import Disagreement, disagreement_table, find_disagreements
from natlog.evaluation.evaluation import ModelOption, Proofs, as_engine, proofs
from natlog.evaluation.gold import Data, Gold, load_gold
from natlog.evaluation.metrics import Scores, bootstrap_interval, score
from natlog.evaluation.neural import NeuralModel
from natlog.evaluation.opponents import Opponent, find_opponents
from natlog.evaluation.prediction_files import read_predictions
from natlog.evaluation.predictions import Predictions, from_answers
from natlog.evaluation.published import PublishedResults, published
from natlog.evaluation.running import Track, run, signature, signature_text, untracked
from natlog.evaluation.significance import Gap, paired_gap
from natlog.evaluation.slices import Slicing
from natlog.evaluation.tables import MISSING, Report, Table, percent, plain_data, span
from natlog.files import StrPath

if TYPE_CHECKING:
    from natlog.evaluation.baselines import Baselines


@dataclass(frozen=True)
class System:
    """With several runs, `accuracy` is their mean and `spread` their standard deviation."""

    name: str
    kind: str
    accuracy: float
    interval: tuple[float, float]
    spread: float | None
    pairs_per_cpu_second: float | None
    truncated: int | None
    gap: Gap | None  # to natlog
    runs: list[Scores]


class SliceRow(NamedTuple):
    scored: int
    accuracy: dict[str, float]  # by system


@dataclass(frozen=True, repr=False)
class Comparison(Report):
    """The first of `systems` is natlog."""

    gold: Gold
    engine: Engine
    systems: list[System]
    proofs: Proofs
    slices: dict[str, dict[str, SliceRow]]
    disagreements: list[Disagreement]
    published: PublishedResults | None
    audit: Audit | None
    remarks: list[str]

    @property
    def title(self) -> str:
        return f"Comparison on {self.gold.name}"

    @property
    def signature(self) -> str:
        return signature_text(signature(self.engine, self.gold))

    def summary(self) -> list[str]:
        return [self.gold.describe(), *self.remarks, f"Signature: {self.signature}"]

    def to_dict(self) -> dict[str, Any]:
        names = ("systems", "proofs", "slices", "published", "audit", "remarks", "disagreements")
        parts = plain_data({name: getattr(self, name) for name in names})
        return {**self.gold.to_dict(), "signature": self.signature, **parts}

    def tables(self) -> Iterator[Table]:
        yield self._accuracy()
        own, *others = self.systems
        header: Sequence[str]
        if others:
            header = ("System", "Gap, points", "95% interval", "Bootstrap p", "McNemar p", "It alone", "natlog alone")
            note = "The last two columns count the pairs that only one of the two gets right."
            if any(system.spread is not None for system in others):
                note += " With several runs, they and McNemar's test are of the least significant run."
            rows = [(system.name, *_gap_cells(system.gap)) for system in others if system.gap]
            yield Table(f"Gap to {own.name}", header, rows, note)
        names = [system.name for system in self.systems]
        for name, slices in self.slices.items():
            rows = [(value, f"{row.scored:,}", *map(percent, row.accuracy.values())) for value, row in slices.items()]
            yield Table(f"Accuracy by {name}, %", (name, "Pairs", *names), rows)
        if self.audit:
            yield from self.audit.tables()
        if self.published:
            rows = [(*each[:3], percent(each.accuracy)) for each in self.published.systems]
            header = ("System", "Family", "Source", "Accuracy, %")
            yield Table("Published figures", header, rows, self.published.note, texts=3)
        if others:
            yield disagreement_table(self.disagreements)

    def _accuracy(self) -> Table:
        rows, notes = [], []
        for system in self.systems:
            spread = "" if system.spread is None else f" ± {percent(system.spread)} ({len(system.runs)} runs)"
            speed = system.pairs_per_cpu_second
            rows.append(
                (
                    system.name,
                    percent(system.accuracy) + spread,
                    span(system.interval),
                    percent(fmean(scores.macro_f1 for scores in system.runs)),
                    MISSING if speed is None else f"{speed:,.{int(speed < 10)}f}",
                )
            )
            if system.truncated:
                notes.append(f"{system.name} saw only the start of {system.truncated:,} long pairs.")
        if self.proofs.pairs:
            coverage, precision = percent(self.proofs.coverage), percent(self.proofs.precision)
            notes.append(
                f"natlog proves {coverage}% of the pairs, and {precision}% of its proofs match the gold label."
            )
        header = ("System", "Accuracy, %", "95% interval", "Macro F1, %", "Pairs/CPU s")
        return Table("Accuracy and speed", header, rows, " ".join(notes))


def compare(
    data: Data | Gold,
    against: Any = (),
    model: ModelOption = "general",
    *,
    label_order: LabelOption | None = None,
    train: Data | Gold | None = None,
    audit: bool = True,
    two_way: bool = False,
    by: str | Sequence[str] = (),
    annotations: StrPath | None = None,
    sample: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
    track: Track = untracked,
) -> Comparison:
    """Compares systems with a natlog model, and audits the data.

    `against` is one system, a list, or a dict by title. A system is "hf:NAME", a file of predictions, a natlog model,
    a preset, an array of answers, or a function from a premise and a hypothesis (or from a list of such pairs) to a
    label or to scores. `label_order` names integer labels. Baselines train on `train`, or by cross-validation.

    >>> pairs = [("A poodle barked.", "A dog barked.", "entailment")]
    >>> found = compare(pairs, lambda premise, hypothesis: "neutral", "prover", audit=False)
    >>> [system.accuracy for system in found.systems]
    [1.0, 0.0]
    """
    slicing = Slicing(load_gold(data).prepared(two_way=two_way, sample=sample, seed=seed), by, annotations)
    gold, opponents, engine = slicing.gold, find_opponents(against), as_engine(model)
    training = None if train is None else load_gold(train)
    contest = _Contest(gold, None if label_order is None else predictions.label_order(label_order), n_jobs, track)
    predictions.check_schemes(engine.scheme, gold.scheme)
    found: dict[str, list[Predictions]] = {}
    # Files come first, so that one which does not fit is refused before the long work.
    for opponent in sorted(opponents, key=lambda each: each.kind != "predictions"):
        if opponent.kind != "preset":
            found[opponent.title] = [contest.answers(opponent, source) for source in opponent.sources]
    own = run(engine, gold, phenomena=slicing.needs_phenomena, n_jobs=n_jobs, track=track)
    presets = {opponent.title: opponent.sources[0] for opponent in opponents if opponent.kind == "preset"}
    baselines = contest.baselines(engine, training, list(presets.values()), audit, seed)
    remarks = list(slicing.remarks)
    if baselines and presets:
        found |= {title: [baselines.predict(preset)] for title, preset in presets.items()}
        remarks.append(f"Presets: {baselines.method}.")
    name = f"natlog {engine.model.name}"
    runs = {name + " (baseline)" * (name in found): [own.predictions]} | {o.title: found[o.title] for o in opponents}
    right = {title: np.mean([one.choices == gold.truth for one in each], axis=0) for title, each in runs.items()}
    kinds = ["natlog", *(opponent.kind for opponent in opponents)]
    return Comparison(
        gold=gold,
        engine=engine,
        systems=[_system(*item, kind, gold, own.predictions) for item, kind in zip(runs.items(), kinds, strict=True)],
        proofs=proofs(gold, own, np.arange(len(gold.pairs))),
        slices={
            by_what: {
                value: SliceRow(len(members), {title: float(each[members].mean()) for title, each in right.items()})
                for value, members in groups.items()
            }
            for by_what, groups in slicing.groups(own.phenomena).items()
        },
        disagreements=find_disagreements(gold, own, runs),
        published=published(gold),
        audit=auditing.audit(gold, training, baselines) if audit else None,
        remarks=remarks,
    )


@dataclass(frozen=True)
class _Contest:
    """Gets each kind of opponent's answers, in the gold labels' scheme."""

    gold: Gold
    order: Sequence[str] | None
    n_jobs: int
    track: Track

    def answers(self, opponent: Opponent, source: Any) -> Predictions:
        gold = self.gold
        match opponent.kind:
            case "predictions":
                return read_predictions(source, gold, self.order)
            case "natlog":
                return run(as_engine(source), gold, n_jobs=self.n_jobs, track=self.track).predictions
            case "neural":
                network = NeuralModel(source, label_order=self.order)
                predictions.check_schemes(network.scheme, gold.scheme)
                found = network.predict(gold.pairs, lambda done: self.track(done, opponent.title, len(gold.pairs)))
                return found.in_scheme(gold.scheme)
            case "callable":
                start = time.process_time()
                answers = self._call(source, opponent.title)
                seconds = time.process_time() - start
                return replace(from_answers(answers, gold, self.order), cpu_seconds=seconds)
        if isinstance(source, Predictions):
            return source.in_scheme(gold.scheme)
        return from_answers(gold.select(list(source)), gold, self.order)

    def baselines(
        self, engine: Engine, training: Gold | None, presets: list[str], audit: bool, seed: int
    ) -> "Baselines | None":
        if not presets and not audit:
            return None
        from natlog.evaluation.baselines import Baselines, can_cross_validate

        if not (presets or training or can_cross_validate(self.gold)):
            return None
        needed = list(dict.fromkeys(presets + [*auditing.SHORTCUTS, auditing.CURVE_PRESET] * audit))
        return Baselines(needed, self.gold, training, engine.analyser, seed=seed, n_jobs=self.n_jobs, track=self.track)

    def _call(self, function: Callable[..., Any], title: str) -> list[Any]:
        texts = [(pair.premise_text, pair.hypothesis) for pair in self.gold.pairs]
        if _takes_two(function):
            return [function(*each) for each in self.track(texts, title, len(texts))]
        return list(function(texts))


def _takes_two(function: Callable[..., Any]) -> bool:
    """Whether it needs a premise and a hypothesis, rather than a list of pairs and perhaps options."""
    parameters = inspect.signature(function).parameters.values()
    needed = [each for each in parameters if each.default is each.empty and each.kind < each.VAR_POSITIONAL]
    return len(needed) != 1


def _system(name: str, runs: list[Predictions], kind: str, gold: Gold, own: Predictions) -> System:
    scores = [score(gold.truth, each) for each in runs]
    right = [each.choices == gold.truth for each in runs]
    accuracies, seconds = [each.accuracy for each in scores], runs[0].cpu_seconds
    return System(
        name=name,
        kind=kind,
        accuracy=fmean(accuracies),
        interval=bootstrap_interval(np.mean(right, axis=0)),
        spread=stdev(accuracies) if len(runs) > 1 else None,
        pairs_per_cpu_second=len(gold.pairs) / seconds if seconds else None,
        truncated=runs[0].truncated,
        gap=None if runs[0] is own else paired_gap(own.choices == gold.truth, right),
        runs=scores,
    )


def _gap_cells(gap: Gap) -> tuple[str, ...]:
    chances = ("<0.001" if p < 0.001 else f"{p:.3f}" for p in (gap.bootstrap_p, gap.mcnemar_p))
    counts = f"{gap.only_other_right:,}", f"{gap.only_baseline_right:,}"
    return f"{100 * gap.difference:+.1f}", span(gap.interval), *chances, *counts
