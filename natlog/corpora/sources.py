"""Where records come from: a file in any format, two line-aligned files, or Python objects."""

import dataclasses
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from natlog.corpora.binary import parquet_records, workbook_rows
from natlog.corpora.delimited import delimited_rows
from natlog.corpora.json_rows import as_record, json_records, looks_like_json
from natlog.corpora.records import MAX_ROW, TOO_LARGE, Notes, Record
from natlog.corpora.streams import STDIN, check_encoding, decode, open_bytes, split_lines
from natlog.corpora.tables import Shape, table_records
from natlog.corpora.writers import unguard_formula
from natlog.corpora.xml_rows import declared_encoding, xml_records
from natlog.errors import InputError
from natlog.files import StrPath, is_stream
from natlog.pairs import Pair

_USUAL_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx or CSV",
    b"%PDF-": "a PDF file; save its table as CSV",
    b"BZh91AY": "a bzip2 file; unpack it",
    b"\xfd7zXZ": "an xz file; unpack it",
    b"\x28\xb5\x2f\xfd": "a Zstandard file; unpack it",
    b"ARROW1": "an Arrow file; save it as Parquet",
}


class Source(Protocol):
    name: str
    notes: Notes

    def records(self) -> Iterator[Record | Pair]: ...

    def keep(self) -> None:
        """Makes it possible to go through the records more than once."""


class FileSource:
    """One file, or "-" for standard input. Its first bytes show its format."""

    def __init__(self, path: StrPath, shape: Shape, *, encoding: str | None = None, sheet: str | None = None) -> None:
        if encoding:
            check_encoding(encoding)
        self.path = os.fspath(path)
        self.name = "standard input" if self.path == STDIN else self.path
        self.notes = Notes()
        self._suffix = Path(self.path.lower().removesuffix(".gz")).suffix
        self._shape, self._encoding, self._sheet = shape, encoding, sheet

    def keep(self) -> None:
        if self.path == STDIN or is_stream(Path(self.path)):
            with open_bytes(self.path) as stream, tempfile.NamedTemporaryFile(prefix="natlog-", delete=False) as copy:
                weakref.finalize(self, Path(copy.name).unlink, missing_ok=True)
                shutil.copyfileobj(stream, copy)
            self.path = copy.name

    def records(self) -> Iterator[Record]:
        with open_bytes(self.path) as stream, ExitStack() as stack:
            start = stream.peek(200)
            for magic, what in _NOT_READ.items():
                if start.startswith(magic):
                    raise InputError(f"This is {what}.")
            if not start.startswith((b"PK\x03\x04", b"PAR1\x15")):
                yield from self._text_records(decode(stream, self._encoding or _declared(start), self.notes))
                return
            file: Any = stream
            if not stream.seekable() or stream.mode != "rb" or self.path.lower().endswith(".gz"):
                file = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(stream, file)
            if start.startswith(b"PAR1"):
                yield from parquet_records(file, self.notes)
            else:
                rows = workbook_rows(file, self._shape, self._sheet, self.notes)
                yield from table_records(rows, self._shape, self.notes)

    def lines(self) -> Iterator[str]:
        with open_bytes(self.path) as stream:
            yield from split_lines(decode(stream, self._encoding, self.notes))

    def _text_records(self, blocks: Iterator[str]) -> Iterator[Record]:
        start = next(blocks, "")
        blocks = chain([start], blocks)
        usual = _USUAL_SEPARATORS.get(self._suffix, "")
        opening = start.lstrip()
        if opening.startswith(("<?xml", "<!")) or (opening.startswith("<") and not usual):
            return xml_records(blocks)
        pairs = self._shape.recognise is None
        if (
            self._suffix in (".json", ".jsonl", ".ndjson")
            or looks_like_json(start)
            or (not pairs and opening[:1] == "[")
        ):
            return json_records(blocks, pairs=pairs)
        rows = delimited_rows(split_lines(blocks), self._shape, usual=usual)
        return map(_unguarded, table_records(rows, self._shape, self.notes))


def _unguarded(record: Record) -> Record:
    """Only in natlog's own output is an apostrophe before a formula known not to be part of the text."""
    if "decided_by" not in record.fields:
        return record
    return record._replace(fields={name: unguard_formula(str(cell)) for name, cell in record.fields.items()})


