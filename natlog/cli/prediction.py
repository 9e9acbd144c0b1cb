"""The work of `natlog predict`: rows through the engine, and out to a file, a pipe or a terminal."""

from __future__ import annotations

import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from natlog.cli.terminal import console, note, progress
from natlog.corpora.journal import Journal
from natlog.corpora.records import cell_text
from natlog.corpora.writers import Format, table_columns, write_file, write_text
from natlog.errors import InputError
from natlog.pairs import Pair
from natlog.texts import printable

if TYPE_CHECKING:
    from natlog.engine import Engine
    from natlog.verdict import Verdict

T = TypeVar("T")

_MOST_WAITING = 5_000  # bad rows held back while the engine fills a batch
_SHOWN_ERRORS = 5
_PAGE = 64  # rows of a table on the terminal


def choose_format(name: str | None, output: Path | None) -> Format | None:
    """The format to write, or None for a table to be read on a terminal."""
    if name == "table":
        if output:
            raise InputError("The format table is for the screen; leave out --output, or choose csv or xlsx.")
        return None
    if name is None:
        return Format.of(output) if output else None if sys.stdout.isatty() else Format.JSONL
    if name not in tuple(Format):
        raise InputError(f"Cannot write the format {name!r} here; choose from {', '.join(Format)}.")
    if output is None and (name == Format.XLSX or (sys.stdout.isatty() and name in (Format.CSV, Format.TSV))):
        raise InputError(f"The format {name} needs a file; name one with --output.")
    return Format(name)


def judge(run: Callable[[Iterator[Pair]], Iterator[T]], pairs: Iterator[Pair]) -> Iterator[tuple[Pair, T | None]]:
    """Each pair with its result, or with None if it has an error."""
    waiting: deque[Pair] = deque()
    bad = 0

    def usable(first: Pair) -> Iterator[Pair]:
        nonlocal bad
        for pair in chain([first], pairs):
            waiting.append(pair)
            bad += bool(pair.error)
            if not pair.error:
                yield pair
            elif bad >= _MOST_WAITING:
                return

    for first in pairs:
        for result in run(usable(first)):
            while (pair := waiting.popleft()).error:
                bad -= 1
                yield pair, None
            yield pair, result
        yield from ((pair, None) for pair in waiting)
        waiting.clear()
        bad = 0


