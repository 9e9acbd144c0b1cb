"""CSV, TSV and their kin. A stray quote never merges two rows."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from natlog.corpora.records import HEAD, MAX_ROW, TOO_LARGE, Row
from natlog.corpora.spellings import is_label
from natlog.corpora.tables import Shape

_SEPARATORS = "\t;|,"  # a comma is the likeliest to be part of a sentence, so it loses ties
_WINDOW = 1_000  # lines that show whether a TSV file quotes its cells
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_UNCLOSED = 'A quoted cell is not closed properly; close it, and write a quote inside it as "".'


class _Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._source = enumerate(lines, start=1)
        self._ahead: deque[tuple[int, str]] = deque()
        self.searched = 0  # the line up to which a closing quote has been looked for in vain

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        return self._ahead.popleft() if self._ahead else next(self._source)

    def put_back(self, lines: Sequence[tuple[int, str]]) -> None:
        self._ahead.extendleft(reversed(lines))

    def peek(self, count: int) -> list[str]:
        lines = list(islice(self.take(), count))
        self.put_back(lines)
        return [text for _, text in lines]

    def take(self) -> Iterator[tuple[int, str]]:
        """The next lines, until they are more than a row may hold."""
        size = 0
        while size <= MAX_ROW and (line := next(self, None)):
            size += len(line[1])
            yield line


def delimited_rows(text: Iterable[str], shape: Shape, *, usual: str = "") -> Iterator[Row]:
    """The rows of a table. `usual` is the separator that the file's extension suggests."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW))
    lines = _Lines(text)
    separator, width = _separator([line for line in lines.peek(10 * HEAD) if line.strip()][:HEAD], shape, usual)
    quoted = None if separator == "\t" else True
    for number, line in lines:
        if len(line) > MAX_ROW:
            yield Row(number, [], TOO_LARGE)
            continue
        if '"' in line and quoted is None:
            quoted = _uses_quotes([line, *lines.peek(_WINDOW)], width)
        if '"' in line and quoted:
            yield _quoted_row(number, line, lines, separator, width)
        else:
            yield Row(number, [*line.rstrip("\n").split(separator)])


def _separator(head: Sequence[str], shape: Shape, usual: str) -> tuple[str, int]:
    """The separator that shows a header, or else the one that gives most rows one width; and that width."""
    scores = {}
    for separator in _SEPARATORS:
        rows = [_cells(line, separator) for line in head if len(line) <= MAX_ROW]
        for row in rows:
            if len(row) > 1 and shape.is_header(row):
                return separator, len(row)
        if separator != "\t" or any(line.startswith('"') or '\t"' in line for line in head):
            rows += _reader((line for line in head if len(line) <= MAX_ROW // HEAD), separator, strict=False)
        else:
            rows += rows
        for width, count in Counter(len(row) for row in rows if len(row) > 1).most_common(1):
            share = count / len(rows)
            scores[separator, width] = (share > 0.5 and separator == "\t", share + 0.3 * (separator == usual))
    return max(scores, key=scores.__getitem__, default=(usual or "\t", 1))


def _reader(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True)


def _cells(line: str, separator: str) -> list[str]:
    """One line's cells, by the rules of CSV if it keeps them."""
    try:
        return next(_reader([line], separator, strict=True))
    except csv.Error:
        return line.rstrip("\n").split(separator)


def _uses_quotes(lines: Sequence[str], width: int) -> bool:
    """Whether quotes in these lines of a TSV file wrap cells, as a spreadsheet writes them, or belong to the text."""
    wrapping = bare = 0
    loose_comma = False
    window = _Lines(lines)
    for number, line in window:
        cells = [cell.strip(" \n") for cell in line.split("\t")]
        loose_comma = loose_comma or any("," in cell and '"' not in cell for cell in cells)
        if '"' not in line:
            continue
        row = _quoted_row(number, line, window, "\t", width)
        whole = [cell for cell in cells if _QUOTED.fullmatch(cell)]
        if not row.error and any("\n" in cell or "\t" in cell for cell in map(str, row.cells)):
            wrapping += 1
        elif any('"' in cell and cell not in whole for cell in cells):
            bare += 1
        else:
            wrapping += len(whole) == width or any('"' in cell[1:-1] for cell in whole) or _all_text(cells, whole)
    if wrapping or bare:
        return wrapping > bare
    # Excel wraps each cell that has a comma.
    return not loose_comma and all("," in cell for line in lines for cell in _QUOTED.findall(line))


def _all_text(cells: Sequence[str], whole: Sequence[str]) -> bool:
    """R and pandas can wrap every cell that is not a number."""
    return len(whole) > 1 and not any(cell not in whole and any(map(str.isalpha, cell)) for cell in cells)


def _quoted_row(number: int, line: str, lines: _Lines, separator: str, width: int) -> Row:
    """The row that starts on this line. If its quotes do not add up, it takes no other line with it."""
    taken: list[tuple[int, str]] = []

    def more() -> Iterator[str]:
        for each in lines.take() if number >= lines.searched else ():
            taken.append(each)
            yield each[1]

    try:
        cells = next(_reader(chain([line], more()), separator, strict=True))
    except csv.Error:
        pass
    else:
        merged = taken and _are_rows([line, *(text for _, text in taken)], separator, width)
        cut = separator == "\t" and line.count("\t") == width - 1
        if not merged and (len(cells) == width or not (taken or cut)):
            return Row(number, [*cells])
    lines.put_back(taken)
    lines.searched = taken[-1][0] if taken else lines.searched
    padded = re.sub(f'" +(?=[{re.escape(separator)}]|$)', '"', line)
    cells = _cells(padded, separator)
    if len(cells) != width and separator == "\t":
        cells = line.rstrip("\n").split(separator)
    if len(cells) == width and (separator == "\t" or line.count('"') % 2 == 0):
        return Row(number, [*cells])
    return Row(number, [*cells], _UNCLOSED)


def _are_rows(lines: Sequence[str], separator: str, width: int) -> bool:
    """Whether each line is a whole row by itself. Sentences have commas, so there ids or labels must show it too."""
    rows = [line.split(separator) for line in lines if line.strip()]
    if any(len(row) != width for row in rows):
        return False
    return separator == "\t" or all(row[0].isdecimal() for row in rows) or all(is_label(row[-1]) for row in rows)
