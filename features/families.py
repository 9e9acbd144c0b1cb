"""The feature families by name. A family's module is imported only when it is used."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from natlog.errors import InputError
from natlog.features.case import Case, Features

NATURAL_LOGIC = "natural-logic"
FAMILIES = (
    "bleu",
    "length",
    "overlap",
    "unigrams",
    "bigrams",
    "cross-unigrams",
    "cross-bigrams",
    "strings",
    "edit-distance",
    "wordnet",
    "coverage",
    "edits",
    "vectors",
    "scales",
    "minimal-pairs",
    "roles",
    "cohesion",
    "names",
    "numbers",
    "negation",
    NATURAL_LOGIC,
)


class Family(NamedTuple):
    """`extract` adds to the features found so far. `version` rises when an existing name would change its meaning."""

    name: str
    version: int
    extract: Callable[[Case, Features], None]


@cache
def family(name: str) -> Family:
    if name not in FAMILIES:
        raise InputError(f"There is no feature family {name!r}; choose from {', '.join(FAMILIES)}.")
    module = import_module(f"natlog.features.{name.replace('-', '_')}")
    return Family(name, module.VERSION, module.extract)


def extract(case: Case, families: Iterable[str]) -> Features:
    """The features of one pair."""
    found: Features = {}
    for name in families:
        family(name).extract(case, found)
    return found
