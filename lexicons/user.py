"""Reads a user's own word relations: one to a line, such as "ibuprofen < NSAID"."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from natlog.corpora.streams import read_text
from natlog.errors import InputError
from natlog.lexicons.morphology import lemmatize

LexiconSource = str | os.PathLike[str] | Iterable[str | tuple[str, ...]]

_SYMBOLS = {"<": "<", "⊏": "<", ">": ">", "⊐": ">", "=": "=", "≡": "=", "|": "|", "^": "^"}
_SIGNS = re.escape("".join(_SYMBOLS))
_ROW = re.compile(f"([^{_SIGNS}]+)([{_SIGNS}])([^{_SIGNS}]+)")
_CELL_EDGES = " \t,;\"'“”"  # a row saved from a spreadsheet has three cells
_MOST_BYTES = 20_000_000
_MOST_WORDS = 6


class Fact(NamedTuple):
    """A relation between two terms, which are in lower case and singular."""

    left: str
    relation: str  # <, =, | or ^
    right: str
    source: str


def read_lexicon(source: LexiconSource) -> tuple[Fact, ...]:
    """The facts in a file, or in rows given as strings or as triples."""
    if isinstance(source, str | os.PathLike):
        name, lines = Path(source).name, _lines(Path(source))
    else:
        given = list(source)
        if known := [row for row in given if isinstance(row, Fact)]:
            return (*known, *read_lexicon(row for row in given if not isinstance(row, Fact)))
        name, lines = "your lexicon", [row if isinstance(row, str) else " ".join(row) for row in given]
    facts = []
    for number, line in enumerate(lines, start=1):
        text = re.split(r"(?:^|\s)#", line.replace("\u00a0", " ").strip(_CELL_EDGES))[0].strip(_CELL_EDGES)
        if not text:
            continue
        row = _ROW.fullmatch(text)
        left, right = (row[1].strip(_CELL_EDGES), row[3].strip(_CELL_EDGES)) if row else ("", "")
        if not row or not all(_is_term(term) for term in (left, right)):
            raise InputError(
                f"{name}, line {number}: cannot read {text[:60]!r}. Write two terms with one of < > = | ^ between "
                "them, such as 'ibuprofen < NSAID', and start a comment with #."
            )
        sign, cited = _SYMBOLS[row[2]], f"{name}, line {number}: {left} {row[2]} {right}"
        if sign == ">":
            left, sign, right = right, "<", left
        facts.append(Fact(_normal(left), sign, _normal(right), cited))
    if not facts and isinstance(source, str | os.PathLike):
        raise InputError(f"{name} has no rows; write one to a line, such as 'ibuprofen < NSAID'.")
    return tuple(facts)


def _is_term(text: str) -> bool:
    return 0 < len(text.split()) <= _MOST_WORDS and not re.search(r"[,;\t]", text) and text.isprintable()


def _lines(path: Path) -> list[str]:
    if not path.is_file():
        raise InputError(f"There is no lexicon file {str(path)!r}; check the path.")
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{path.name} is larger than a lexicon may be ({_MOST_BYTES // 10**6} MB).")
    return read_text(path).splitlines()


def _normal(term: str) -> str:
    *first, last = term.lower().replace("’", "'").split()
    return " ".join((*first, lemmatize(last, "NNS")))
