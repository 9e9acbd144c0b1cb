"""Groups of pairs, by a column or by the kinds of inference that their verdicts used."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from natlog.corpora.columns import find_column, plain
from natlog.corpora.records import cell_text
from natlog.errors import InputError
from natlog.evaluation.annotations import annotate
from natlog.evaluation.gold import Gold
from natlog.files import StrPath
from natlog.pairs import Pair

PHENOMENON = "phenomenon"
NONE = "(none)"
_TAGS = re.compile(r"[^\W\d][\w /-]*(:[^\W\d][\w /-]*)+")  # as MED's "crowd:downward_monotone:npi"
# Slices that any data set has.
_DERIVED: dict[str, Callable[[Pair], object]] = {
    "label": lambda pair: pair.label,
    "premises": lambda pair: "one" if isinstance(pair.premise, str) else "several",
}
_ALIASES = {"tag": "genre", "tags": "genre"}

Groups = dict[str, NDArray[np.intp]]


class Slicing:
    """The slices that a user asks for. An unknown column is refused at once, before any pair is judged."""

    def __init__(self, gold: Gold, by: str | Sequence[str], annotations: StrPath | None) -> None:
        names = [by] if isinstance(by, str) else list(by)
        self.remarks: list[str] = []
        if annotations is not None:
            gold, added, unmatched = annotate(gold, annotations)
            names = names or (["category"] if "category" in added else added)
            if unmatched:
                self.remarks.append(f"{unmatched:,} rows of {annotations} match no pair.")
        self.gold = gold
        columns = tuple(dict.fromkeys(column for pair in gold.pairs for column in pair.columns)) if names else ()
        self._columns = {name: self._column(name, columns) for name in names}
        self.needs_phenomena = any(plain(name) == PHENOMENON and not own for name, own in self._columns.items())

    def groups(self, phenomena: Sequence[Sequence[str]]) -> dict[str, Groups]:
        """For each slicing, the scored pairs' positions by value. A pair with several values is in several groups."""
        return {name: _grouped(self._values(name, phenomena)) for name in self._columns}

    def _values(self, name: str, phenomena: Sequence[Sequence[str]]) -> Sequence[object]:
        if column := self._columns[name]:
            return [pair.columns.get(column) for pair in self.gold.pairs]
        return phenomena if plain(name) == PHENOMENON else list(map(_DERIVED[plain(name)], self.gold.pairs))

    def _column(self, name: str, columns: Sequence[str]) -> str | None:
        if plain(name) == "label":  # by its name in the scheme, however the file spells it
            return None
        found = find_column(name, columns) or find_column(_ALIASES.get(plain(name), name), columns)
        if found is None and plain(name) not in (PHENOMENON, *_DERIVED):
            choices = ", ".join(dict.fromkeys([*columns[:20], PHENOMENON, *_DERIVED]))
            raise InputError(f"{self.gold.name}: There is no column {name!r}; give --by one of {choices}.")
        return found


def _grouped(values: Sequence[object]) -> Groups:
    found: dict[str, list[int]] = {}
    for at, value in enumerate(values):
        for each in _parts(value):
            found.setdefault(each, []).append(at)
    return {value: np.array(found[value]) for value in sorted(found, key=lambda each: (each == NONE, _natural(each)))}


def _parts(value: object) -> list[str]:
    if isinstance(value, str) and _TAGS.fullmatch(value):
        value = value.split(":")
    parts = map(cell_text, value if isinstance(value, list | tuple) else [value])
    return list(dict.fromkeys(filter(None, parts))) or [NONE]


def _natural(text: str) -> list[str]:
    """Puts "2" before "10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text.casefold())]
