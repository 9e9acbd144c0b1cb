"""What each format's reader yields, and the limits that all of them keep."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_ROW = 2_000_000  # characters
MAX_COLUMNS = 16_384  # as in Excel
MAX_DEPTH = 50  # of JSON values and XML elements
HEAD = 50  # rows in which a header, or the first usable row, is looked for
FENCE = re.compile(r"```\w*")

TOO_LARGE = f"The row has more than {MAX_ROW:,} characters, which is the limit; split it."
TOO_DEEP = f"The row is nested more than {MAX_DEPTH} levels deep, which is the limit; flatten it."


class Record(NamedTuple):
    """One row by column name. With an `error`, `fields` holds what could be read."""

    line: int
    fields: Mapping[str, object]
    error: str | None = None


class Row(NamedTuple):
    """One row of a table whose header is not known yet."""

    line: int
    cells: list[object]
    error: str | None = None


@dataclass
class Notes:
    """What a reader learns about its file on the way."""

    remarks: dict[str, str] = field(default_factory=dict)  # for the user, by topic
    label_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of integer columns, if the file says
    roles: dict[str, str] = field(default_factory=dict)  # the columns of a table without a header


def cell_text(value: object) -> str:
    """A cell as it would look in a text file. Missing values of pandas and Arrow are empty."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    return "" if value is None or type(value).__name__ in ("NAType", "NaTType") else str(value)