def _declared(start: bytes) -> str | None:
    if encoding := declared_encoding(start):
        check_encoding(encoding)
    return encoding


class AlignedSource:
    """Two text files in which line n of one goes with line n of the other."""

    def __init__(self, premises: StrPath, hypotheses: StrPath, *, encoding: str | None = None) -> None:
        if premises == hypotheses == STDIN:
            raise InputError("Only one of the premises and the hypotheses can come from standard input.")
        self._files = [FileSource(path, Shape(), encoding=encoding) for path in (premises, hypotheses)]
        self.name = " and ".join(file.name for file in self._files)
        self.notes = Notes()

    def keep(self) -> None:
        for file in self._files:
            file.keep()

    def records(self) -> Iterator[Record]:
        """Lengths are compared first, since one lost line would spoil every pair after it."""
        self.keep()
        first, second = (self._length(file) for file in self._files)
        if first != second:
            raise InputError(
                f"The files have {first:,} and {second:,} lines; --premises and --hypotheses need one line for each"
                " pair, so add the missing lines or join texts that are broken over lines."
            )
        for number, texts in enumerate(zip(*(file.lines() for file in self._files), strict=False), start=1):
            if any(len(text) > MAX_ROW for text in texts):
                yield Record(number, {"id": number}, TOO_LARGE)
            elif any(map(str.strip, texts)):
                yield Record(number, {"id": number, "premise": texts[0], "hypothesis": texts[1]})

    def _length(self, file: FileSource) -> int:
        """Blank lines at the end do not count, unless the other file needs them."""
        try:
            return max((number for number, line in enumerate(file.lines(), start=1) if line.strip()), default=0)
        except InputError as error:
            raise InputError(f"In {file.name}: {error}") from error


class ObjectSource:
    """Tuples, dicts, `Pair`s, or the rows of a pandas, Polars or Hugging Face table."""

    name = ""

    def __init__(self, rows: Iterable[object]) -> None:
        if isinstance(rows, str | bytes | os.PathLike) or not isinstance(rows, Iterable):
            raise InputError("Give a list of pairs, as in [(premise, hypothesis)]; for a file, use read_pairs(path).")
        self._rows: Any = rows
        features = getattr(rows, "features", None)
        named = features.items() if isinstance(features, Mapping) else ()
        self.notes = Notes(label_names={name: tuple(kind.names) for name, kind in named if hasattr(kind, "names")})

    def keep(self) -> None:
        if isinstance(self._rows, Iterator):
            self._rows = list(self._rows)

    def records(self) -> Iterator[Record | Pair]:
        for number, row in enumerate(self._each(), start=1):
            if isinstance(row, Pair):
                yield row if row.line is not None else dataclasses.replace(row, line=number)
            else:
                yield as_record(number, _plain_row(row))

    def _each(self) -> Iterable[object]:
        rows = self._rows
        if hasattr(rows, "itertuples"):
            values = rows.itertuples(index=False, name=None)
            if list(rows.columns) == list(range(rows.shape[1])):
                return values  # type: ignore[no-any-return]
            return (dict(zip(rows.columns, row, strict=True)) for row in values)
        if hasattr(rows, "iter_rows"):
            return rows.iter_rows(named=True)  # type: ignore[no-any-return]
        if isinstance(rows, Mapping):  # columns, as in a batch of a Hugging Face data set
            if any(isinstance(column, str) for column in rows.values()) or len(set(map(len, rows.values()))) > 1:
                raise InputError("Give a list of rows, or a dict of lists of equal length.")
            return (dict(zip(rows, row, strict=True)) for row in zip(*rows.values(), strict=True))
        return rows  # type: ignore[no-any-return]


def _plain_row(row: Any) -> object:
    if type(row) in (tuple, list):
        return row
    if hasattr(row, "_asdict") and not isinstance(row, Mapping):
        return row._asdict() if len(row) > 2 else tuple(row)
    if hasattr(row, "keys"):
        return {str(name): row[name] for name in row.keys()}  # noqa: SIM118 (a pandas row iterates over its values)
    return row.tolist() if hasattr(row, "tolist") else row
