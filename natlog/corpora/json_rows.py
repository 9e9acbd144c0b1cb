"""JSON Lines and JSON arrays, one row at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from natlog.corpora.records import MAX_DEPTH, MAX_ROW, TOO_DEEP, TOO_LARGE, Record
from natlog.corpora.streams import split_lines
from natlog.errors import InputError

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?+'
_MARK = re.compile(rf"{_STRING}|[\[\]{{}},]")
_GAP = re.compile(r"[\s,]*+")
_ARRAY = re.compile(r"\s*\[\s*[\[\]{]|\s*\[[ \t]*[\r\n]|\s*\[\s*(null|-?\d+)\s*,\s*[\[{]")
_WRAPPED = re.compile(
    rf'\s*\{{(?:\s*{_STRING}\s*:\s*(?:{_STRING}|[\w.+-]+)\s*,)*?\s*"(?:data|rows|pairs|examples)"\s*:\s*\[(?=\s*\{{)'
)
_SEVERAL_PREMISES = re.compile(rf'\s*\[ *\[(?: *+{_STRING} *+,?+)++\] *, *"')  # the first of many lines, not an array
_PREAMBLE = re.compile(r"\A(?:\s*(?:#|//|```)[^\r\n]*)+")  # comments, or the fence of a code block
_INDENTED = re.compile(r'\s*\{[ \t]*\r?\n\s*"')


def looks_like_json(start: str) -> bool:
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{"])', start) or re.search(r'^\{".*\}\s*$', start[:5000], re.M))


def json_records(blocks: Iterator[str], *, pairs: bool = True) -> Iterator[Record]:
    """Objects or lists: one on each line, in an array (perhaps under "data"), or one after the other.

    Unless the rows are `pairs`, any other value than an object is the field "value".
    """
    start = next(blocks, "")
    start = _PREAMBLE.sub(lambda found: "\n" * found[0].count("\n"), start)
    blocks = chain([start], blocks)
    if wrapped := _WRAPPED.match(start):
        values = _values(blocks, wrapped.end(), closed=True)
    elif _ARRAY.match(start) and not _SEVERAL_PREMISES.match(start):
        values = _values(blocks, start.index("[") + 1, closed=True)
    elif _INDENTED.match(start):
        values = _values(blocks, 0, closed=False)
    else:
        values = ((number, line) for number, line in enumerate(split_lines(blocks), start=1) if _is_row(line))
    for number, text in values:
        record = _record(number, text, pairs)
        yield from _by_row(record) if pairs else [record]


def as_record(number: int, value: object) -> Record:
    """A dict as it is. A list is a premise, a hypothesis and perhaps a label."""
    if isinstance(value, dict):
        return Record(number, value)
    if isinstance(value, list | tuple) and len(value) in (2, 3):
        return Record(number, dict(zip(("premise", "hypothesis", "label"), value, strict=False)))
    return Record(number, {}, "The row is neither a pair of texts nor an object with named fields; make it one.")


def _by_row(record: Record) -> Iterator[Record]:
    """An object of whole columns, which pandas writes by default, holds many rows."""
    columns: Any = record.fields.values()
    if len(columns) < 2 or not all(isinstance(column, dict | list) for column in columns):
        yield record
        return
    cells = [column if isinstance(column, dict) else dict(enumerate(column)) for column in columns]
    for key in dict.fromkeys(key for column in cells for key in column):
        yield Record(record.line, {name: column.get(key) for name, column in zip(record.fields, cells, strict=True)})


def _is_row(line: str) -> bool:
    return line.startswith("{") or bool(_PREAMBLE.sub("", line).strip())


def _record(number: int, text: str, pairs: bool) -> Record:
    if len(text) > MAX_ROW:
        return Record(number, {}, TOO_LARGE)
    if text.count("[") + text.count("{") > MAX_DEPTH and _too_deep(text):
        return Record(number, {}, TOO_DEEP)
    try:
        value = _DECODER.decode(text.strip().lstrip("\ufeff").removesuffix(","))
    except json.JSONDecodeError as error:
        return Record(number, {}, f"The row is not valid JSON ({error.msg}: column {error.colno}); correct it.")
    except ValueError:
        return Record(number, {}, "The row has a number with too many digits; make it a string.")
    return as_record(number, value if pairs or isinstance(value, dict) else {"value": value})


_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def _too_deep(text: str) -> bool:
    depth = 0
    for mark in _MARK.finditer(text):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth > MAX_DEPTH:
            return True
    return False


def _values(blocks: Iterable[str], at: int, *, closed: bool) -> Iterator[tuple[int, str]]:
    """Each value's line and text, from offset `at` up to the bracket that ends the array, if it is `closed`."""
    blocks = iter(blocks)
    text, line, counted, more = "", 1, 0, True
    while True:
        if more and len(text) - at <= MAX_ROW:
            ahead, size = [text[counted:]], 0
            while more and size <= 2 * MAX_ROW:
                ahead.append(next(blocks, ""))
                more, size = bool(ahead[-1]), size + len(ahead[-1])
            text, at, counted = "".join(ahead), at - counted, 0
        at = _GAP.match(text, at).end()  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, at), at
        if at == len(text):
            if more:
                continue
            if closed:
                raise InputError(f"The JSON array is cut short on line {line}; get the whole file.")
            return
        if closed and text[at] == "]":
            if not re.match(r"\s*[\[{]", text[at + 1 :]):
                return
            raise InputError(f"More rows follow the end of the JSON array on line {line}; put all in one array.")
        end = _value_end(text, at, line)
        yield line, text[at:end]
        at = end


def _value_end(text: str, start: int, line: int) -> int:
    depth = 0
    for found in _MARK.finditer(text, start, start + MAX_ROW):
        mark = found[0]
        if depth == 0 and mark in ",]" and found.start() > start:
            return found.start()
        depth += (mark in "[{") - (mark in "]}")
        if depth > MAX_DEPTH:
            raise InputError(f"Line {line}: {TOO_DEEP}")
        if depth <= 0 and mark in "]}":
            return found.end()
    cause = TOO_LARGE if len(text) - start > MAX_ROW else "The JSON value is never closed; get the whole file."
    raise InputError(f"Line {line}: {cause}")
