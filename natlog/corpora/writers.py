"""Rows as JSON Lines, JSON, CSV, TSV or xlsx. Text stays text in a spreadsheet."""

import csv
import gzip
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import IO, Any

from natlog.errors import InputError
from natlog.files import StrPath, atomic_path
from natlog.texts import CONTROLS

OutputRow = Mapping[str, Any]

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_RAW_IN_JSON = re.compile(f"(?!\n){CONTROLS.pattern}")
_SHEET_ROWS = 1_048_576
_CELL = 32_767  # characters in a cell of Excel's


class Format(StrEnum):
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"

    @classmethod
    def of(cls, path: StrPath) -> "Format":
        """The format that a file's extension names. It may be followed by .gz."""
        extension = Path(str(path).lower().removesuffix(".gz")).suffix[1:]
        try:
            return cls({"": "jsonl", "ndjson": "jsonl", "txt": "tsv"}.get(extension, extension))
        except ValueError:
            raise InputError(f"Cannot write .{extension} files; end the name in one of .{', .'.join(cls)}.") from None


def to_json(value: object, *, indent: int | None = None) -> str:
    """JSON in which no control character stands unescaped."""
    text = json.dumps(value, ensure_ascii=False, default=str, indent=indent)
    if text.isascii() and "\x7f" not in text:
        return text
    return _RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def guard_formula(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would compute."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def write_file(rows: Callable[[], Iterable[OutputRow]], path: StrPath, form: Format) -> None:
    """Writes the file whole or not at all. A table takes two passes over `rows()`: the first finds its columns."""
    with atomic_path(path) as scratch, ExitStack() as stack:
        file: Any = stack.enter_context(scratch.open("wb"))
        if str(path).lower().endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        if form is Format.XLSX:
            _write_workbook(lambda: (_spilled(_flat(row)) for row in rows()), file)
            return
        columns = _columns(map(_flat, rows())) if form in (Format.CSV, Format.TSV) else ()
        text = stack.enter_context(io.TextIOWrapper(file, "utf-8", "backslashreplace", newline=""))
        write_text(rows(), text, form, columns)


def write_text(rows: Iterable[OutputRow], file: IO[str], form: Format, columns: Sequence[str] = ()) -> None:
    """Writes each row as it comes. CSV and TSV need their `columns`."""
    if form is Format.JSONL:
        for row in rows:
            file.write(f"{to_json(row)}\n")
    elif form is Format.JSON:
        opening = "["
        for row in rows:
            file.write(f"{opening}\n{to_json(row)}")
            opening = ","
        file.write("[]\n" if opening == "[" else "\n]\n")
    else:
        writer = csv.writer(file, delimiter="," if form is Format.CSV else "\t")
        writer.writerow(map(guard_formula, columns))
        for flat in map(_flat, rows):
            cells = map(flat.get, columns)
            writer.writerow(guard_formula(cell) if isinstance(cell, str) else cell for cell in cells)


def table_columns(row: OutputRow) -> list[str]:
    """The columns that a row takes in a table."""
    return list(_flat(row))


def _flat(row: OutputRow) -> dict[str, Any]:
    """Each probability gets a column; other lists and dicts become JSON."""
    flat: dict[str, Any] = {}
    for name, value in row.items():
        if name == "probabilities":
            flat.update((f"p_{label}", share) for label, share in (value or {}).items())
        else:
            flat[name] = to_json(value) if isinstance(value, dict | list | tuple) else value
    return flat


def _columns(rows: Iterable[OutputRow]) -> list[str]:
    """Every column of any row, each after the one that it follows there."""
    columns: list[str] = []
    known: set[str] = set()
    for row in rows:
        if not known.issuperset(row):
            at = 0
            for name in row:
                if name not in known:
                    columns.insert(at, name)
                at = columns.index(name) + 1
            known.update(row)
    return columns or ["id", "label"]


def _spilled(row: dict[str, Any]) -> dict[str, Any]:
    """Text too long for a cell goes on in further columns, since openpyxl would cut it."""
    spilled = {}
    for name, value in row.items():
        for at, part in enumerate(_cell_parts(value) if isinstance(value, str) else [value]):
            spilled[f"{name} ({at + 1})" if at else name] = part
    return spilled


def _cell_parts(text: str) -> Iterator[str]:
    escaped = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(escaped.encode("utf-16-le")) <= 2 * _CELL:
        yield escaped
    else:
        yield from _cell_parts(text[: len(text) // 2])
        yield from _cell_parts(text[len(text) // 2 :])


def _write_workbook(rows: Callable[[], Iterable[OutputRow]], file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if isinstance(value, float) and not math.isfinite(value):
            return None
        if isinstance(value, int) and abs(value) >= 10**15:  # Excel would round it
            value = str(value)
        if not isinstance(value, str) or not value.startswith(("=", "#")):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"  # not a formula or an error
        text.quotePrefix = True
        return text

    def new_sheet() -> Any:
        added = workbook.create_sheet(f"verdicts {len(workbook.worksheets) + 1}".removesuffix(" 1"))
        added.freeze_panes = "A2"
        return added

    columns = _columns(rows())
    header = [next(_cell_parts(name)) for name in columns]
    workbook = Workbook(write_only=True)
    sheet = new_sheet()
    sheet.append(list(map(cell, header)))
    for at, row in enumerate(rows()):
        if at and at % (_SHEET_ROWS - 1) == 0:
            sheet = new_sheet()
            sheet.append(list(map(cell, header)))
        sheet.append([cell(row.get(name)) for name in columns])
    workbook.save(file)
