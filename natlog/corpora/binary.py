"""Excel workbooks and Parquet files."""

import json
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import IO, Any

from natlog.corpora.records import HEAD, MAX_ROW, TOO_LARGE, Notes, Record, Row
from natlog.corpora.tables import Shape
from natlog.errors import InputError, ResourceError

MAX_WORKBOOK = 1 << 30  # bytes, unzipped
_BATCH = 1_024  # rows


def workbook_rows(file: IO[bytes], shape: Shape, sheet: str | None, notes: Notes) -> Iterator[Row]:
    """The rows of the named sheet, or else of the first that has a header, or else of the first."""
    import openpyxl
    from openpyxl.utils.exceptions import InvalidFileException

    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
                raise InputError("The workbook unzips to more than 1 GiB, which is the limit; save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(workbook):
            yield from _rows(_choose(workbook.worksheets, shape, sheet, notes))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, InvalidFileException, LookupError, ValueError, SyntaxError) as error:
        raise InputError("This is no xlsx workbook, or a damaged one; unzip it or save it again.") from error


def _choose(sheets: list[Any], shape: Shape, wanted: str | None, notes: Notes) -> Any:
    titles = ", ".join(repr(sheet.title) for sheet in sheets)
    if wanted is not None:
        for sheet in sheets:
            if sheet.title.casefold() == wanted.casefold():
                return sheet
        raise InputError(f"There is no sheet {wanted!r}; give --sheet one of {titles}.")
    found = [sheet for sheet in sheets if any(shape.is_header(row.cells) for row in islice(_rows(sheet), HEAD))]
    if len(found) > 1:
        raise InputError(f"Several sheets hold pairs; choose one of {titles} with --sheet.")
    sheet = (found or sheets)[0]
    if len(sheets) > 1:
        notes.remarks["sheet"] = f"sheet {sheet.title!r}"
    return sheet


def _rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs state too small a range, which would drop rows
    for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        if sum(len(cell) for cell in cells if isinstance(cell, str)) > MAX_ROW:
            yield Row(number, [], TOO_LARGE)
        else:  # Excel leaves out the empty cells at the end of a row
            yield Row(number, [unescape(cell) if isinstance(cell, str) else cell for cell in cells])


def parquet_records(file: IO[bytes], notes: Notes) -> Iterator[Record]:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise ResourceError("Reading Parquet needs pyarrow; run `pip install pyarrow`.") from None
    try:
        table = parquet.ParquetFile(file, pre_buffer=False, buffer_size=1 << 20)
        notes.label_names = _class_labels(table.schema_arrow.metadata or {})
        rows = (row for batch in table.iter_batches(_BATCH, use_threads=False) for row in batch.to_pylist())
        for number, row in enumerate(rows, start=1):
            yield Record(number, row)
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError("The Parquet file is damaged or cut short; get it again.") from error


def _class_labels(metadata: dict[bytes, bytes]) -> dict[str, tuple[str, ...]]:
    """The names that Hugging Face's `datasets` stores beside its integer labels."""
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        return {column: tuple(feature["names"]) for column, feature in features.items() if "names" in feature}
    except (LookupError, ValueError, TypeError):
        return {}
