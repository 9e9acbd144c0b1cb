"""Files of another system's predictions, joined to the pairs. A file that does not fit is refused."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from natlog.corpora.columns import Layout, find_column, find_layout, plain, unnamed
from natlog.corpora.records import Record, cell_text
from natlog.corpora.spellings import is_label
from natlog.corpora.tables import Shape
from natlog.errors import InputError
from natlog.evaluation.annotations import read_records, text_key
from natlog.evaluation.gold import Gold
from natlog.evaluation.predictions import Predictions, from_answers
from natlog.files import StrPath

# In order of preference: beside a prediction or scores, "label" is the gold label.
_PREDICTION = "prediction predictions pred preds predicted predictedlabel predlabel ypred output"
_SCORES = "logits probabilities probs scores"
_LABEL = "label labels goldlabel class value"
_SCORE_COLUMN = re.compile(r"(?:logit|prob(?:ability)?|score|p)s?(.+)|(.+?)(?:logit|prob(?:ability)?|score)")
_POSITIONS = ("index", "idx", unnamed(0))


def read_predictions(path: StrPath, gold: Gold, order: Sequence[str] | None) -> Predictions:
    """The file's answers for the scored pairs. `order` names what 0, 1, 2 and the places in a list stand for."""
    records = _read_array(path) if os.fspath(path).endswith(".npy") else read_records(path, Shape(recognise=_is_header))
    try:
        records = _normalised(records, order, len(gold.rows))
        joined = _join(records, gold)
        _check_texts(joined, gold)
        return from_answers([record.fields["answer"] for record in joined], gold, order)
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from error


def _read_array(path: StrPath) -> list[Record]:
    try:
        values = np.atleast_1d(np.load(path, allow_pickle=False)).tolist()
    except (ValueError, EOFError) as error:
        raise InputError(f"{os.fspath(path)} is no NumPy array of numbers or strings; save it as one.") from error
    return [Record(number, {"value": value}) for number, value in enumerate(values, start=1)]


def _is_header(names: Sequence[str]) -> bool:
    return bool(_first_of(f"{_PREDICTION} {_SCORES} {_LABEL}", names) or _score_columns(names))


def _first_of(candidates: str, names: Sequence[str]) -> str | None:
    return next(filter(None, (find_column(name, names) for name in candidates.split())), None)


def _score_columns(names: Sequence[str]) -> dict[str, str]:
    """Columns such as p_neutral, neutral or logit_1, by their label or number."""
    found = {}
    for name in names:
        match = _SCORE_COLUMN.fullmatch(plain(name))
        key = (match[1] or match[2]) if match else plain(name)
        if (match and key.isdecimal()) or (is_label(key) and len(key) > 1):
            found[key] = name
    return found if len(found) > 1 else {}


def _normalised(records: list[Record], order: Sequence[str] | None, expected: int) -> list[Record]:
    """Records with the fields "answer" and perhaps "id", "position" and "texts"."""
    if len(records) == 1 < expected and len(records[0].fields) == 1:  # a whole list on one line
        [value] = records[0].fields.values()
        if isinstance(value, list):
            records = [Record(number, {"value": each}) for number, each in enumerate(value, start=1)] or records
    names = tuple(dict.fromkeys(name for record in records for name in record.fields))
    if names == tuple(map(unnamed, range(len(names)))):
        return [record._replace(fields=_unnamed(record.fields, order)) for record in records]
    layout = find_layout(names, Layout())
    scores = _score_columns(names)
    column = _first_of(f"{_PREDICTION} {_SCORES}", names) or (None if scores else _first_of(_LABEL, names))
    if not column and not scores:
        raise InputError(f"No column holds predictions; call one of {', '.join(names[:10])} prediction or logits.")

    def fields(row: Mapping[str, Any]) -> dict[str, object]:
        found = {"answer": row.get(column) if column else {key: row.get(name) for key, name in scores.items()}}
        if layout.id:
            found |= {"id": cell_text(row.get(layout.id)), "position": plain(layout.id) in _POSITIONS}
        if layout.premise and layout.hypothesis:
            found["texts"] = text_key(row.get(layout.premise), row.get(layout.hypothesis))
        return found

    return [record._replace(fields=fields(record.fields)) for record in records]


def _unnamed(row: Mapping[str, object], order: Sequence[str] | None) -> dict[str, object]:
    """A label or scores, perhaps after an id. Spaces may separate them."""
    cells = [cell_text(cell) for cell in row.values()]
    if len(cells) == 1 and not is_label(cells[0]):
        cells = cells[0].split()
    if len(cells) == 2 and not re.search(r"\d\.\d", cells[0]):
        return {"id": cells[0], "answer": cells[1]}
    if order and len(cells) == len(order) + 1:
        return {"id": cells[0], "answer": cells[1:]}
    return {"answer": cells[0] if len(cells) == 1 else cells}


def _join(records: list[Record], gold: Gold) -> list[Record]:
    """By id, or else by order: one record for each row, or for each labelled row."""
    ids = [str(record.fields.get("id", "")) for record in records]
    own = [row.id or str(at + 1) for at, row in enumerate(gold.rows)]
    labelled = [name for name, row in zip(own, gold.rows, strict=True) if row.label]
    counting = ids == list(map(str, range(len(ids))))
    numbered = records[0].fields.get("position") or not any(row.id for row in gold.rows)
    if not any(ids) or ids in (own, labelled) or (counting and numbered and not set(ids) <= set(own)):
        return gold.select(records)
    return _by_id(records, gold, own)


def _by_id(records: list[Record], gold: Gold, own: Sequence[str]) -> list[Record]:
    by_id: dict[str, list[Record]] = defaultdict(list)
    counts = Counter(own)
    for record in records:
        name = str(record.fields["id"])
        by_id[name].append(record)
        if len(by_id[name]) > counts[name]:
            found = "more often than in" if counts[name] else "and is not in"
            raise InputError(f"The id {name!r} is on line {record.line} {found} {gold.name}; use the same ids.")
    joined = []
    for at, pair in zip(gold.places, gold.pairs, strict=True):
        found_records = by_id.get(own[at], [])
        if counts[own[at]] > 1 and found_records:
            if "texts" not in found_records[0].fields:
                raise InputError(
                    f"The id {own[at]!r} repeats in {gold.name}, so only order can join it; keep the rows in order."
                )
            key = text_key(pair.premise, pair.hypothesis)
            found_records = [record for record in found_records if record.fields["texts"] == key]
        if not found_records:
            raise InputError(f"There is no prediction for the id {own[at]!r}; give one for each labelled pair.")
        joined.append(found_records[0])
    return joined


def _check_texts(joined: Sequence[Record], gold: Gold) -> None:
    for record, pair in zip(joined, gold.pairs, strict=True):
        if "texts" in record.fields and record.fields["texts"] != text_key(pair.premise, pair.hypothesis):
            raise InputError(
                f"Line {record.line} is about another pair than line {pair.line} of {gold.name}; use the same pairs,"
                " in the same order or with their ids."
            )
