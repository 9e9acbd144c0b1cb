"""Files that hold one sentence or passage to a line, or to a row."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from natlog.applications.blocks import unmarked
from natlog.applications.reading import read_document
from natlog.corpora.columns import find_column
from natlog.corpora.records import FENCE, cell_text
from natlog.corpora.sources import FileSource
from natlog.corpora.tables import Shape
from natlog.errors import InputError
from natlog.files import StrPath

_TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".parquet")
_USUAL_COLUMNS = ("text", "sentence", "passage", "claim", "review", "answer", "comment")


class Entry(NamedTuple):
    line: int
    text: str


def is_table(path: StrPath) -> bool:
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix in _TABLES


def read_entries(
    path: StrPath, *, column: str | None = None, paragraphs: bool = False, encoding: str | None = None
) -> list[Entry]:
    """A table's column, or a text's lines or paragraphs. Blank ones and the markers of a list are left out."""
    if column or is_table(path):
        entries = _column(path, column, encoding)
    else:
        entries = []
        for number, line in enumerate(lines := read_document(path, encoding=encoding).text.split("\n"), start=1):
            text = "" if FENCE.fullmatch(line.strip()) else unmarked(line.strip(" \t\u00a0\u200b\ufeff"))
            if paragraphs and text and entries and lines[number - 2].strip():
                entries[-1] = Entry(entries[-1].line, f"{entries[-1].text}\n{line.strip()}")
            elif text.strip():
                entries.append(Entry(number, text))
    if not entries:
        raise InputError(
            f"{'standard input' if path == '-' else path}: There is no text; check that it was saved whole."
        )
    return entries


def _column(path: StrPath, column: str | None, encoding: str | None) -> list[Entry]:
    def chosen(names: list[str]) -> str | None:
        wanted = [column] if column else _USUAL_COLUMNS
        return next((found for name in wanted if (found := find_column(name, names))), None)

    def is_header(names: Sequence[str]) -> bool:
        name = chosen([*names])
        return name is not None and (not (column or "").isdecimal() or (name.isidentifier() and name.islower()))

    source = FileSource(path, Shape(recognise=is_header), encoding=encoding)
    entries = []
    try:
        for record in source.records():
            names = list(record.fields)
            if record.error:
                raise InputError(f"Line {record.line}: {record.error}")
            if (name := chosen(names) or (names[0] if len(names) == 1 and not column else None)) is None:
                usual = f"column {column!r}" if column else f"column named {', '.join(_USUAL_COLUMNS[:4])} or the like"
                raise InputError(f"Line {record.line} has no {usual}; name the texts' column with --column.")
            cell = record.fields[name]
            texts = map(cell_text, cell if isinstance(cell, list) else [cell])
            entries += [Entry(record.line, text) for text in texts if text]
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from error
    return entries
