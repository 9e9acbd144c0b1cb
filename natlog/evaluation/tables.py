"""A result as titled tables of plain text, which every output format is made from."""

import io
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

from natlog.texts import printable

MISSING = "–"


@dataclass(frozen=True)
class Table:
    """The first `texts` columns hold words, and the others numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    texts: int = 1

    def __rich__(self) -> RenderableType:
        columns = [
            Column(Text(printable(name)), justify="left" if at < self.texts else "right", overflow="fold")
            for at, name in enumerate(self.header)
        ]
        table = RichTable(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in self.rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        note = [Text(printable(self.note), "dim")] if self.note else []
        return Group(Text(""), Text(printable(self.title), "bold"), *([table] if self.rows else []), *note)


class Report(ABC):
    """A result that prints itself."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summary(self) -> list[str]:
        """Lines to stand above the tables."""

    @abstractmethod
    def tables(self) -> Iterator[Table]: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON. Shares are fractions."""

    def __rich__(self) -> RenderableType:
        lines = (Text(printable(line)) for line in self.summary())
        return Group(Text(printable(self.title), "bold"), *lines, *self.tables())

    def __str__(self) -> str:
        text = io.StringIO()
        Console(file=text, width=120, color_system=None, force_jupyter=False).print(self)
        return "\n".join(map(str.rstrip, text.getvalue().splitlines()))

    def __repr__(self) -> str:
        return f"<natlog {type(self).__name__.lower()}: {self.title}>"


def percent(share: float | None) -> str:
    return MISSING if share is None else f"{100 * share:.1f}"


def span(interval: tuple[float, float]) -> str:
    return " to ".join(map(percent, interval))


def plain_data(value: Any) -> Any:
    """Dataclasses and named tuples as dicts, all the way down."""
    if is_dataclass(value):
        return {field.name: plain_data(getattr(value, field.name)) for field in fields(value) if field.repr}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain_data(each) for key, each in value.items()}
    return [plain_data(each) for each in value] if isinstance(value, list | tuple) else value
