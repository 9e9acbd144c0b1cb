"""Reads the tab-separated tables in `data/`. Lines that start with # are comments."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


def rows(name: str) -> Iterator[list[str]]:
    """The cells of each row of `data/<name>.tsv`."""
    for line in (DATA / f"{name}.tsv").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")


def items(cell: str) -> list[str]:
    """The entries of a comma-separated cell."""
    return [item.strip() for item in cell.split(",") if item.strip()]


@cache
def word_class(name: str) -> frozenset[str]:
    """The members of a class in `data/word_classes.tsv`, which may take several rows."""
    members = frozenset(word for key, cell in rows("word_classes") if key == name for word in items(cell))
    if not members:
        raise KeyError(name)
    return members
