"""Groups of pairs, by a column or by the kinds of inference that their verdicts used."""

import re
from collections.abc import Callable, Sequence

from natlog.corpora.columns import find_column, plain
from natlog.corpora.records import cell_text
from natlog.errors import InputError
from natlog.evaluation.gold import Gold
from natlog.pairs import Pair

PHENOMENON = "phenomenon"
NONE = "(none)"
_TAGS = re.compile(r"[^\W\d][\w /-]*(:[^\W\d][\w /-]*)+")  # as MED's "crowd:downward_monotone:npi"
# Slices that any data set has, unless it has a column of the same name.
_DERIVED: dict[str, Callable[[Pair], object]] = {
    "label": lambda pair: pair.label,
    "premises": lambda pair: "one" if isinstance(pair.premise, str) else "several",
}
_ALIASES = {"tag": "genre", "tags": "genre"}

Groups = dict[str, list[int]]


def find_slicing(gold: Gold, name: str) -> str | None:
    """The column that `name` stands for, or None for a slicing that needs none."""
    columns = tuple(dict.fromkeys(column for pair in gold.pairs for column in pair.columns))
    found = find_column(name, columns) or find_column(_ALIASES.get(plain(name), name), columns)
    if found is None and plain(name) not in (PHENOMENON, *_DERIVED):
        choices = ", ".join(dict.fromkeys([*columns[:20], PHENOMENON, *_DERIVED]))
        raise InputError(f"{gold.name}: There is no column {name!r}; give --by one of {choices}.")
    return found


def needs_phenomena(gold: Gold, names: Sequence[str]) -> bool:
    """Also refuses an unknown name, before any pair is judged."""
    return PHENOMENON in [plain(name) for name in names if find_slicing(gold, name) is None]


def groups(gold: Gold, name: str, phenomena: Sequence[Sequence[str]]) -> Groups:
    """The scored pairs' positions by value. A pair with several values is in several groups."""
    column = find_slicing(gold, name)
    found: Groups = {}
    for at, pair in enumerate(gold.pairs):
        if column is not None:
            value = pair.columns.get(column)
        else:
            value = phenomena[at] if plain(name) == PHENOMENON else _DERIVED[plain(name)](pair)
        for each in _values(value):
            found.setdefault(each, []).append(at)
    return dict(sorted(found.items(), key=lambda item: (item[0] == NONE, _natural(item[0]))))


def _values(value: object) -> list[str]:
    if isinstance(value, str) and _TAGS.fullmatch(value):
        value = value.split(":")
    parts = map(cell_text, value if isinstance(value, list | tuple) else [value])
    return list(dict.fromkeys(filter(None, parts))) or [NONE]


def _natural(text: str) -> list[str]:
    """Puts "2" before "10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text.casefold())]
