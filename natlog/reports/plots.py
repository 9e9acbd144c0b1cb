"""The geometry of a report's plots. The page's template draws them as SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from natlog.evaluation.comparison import Comparison
from natlog.evaluation.evaluation import Evaluation, Evaluations
from natlog.evaluation.metrics import Calibration
from natlog.evaluation.tables import Report

_MOST_ROWS = 30
_SHARE_TICKS = [(step / 5, str(20 * step)) for step in range(6)]


class Dot(NamedTuple):
    """A share, with its interval if it has one. `series` picks its colour and shape; -1 is a reference."""

    series: int
    name: str
    value: float
    interval: tuple[float, float] | None = None


class DotPlot(NamedTuple):
    """One row of dots for each name, on a scale from 0 to 100%."""

    title: str
    rows: Sequence[tuple[str, Sequence[Dot]]]
    legend: Sequence[str] = ()
    kind: str = "dots"


class LinePlot(NamedTuple):
    """Coordinates run from 0 to 1."""

    title: str
    x_title: str
    x_ticks: Sequence[tuple[float, str]]
    lines: Sequence[Sequence[tuple[float, float, str]]]
    legend: Sequence[str] = ()
    diagonal: bool = False
    kind: str = "lines"


def plots(report: Report) -> Iterator[DotPlot | LinePlot]:
    if isinstance(report, Comparison):
        yield from _of_comparison(report)
    elif isinstance(report, Evaluation):
        own = Dot(0, report.model, report.accuracy, report.scores.interval)
        yield _accuracies([own, Dot(-1, "majority", report.majority.accuracy)])
        for name, slices in report.slices.items():
            rows = [(value, [Dot(0, value, each.accuracy, each.interval)]) for value, each in slices.items()]
            if len(rows) <= _MOST_ROWS:
                yield DotPlot(f"Accuracy by {name}, %", rows)
        if report.scores.calibration:
            yield _reliability({report.model: report.scores.calibration})
    elif isinstance(report, Evaluations):
        yield _accuracies([Dot(0, part.gold.name, part.accuracy, part.scores.interval) for part in report.parts])


def _of_comparison(report: Comparison) -> Iterator[DotPlot | LinePlot]:
    dots = [Dot(at, system.name, system.accuracy, system.interval) for at, system in enumerate(report.systems)]
    baselines = report.audit.baselines if report.audit else {}
    yield _accuracies(dots + [Dot(-1, f"{name} (audit)", accuracy) for name, accuracy in baselines.items()])
    for name, slices in report.slices.items():
        rows = [
            (value, [Dot(at, *each) for at, each in enumerate(row.accuracy.items())]) for value, row in slices.items()
        ]
        if len(rows) <= _MOST_ROWS:
            yield DotPlot(f"Accuracy by {name}, %", rows, [system.name for system in report.systems])
    yield _reliability({system.name: system.runs[0].calibration for system in report.systems})
    if report.audit and len(curve := report.audit.learning_curve) > 1:
        low, high = math.log(curve[0].training_pairs), math.log(curve[-1].training_pairs)
        points = [((math.log(size) - low) / (high - low), accuracy, f"{size:,}") for size, accuracy in curve]
        ticks = [(x, text) for x, _, text in points]
        yield LinePlot("Learning curve of the lexicalized preset", "training pairs", ticks, [points])


def _accuracies(dots: Sequence[Dot]) -> DotPlot:
    return DotPlot("Accuracy, %, with 95% intervals", [(dot.name, [dot]) for dot in dots])


def _reliability(systems: Mapping[str, Calibration | None]) -> LinePlot:
    lines = []
    for found in systems.values():
        bins = found.bins if found else []
        least = sum(each.pairs for each in bins) / 100  # a bin with fewer pairs is noise
        lines.append([(one.confidence, one.accuracy, f"{one.pairs:,} pairs") for one in bins if one.pairs >= least])
    legend = [name if found else "" for name, found in systems.items()]
    return LinePlot("Calibration", "probability of the chosen label, %", _SHARE_TICKS, lines, legend, diagonal=True)
