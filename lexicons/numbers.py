"""Numbers in words and digits, with their bounds and units, as intervals."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from natlog.lexicons.tables import items, rows

_WORDS = {word: (kind, int(value)) for kind, value, words in rows("numbers") for word in items(words)}
_DIGITS = re.compile(r"(\d{1,3}(,\d{3}){1,6}|\d{1,18})(\.\d{1,12})?|\.\d{1,12}", re.ASCII)
_MAY_FOLLOW = {"digit": ("", "tens", "scale"), "teen": ("", "scale"), "tens": ("", "scale")}
_TOLERANCE = 0.1  # of "about" and "almost"


def _bounds(column: int) -> dict[tuple[str, ...], str]:
    return {tuple(words.split()): row[0] for row in rows("bounds") for words in items(row[column]) if words != "-"}


_BEFORE, _AMBIGUOUS, _AFTER = _bounds(1), _bounds(2), _bounds(3)
_PREFIXES = _BEFORE | _AMBIGUOUS
_PREFIX_STARTS = frozenset(words[0] for words in _PREFIXES)
UNITS = {word: (dimension, float(size)) for dimension, size, words in rows("units") for word in items(words)}
_CURRENCY_SIGNS = frozenset({"$", "us$", "£", "€", "¥"})
_STARTS = _PREFIX_STARTS | _CURRENCY_SIGNS | _WORDS.keys() | {"a", "between"}


class Interval(NamedTuple):
    """A closed range of values on a named scale."""

    scale: str
    low: float
    high: float

    def within(self, other: "Interval") -> bool:
        return self.scale == other.scale and other.low <= self.low and self.high <= other.high

    def excludes(self, other: "Interval") -> bool:
        return self.scale == other.scale and (self.high < other.low or other.high < self.low)

    def __str__(self) -> str:
        return f"{self.scale} {self.low:.15g} {self.high:.15g}"

    @staticmethod
    def parse(text: str) -> "Interval":
        scale, low, high = text.rsplit(" ", 2)
        return Interval(scale, float(low), float(high))


class Quantity(NamedTuple):
    """A numeral with what belongs to it: "at least $ 2.5 million"."""

    end: int  # the index after its last word
    value: float
    bound: str = ""  # a row of bounds.tsv, or "between"
    unit: str = ""  # a currency sign or "percent"
    upper: float = 0  # of "between"
    ambiguous: bool = False  # the bound may be a preposition: "over two hurdles"

    def interval(self, scale: str, size: float = 1, *, whole: bool = False) -> Interval:
        """The values allowed, in units of `size`. Counts are `whole`."""
        value = float(f"{self.value * size:.12g}")
        step = 1 if whole else max(value, 1e-3) * 1e-9
        low, high = {
            "at least": (value, math.inf),
            "more than": ((math.floor(value) if whole else value) + step, math.inf),
            "at most": (0, value),
            "less than": (0, (math.ceil(value) if whole else value) - step),
            "about": (value * (1 - _TOLERANCE), value * (1 + _TOLERANCE)),
            "almost": (value * (1 - _TOLERANCE), value - step),
            "between": (value, self.upper * size),
        }.get(self.bound, (value, value))
        return Interval(scale, min(low, high), high)


def read_number(words: Sequence[str], start: int) -> tuple[float, int] | None:
    """The value of the longest numeral at `start`, and where it ends.

    >>> read_number("two hundred and forty - one cats".split(), 0)
    (241.0, 6)
    """
    total, group, last, end = 0.0, 0.0, "", start
    at = start
    while at < len(words):
        word = words[at]
        kind, value = _WORDS.get(word, ("", 0))
        following = _WORDS.get(words[at + 1], ("", 0))[0] if at + 1 < len(words) else ""
        if not last and _DIGITS.fullmatch(word):
            group, last = float(word.replace(",", "")), "digits"
        elif not last and word == "a" and following == "scale":
            group, last = 1, "digit"
        elif kind == "scale" and last:
            total, group = (total + group * value, 0) if value >= 1000 else (total, group * value)
            last = kind
        elif last in _MAY_FOLLOW.get(kind, ()):
            group, last = group + value, kind
        elif (word, last, following) == ("-", "tens", "digit") or (
            (word, last) == ("and", "scale") and following in _MAY_FOLLOW
        ):
            at += 1
            continue
        else:
            break
        end = at = at + 1
    return (round(float(total + group), 12), end) if end > start else None


def read_quantity(words: Sequence[str], start: int = 0) -> Quantity | None:
    """The quantity that begins at `start` in lower-case words."""
    if words[start] not in _STARTS and not words[start][-1].isdigit():
        return None
    at, bound, unit, upper, ambiguous = start, "", "", 0.0, False
    if words[at] == "between":
        at, bound = at + 1, "between"
    elif words[at] in _PREFIX_STARTS:
        prefix = next((p for size in (3, 2, 1) if (p := tuple(words[at : at + size])) in _PREFIXES), None)
        if prefix:
            at, bound, ambiguous = at + len(prefix), _PREFIXES[prefix], prefix in _AMBIGUOUS
    if at < len(words) and words[at] in _CURRENCY_SIGNS:
        at, unit = at + 1, words[at]
    if not (number := read_number(words, at)):
        return None
    value, at = number
    if tuple(words[at : at + 3 : 2]) == ("(", ")") and read_number(words, at + 1) == (value, at + 2):  # "thirty (30)"
        at += 3
    if bound == "between":
        second = read_number(words, at + 1) if tuple(words[at : at + 1]) == ("and",) else None
        if not second or second[0] <= value:
            return None
        upper, at = second
    for sign in (("%",), ("percent",), ("per", "cent")):
        if tuple(words[at : at + len(sign)]) == sign:
            at, unit = at + len(sign), "percent"
    if not bound and (suffix := _AFTER.get(tuple(words[at : at + 2]))):
        at, bound = at + 2, suffix
    return Quantity(at, value, bound, unit, upper, ambiguous)
