"""Finds the header of a table, or the roles of its columns if it has none."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from natlog.corpora.columns import Layout, find_column, find_layout, plain, unknown_columns, unnamed
from natlog.corpora.records import FENCE, HEAD, MAX_COLUMNS, Notes, Record, Row, cell_text
from natlog.corpora.spellings import is_label, spelling
from natlog.errors import InputError

_SENTENCE = re.compile(r"\S+\s+\S+\s+\S|\w\s+\w.*[.!?]\W*$|[.!?。]$", re.DOTALL)


@dataclass(frozen=True)
class Shape:
    """What the caller knows of a table."""

    chosen: Layout = Layout()  # noqa: RUF009 (immutable)
    header: bool | None = None
    # For a table that holds something other than pairs: whether these names are its header.
    recognise: Callable[[Sequence[str]], bool] | None = None

    def is_header(self, cells: Sequence[object]) -> bool:
        """Whether the cells name the columns that are needed. Columns chosen by number say nothing."""
        names = column_names(cells)
        if self.recognise:
            return self.recognise(names)
        layout = find_layout(names, Layout(*(None if name and name.isdecimal() else name for name in self.chosen)))
        return layout.premise is not None and layout.hypothesis is not None


def column_names(cells: Sequence[object]) -> tuple[str, ...]:
    """One distinct name for each cell. A repeated name gains an underscore, so that it is seen to be ambiguous."""
    if len(cells) > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS:,} columns, which is the limit; remove some.")
    names: dict[str, None] = {}
    for at, cell in enumerate(cells):
        name = cell_text(cell) or unnamed(at)
        names[name if name not in names else f"{name}_" if f"{name}_" not in names else unnamed(at)] = None
    return tuple(names)


def table_records(rows: Iterable[Row], shape: Shape, notes: Notes) -> Iterator[Record]:
    """The rows by column name, without blank rows, the header, its repeats and the title above it."""
    rows = (row for row in rows if row.error or not _is_blank(row.cells))
    head = list(islice(rows, HEAD))
    if not head:
        return
    width = Counter(_width(row.cells) for row in head if _width(row.cells) > 1).most_common(1)
    at = _header_row(head, shape)
    if at is None:
        header = None
        # Only a shorter row above a table of three or more columns can be told from a damaged pair.
        while width and width[0][0] > 2 and _width(head[0].cells) == 1:
            notes.remarks["title"] = f"title up to line {head.pop(0).line} skipped"
        names = tuple(map(unnamed, range(width[0][0] if width else 1)))
        if not shape.recognise:
            notes.roles = _roles(head, names, shape)
        notes.remarks["header"] = "no header"
    else:
        header = head[at].cells
        used = max(_width(row.cells) for row in head[at:])
        names = column_names(header[: max(_width(header), used)])
        # Sorting a file moves its header down among the pairs.
        start = next((n for n in range(at) if len(head[n].cells) == len(header) and _holds_pair(head[n])), at)
        if start:
            notes.remarks["title"] = f"title up to line {head[start - 1].line} skipped"
        head = head[start:]
    layout = find_layout(names, shape.chosen._replace(**notes.roles))
    for row in chain(head, rows):
        if row.cells != header:
            yield Record(row.line, _fields(names, row.cells), row.error or _misfit(row.cells, names, layout))


def _is_blank(cells: Sequence[object]) -> bool:
    """Empty, or the fence of a code block that was pasted along."""
    return not any(map(cell_text, cells)) or (len(cells) == 1 and bool(FENCE.fullmatch(cell_text(cells[0]))))


def _fields(names: Sequence[str], cells: Sequence[object]) -> dict[str, object]:
    return dict(zip(names, chain(cells, [""] * (len(names) - len(cells))), strict=False))


def _width(cells: Sequence[object]) -> int:
    """The number of cells up to the last one that holds anything."""
    return next((at for at in range(len(cells), 0, -1) if cell_text(cells[at - 1])), 0)


def _misfit(cells: Sequence[object], names: Sequence[str], layout: Layout) -> str | None:
    """Editors drop empty cells at the end of a row, so a short row only counts if its cells have clearly moved."""
    if len(cells) == len(names):
        return None
    if _width(cells) > len(names):
        return f"The row has {_width(cells)} cells and the table {len(names)} columns; quote text that has a separator."
    last = max((names.index(name) for name in layout[:2] if name), default=0)
    if len(cells) <= last or (layout.label in names[len(cells) :] and is_label(cells[-1])):
        return f"The row has {len(cells)} of the table's {len(names)} cells; add what is missing."
    return None


def _header_row(head: Sequence[Row], shape: Shape) -> int | None:
    if shape.header is False:
        return None
    for at, row in enumerate(head):
        if shape.is_header(row.cells):
            return at
    first = next((at for at, row in enumerate(head) if _width(row.cells) > 1), 0)
    if head[first].error and not head[first].cells:
        raise InputError(f"Line {head[first].line}: {head[first].error}")
    if shape.header is None and (shape.recognise or _is_data(head[first:])):
        return None
    return first


def _is_data(rows: Sequence[Row]) -> bool:
    """Whether the first row is a pair like those below it."""
    first = [cell_text(cell) for cell in rows[0].cells]
    for at, cell in enumerate(first):
        below = [row.cells[at] for row in rows[1:] if at < len(row.cells)]
        if below and all(map(_is_code, below)) and any(map(cell_text, below)) and cell and not _is_code(cell):
            return False  # a name above labels or numbers
    return _holds_pair(rows[0])


def _holds_pair(row: Row) -> bool:
    cells = [cell_text(cell) for cell in row.cells]
    sentences = sum(bool(_SENTENCE.search(cell[:500])) for cell in cells)
    return sentences >= 2 or (any(map(is_label, cells)) and _width(cells) > 2)


def _is_code(cell: object) -> bool:
    return is_label(cell) or not any(map(str.isalpha, spelling(cell)))


def _roles(head: Sequence[Row], names: Sequence[str], shape: Shape) -> dict[str, str]:
    """Two columns of text in their order, a column of labels, and an id in front."""
    chosen = {role: find_column(name, names) for role, name in shape.chosen._asdict().items() if name}
    free = {
        name: [cell_text(row.cells[at]) for row in head if at < len(row.cells) and cell_text(row.cells[at])]
        for at, name in enumerate(names)
        if name not in chosen.values()
    }

    def mostly(test: Callable[[str], object]) -> list[str]:
        return [name for name, cells in free.items() if 2 * sum(map(bool, map(test, cells))) > len(cells)]

    labels = mostly(is_label)
    wanted = [role for role in ("premise", "hypothesis") if role not in chosen]
    texts = [name for name in mostly(lambda cell: " " in cell) if name not in labels]
    if len(texts) < len(wanted):
        texts = [name for name in mostly(lambda cell: plain(cell).isalpha()) if name not in labels]
    if None in chosen.values() or (wanted and len(texts) != len(wanted)):
        if len(free) != len(wanted) or labels or None in chosen.values():
            raise unknown_columns([cell_text(cell) for cell in head[0].cells], shape.chosen)
        texts = list(free)
    roles = dict(zip(wanted, texts, strict=False))
    if not labels and names[-1] in mostly(lambda cell: spelling(cell) in ("-1", "0", "1", "2")):
        labels = [names[-1]]
    if len(labels) == 1 and "label" not in chosen:
        roles["label"] = labels[0]
    if "id" not in chosen and names[0] in free and names[0] not in roles.values():
        roles["id"] = names[0]
    return roles
