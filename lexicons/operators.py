"""Quantifiers, scope-taking operators, verb signatures and modifier classes, from their tables."""

import math
from functools import lru_cache
from typing import NamedTuple

from natlog.lexicons.numbers import Interval
from natlog.lexicons.tables import items, rows


class Quantifier(NamedTuple):
    """A determiner. Contexts are named as in `natlog.prover.projectivity`."""

    name: str
    kind: str = "other"  # referential, existential, universal, negative or other
    restrictor: str = "non-monotone"
    scope: str = "non-monotone"
    meaning: Interval | None = None
    implies: tuple[str, ...] = ()
    negation_of: str = ""
    dual: str = ""


class Operator(NamedTuple):
    """A word that takes scope over the rest of its clause."""

    name: str
    scope: str = "non-monotone"
    own: str = "non-monotone"
    signature: str = "o/o"
    negation_of: str = ""
    dual: str = ""
    entails: tuple[str, ...] = ()


class Frame(NamedTuple):
    """What a verb says of one kind of complement."""

    signature: str = "o/o"
    context: str = "non-monotone"


def _blank(row: list[str]) -> list[str]:
    return ["" if cell == "-" else cell for cell in row]


_QUANTIFIERS = {
    name: Quantifier(
        name, kind, restrictor, scope, Interval.parse(meaning) if meaning else None, (*items(implies),), negated, dual
    )
    for name, kind, restrictor, scope, meaning, implies, negated, dual, _ in map(_blank, rows("quantifiers"))
}
_OPERATORS = {
    name: Operator(name, scope, own or "non-monotone", signature, negated, dual, (*items(entails),))
    for name, scope, own, signature, negated, dual, entails, _ in map(_blank, rows("operators"))
}
DETERMINERS = {spelling: row[0] for row in rows("quantifiers") for spelling in items(row[-1])}
OPERATORS = {spelling: row[0] for row in rows("operators") for spelling in items(row[-1])}
QUANTIFIED_PRONOUNS = {word: (name, noun) for name, noun, words in rows("pronouns") for word in items(words)}
PERSONAL_PRONOUNS = {form: name for name, _, forms in rows("personal_pronouns") for form in items(forms)}
REFERS_TO = {name: sort for name, sort, _ in rows("personal_pronouns")}
FRAMES = {
    (word, frame): Frame(signature, context)
    for frame, signature, context, words in rows("verbs")
    for word in items(words)
}
MODIFIERS = {name: frozenset(items(words)) for name, words in rows("modifiers")}


@lru_cache(4096)
def quantifier(name: str) -> Quantifier:
    """A row of the table, a bare numeral ("3"), an exact one ("=3") or an interval ("count 3 inf").

    Any other name is a determiner of which nothing is known.
    """
    if name in _QUANTIFIERS:
        return _QUANTIFIERS[name]
    if name.startswith("more than "):  # "more boys than girls"
        return _QUANTIFIERS["more"]._replace(name=name)
    try:
        if " " not in name:
            number = float(name.removeprefix("="))
            meaning = Interval("count", number, number if name[0] == "=" else math.inf)
        else:
            meaning = Interval.parse(name)
    except ValueError:
        return Quantifier(name)
    return _numeric(name, meaning)


def _numeric(name: str, meaning: Interval) -> Quantifier:
    """An interval that is open above is upward in its scope, and one that starts at zero is downward."""
    scale, low, high = meaning
    counts = scale == "count"
    if scale == "rest":
        return Quantifier(name, meaning=meaning)
    if high >= (math.inf if counts else 1) and low > 0:
        if counts and low == 1:
            return _QUANTIFIERS["a"]._replace(name=name)
        return Quantifier(
            name, "existential" if counts else "other", "upward" if counts else "non-monotone", "upward", meaning
        )
    if low == 0:
        above = str(Interval(scale, high + 1, math.inf)) if counts else ""
        return Quantifier(name, "negative", "downward" if counts else "non-monotone", "downward", meaning, (), above)
    return Quantifier(name, meaning=meaning)


@lru_cache(4096)
def operator(name: str) -> Operator:
    """A row of the table, or a control verb with its frame ("manage/to"), or an operator of which nothing is known."""
    if name in _OPERATORS:
        return _OPERATORS[name]
    word, _, frame = name.rpartition("/")
    if frame == "comment":
        return Operator(name, "upward", signature="+/o")
    signature, context = FRAMES.get((word, frame), Frame())
    return Operator(name, context, signature=signature)
