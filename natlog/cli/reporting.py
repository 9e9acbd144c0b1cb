"""What `evaluate` and `compare` share: reading gold labels and writing reports."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from typer import Exit

from natlog.cli.terminal import Status, console, note
from natlog.corpora import read_pairs
from natlog.corpora.catalogue import locate
from natlog.errors import InputError
from natlog.evaluation.gold import Gold, load_gold
from natlog.evaluation.tables import Report
from natlog.files import StrPath, check_output, write_text
from natlog.reports import FORMATS, format_of, render

_SHOWN_ERRORS = 5


def read_gold(file: str, **options: Any) -> Gold:
    source = read_pairs(file, **options)
    gold = load_gold(source)
    note(source.describe() + " (--labels sets the scheme)" * (options["labels"] is None))
    return gold


class Outputs:
    """Where a report goes. A wrong place is refused before the work begins."""

    def __init__(
        self,
        json: bool,
        form: str | None,
        files: Sequence[Path] | None,
        html: Path | None,
        *,
        inputs: Iterable[StrPath | None],
    ) -> None:
        self._form = "json" if json else form or "table"
        if self._form not in FORMATS:
            raise InputError(f"There is no format {form!r}; choose from {', '.join(FORMATS)}.")
        self._files = {path: format_of(path) for path in files or ()} | ({html: "html"} if html else {})
        paths = [locate(path) for path in inputs if path]
        for path in self._files:
            check_output(path, paths)

    def write(self, report: Report) -> None:
        for path, form in self._files.items():
            write_text(path, render(report, form))
            note(f"Wrote {path}.")
        if self._form == "table":
            console().print(report)
        else:
            print(render(report, self._form), end="")


def finish(sets: Iterable[Gold]) -> None:
    """Lists the bad rows, and ends with the status that says there were some."""
    spoilt = [gold for gold in sets if gold.bad_rows]
    for gold in spoilt:
        for row in gold.bad_rows[:_SHOWN_ERRORS]:
            note(f"{gold.name}, line {row.line}: {row.error}")
        note(f"{gold.name}: {len(gold.bad_rows):,} of {len(gold.rows):,} rows have an error and were left out.")
    if spoilt:
        raise Exit(Status.BAD_ROWS)
