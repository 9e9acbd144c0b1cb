"""Joins categories from another file to the pairs."""

import os
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from natlog.corpora.columns import Layout, find_layout, plain
from natlog.corpora.records import Record, cell_text
from natlog.corpora.sources import FileSource
from natlog.corpora.tables import Shape
from natlog.errors import InputError
from natlog.evaluation.gold import Gold
from natlog.files import StrPath
from natlog.pairs import Pair
from natlog.phenomena import METALS_CODES

_METALS_COLUMNS = ("CR", "LP", "SS")
_METALS_OTHERS = {"A_com": "several (reasoning)", "B_com": "several (lexical)", "C_com": "several (syntactic)"}


def read_records(path: StrPath, shape: Shape) -> list[Record]:
    """A whole file that holds something other than pairs. One bad row refuses it."""
    try:
        records = list(FileSource(path, shape).records())
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from error
    if bad := next((record for record in records if record.error), None):
        raise InputError(f"{os.fspath(path)}, line {bad.line}: {bad.error}")
    if not records:
        raise InputError(f"{os.fspath(path)}: The file has no rows.")
    return records


def text_key(premise: object, hypothesis: object) -> tuple[str, str]:
    """A pair's texts without the case, spacing and punctuation in which copies of a corpus differ."""
    first = " ".join(map(str, premise)) if isinstance(premise, list | tuple) else cell_text(premise)
    return plain(first), plain(cell_text(hypothesis))


def annotate(gold: Gold, path: StrPath) -> tuple[Gold, list[str], int]:
    """The data with the file's columns added; those columns; and how many of the file's rows match no pair.

    Rows are joined by their texts if the file has them, since its ids may be its own, and else by id.
    """
    records = read_records(path, Shape(header=True, recognise=_has_key))
    layout = find_layout(tuple(records[0].fields), Layout())
    if not _has_key(tuple(records[0].fields)):
        raise InputError(f"{os.fspath(path)}: Annotations need an id column, or a premise and a hypothesis; add one.")
    by_text = bool(layout.premise and layout.hypothesis)

    def key_of(pair: Pair, at: int) -> Hashable:
        return text_key(pair.premise, pair.hypothesis) if by_text else pair.id or str(at + 1)

    notes: dict[Hashable, dict[str, list[str]]] = {}
    keys: list[Hashable] = []
    for record in records:
        premise, hypothesis, _, own_id = (record.fields.get(name or "") for name in layout)
        keys.append(text_key(premise, hypothesis) if by_text else cell_text(own_id))
        known = notes.setdefault(keys[-1], {})
        for name, values in _categories(record.fields, layout).items():
            known[name] = list(dict.fromkeys(known.get(name, []) + values))  # a pair may have a row for each category
    row_keys = [key_of(row, at) for at, row in enumerate(gold.rows)]
    present = set(row_keys)
    if present.isdisjoint(keys):
        raise InputError(f"{os.fspath(path)}: No row matches a pair of {gold.name} by {'text' if by_text else 'id'}.")
    columns = list(dict.fromkeys(name for known in notes.values() for name in known))
    blank: dict[str, list[str]] = {name: [] for name in columns}
    rows = [
        replace(row, columns={**row.columns, **blank, **notes.get(key, {})})
        for row, key in zip(gold.rows, row_keys, strict=True)
    ]
    return replace(gold, rows=rows), columns, sum(key not in present for key in keys)


def _has_key(names: Sequence[str]) -> bool:
    layout = find_layout(tuple(names), Layout())
    return bool((layout.premise and layout.hypothesis) or layout.id)


def _categories(fields: Mapping[str, object], layout: Layout) -> dict[str, list[str]]:
    found = {
        name: list(filter(None, map(cell_text, value if isinstance(value, list) else [value])))
        for name, value in fields.items()
        if name not in (layout.premise, layout.hypothesis, layout.id)
    }
    if all(name in found for name in _METALS_COLUMNS):
        names = METALS_CODES | _METALS_OTHERS
        return {"category": [names.get(code, code) for name in _METALS_COLUMNS for code in found[name]], **found}
    return found