class Prediction:
    """One run, which counts what it writes."""

    def __init__(self, engine: Engine, *, explain: bool, keep_columns: bool, n_jobs: int) -> None:
        self.bad = 0
        self._engine, self._explain, self._keep, self._n_jobs = engine, explain, keep_columns, n_jobs
        self._labels: Counter[str] = Counter()
        self._proved = 0
        self._errors: list[str] = []
        self._blank = dict.fromkeys(["label", "probabilities", "decided_by", "relation"])
        if explain:
            self._blank |= dict.fromkeys(["proof", "evidence", "blocker", "phenomena"])
        self._own = {"id", *self._blank, "error", "line", *(f"p_{label}" for label in engine.scheme.labels)}

    def to_file(
        self, pairs: Iterator[Pair], path: Path, form: Format, *, resume: bool, settings: Mapping[str, object]
    ) -> None:
        settings = {**settings, **self._engine.versions, "explain": self._explain, "keep": self._keep}
        with Journal(path, settings) as journal:
            if resume:
                journal.resume(pairs)
                note(f"Going on after row {journal.count:,}." if journal.count else "No broken run; starting anew.")
                for row in journal.rows():
                    self._count(row)
            else:
                journal.start()
            for pair, row in progress(self._rows(pairs, journal.count), "Judging"):
                journal.add(pair, row)
            write_file(journal.rows, path, form)

    def to_stream(self, pairs: Iterator[Pair], device: Path | None, form: Format | None) -> None:
        if form is None:
            return self._show(pairs)
        rows: Iterator[dict[str, Any]] = (row for _, row in self._rows(pairs))
        if form is Format.XLSX:
            raise InputError(f"{device} is no regular file, which a workbook needs; choose another output.")
        rows = rows if sys.stdout.isatty() else progress(rows, "Judging")
        columns: list[str] = []
        if form in (Format.CSV, Format.TSV):
            first = next(rows)
            shares = dict.fromkeys(self._engine.scheme.labels)
            columns = table_columns({**first, "probabilities": shares, "error": None, "line": None})
            rows = chain([first], (_within(row, set(columns)) for row in rows))
        with device.open("w", encoding="utf-8", newline="") if device else nullcontext(sys.stdout) as file:
            write_text(rows, file, form, columns)

    def summary(self, source: str) -> Iterator[str]:
        yield from self._errors
        counts = ", ".join(f"{self._labels[label]:,} {label}" for label in self._engine.scheme.labels)
        total = self._labels.total() + self.bad
        bad = f"; {self.bad:,} with an error" * bool(self.bad)
        yield f"{source}: {total:,} row{'s' * (total != 1)} ({counts}; {self._proved:,} by proof{bad})"

    def _rows(self, pairs: Iterator[Pair], done: int = 0) -> Iterator[tuple[Pair, dict[str, Any]]]:
        run = partial(self._engine.report_many, n_jobs=self._n_jobs, explain=self._explain)
        for number, (pair, report) in enumerate(judge(run, pairs), start=done + 1):
            yield pair, self._row(number, pair, report)

    def _row(self, number: int, pair: Pair, report: dict[str, Any] | None) -> dict[str, Any]:
        row = {"id": pair.id or str(number), **(report or self._blank)}
        if self._keep:
            row |= self._kept(pair)
        if pair.error:
            row |= {"error": pair.error, "line": pair.line}
        self._count(row)
        return row

    def _kept(self, pair: Pair) -> dict[str, object]:
        """The input's columns. One whose name the output needs, such as "label", becomes "input_label"."""
        kept = {}
        for name, value in pair.columns.items():
            if name == "id" and cell_text(value) == pair.id:
                continue
            if name in self._own:
                while name in self._own or name in pair.columns:
                    name = f"input_{name}"
            kept[name] = None if isinstance(value, float) and value - value != 0 else value  # JSON has no NaN
        return kept

    def _count(self, row: Mapping[str, Any]) -> None:
        if row["label"]:
            self._labels[row["label"]] += 1
            self._proved += row["decided_by"] == "proof"
            return
        self.bad += 1
        if self.bad <= _SHOWN_ERRORS:
            self._errors.append(f"Line {row['line']}: {row['error']}")

    def _show(self, pairs: Iterator[Pair]) -> None:
        from rich.table import Column, Table

        judged = enumerate(judge(partial(self._engine.infer_many, n_jobs=self._n_jobs), pairs), start=1)
        rows = (
            (pair, each, self._row(number, pair, each.to_dict() if each else None)) for number, (pair, each) in judged
        )
        screen, top = console(), True
        while page := list(islice(rows, 1 if self._explain else _PAGE)):
            texts = (Column(name, ratio=1, overflow="fold") for name in ("Premise", "Hypothesis"))
            if top:  # later pages keep these widths
                id_width = min(max(4, *(len(row["id"]) for _, _, row in page)), 12)
                label_width = max(map(len, self._engine.scheme.labels))
            columns = Column("Id", width=id_width, overflow="fold"), *texts, Column("Label", width=label_width)
            last = Column("P", width=4, justify="right"), Column("By", width=10)
            table = Table(*columns, *last, box=None, expand=True, pad_edge=False, show_header=top or self._explain)
            for pair, verdict, row in page:
                table.add_row(*map(printable, _cells(pair, verdict, row["id"])), style="red" if pair.error else None)
            screen.print(table)
            if self._explain:
                screen.print(page[0][1] or "", "")
            top = False


def _cells(pair: Pair, verdict: Verdict | None, shown_id: str) -> Iterable[str]:
    if verdict is None:
        return shown_id, f"Line {pair.line}: {pair.error}", "", "error"
    share = f"{verdict.probabilities[verdict.label]:.0%}"
    return shown_id, pair.premise_text, pair.hypothesis, verdict.label, share, verdict.decided_by


def _within(row: dict[str, Any], columns: set[str]) -> dict[str, Any]:
    if late := row.keys() - columns - {"probabilities"}:
        raise InputError(f"Row {row['id']} has a column that the first lacks ({min(late)!r}); write to a file with -o.")
    return row
