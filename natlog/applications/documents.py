"""Documents as passages: statements that can be judged one at a time, each with its place in the text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from typing import Any

from natlog.applications import lists
from natlog.applications.blocks import (
    MAX_SENTENCE,
    Block,
    Kind,
    blocks,
    detokenized,
    is_tokenized,
    looks_like_heading,
    names_a_topic,
    plain,
    sentences,
)
from natlog.applications.words import members
from natlog.errors import InputError

MAX_PASSAGES = 100_000

_CELL = re.compile(r"(?:\\\||[^|])+")
_NUMBERING = re.compile(r"^(?:(?:section|article|clause|chapter|part)\s+)?\d+(?:\.\d+)*[.):]?\s+", re.IGNORECASE)
_LINE_BREAK = re.compile(r"\r\n?|\n")
_GENERIC_HEADINGS = members("generic heading") | {""}
_MOST_NESTING = 8


@dataclass(frozen=True)
class Passage:
    """A sentence, list item or table cell. `text` is `document.text[start:end]`."""

    file: str | None
    line: int
    start: int
    end: int
    text: str
    statement: str  # what is judged: the text without markup, and with its list's lead-in or its table's headings
    heading: str = ""  # of its section
    is_heading: bool = field(default=False, repr=False)  # or a lead-in: it asserts nothing by itself

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.file else f"line {self.line}"

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "is_heading"}


@dataclass(frozen=True, eq=False)
class Document:
    """Plain text or Markdown."""

    text: str = field(repr=False)
    name: str | None = None

    @cached_property
    def tokenized(self) -> bool:
        return is_tokenized(self.text)

    @property
    def title(self) -> str:
        """The heading that the text starts with, if any."""
        return self.passages[0].heading if self.passages else ""

    @property
    def claims(self) -> list[Passage]:
        """The passages that assert something: all but the lead-ins of lists, and headings that only name a topic."""
        return [passage for passage in self.passages if not passage.is_heading]

    @cached_property
    def passages(self) -> list[Passage]:
        found = list(islice(_Splitter(self).passages(), MAX_PASSAGES + 1))
        if len(found) > MAX_PASSAGES:
            name = self.name or "The text"
            raise InputError(f"{name} has more than {MAX_PASSAGES:,} sentences, which is the limit; split it.")
        return [passage for passage in found if any(map(str.isalnum, passage.statement))]


@dataclass
class _Item:
    block: Block
    below: list["_Item"] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.below[-1].end if self.below else self.block.end


class _Splitter:
    def __init__(self, document: Document) -> None:
        self._text, self._name = document.text, document.name
        self._lines = [0, *(found.end() for found in _LINE_BREAK.finditer(document.text))]
        self._tokenized = document.tokenized
        self._heading = ""

    def passages(self) -> Iterator[Passage]:
        groups = [(kind, list(group)) for kind, group in groupby(self._blocks(), key=lambda block: block.kind)]
        lead_in = ""
        for at, (kind, group) in enumerate(groups):
            if kind is Kind.ITEM:
                under_heading = at > 0 and groups[at - 1][0] is Kind.HEADING
                yield from self._list(_nested(group), lead_in or lists.heading_lead_in(self._heading) * under_heading)
            elif kind is Kind.ROW:
                yield from self._table(group)
            else:
                found = [passage for block in group for passage in self._prose(block)]
                listed = at + 1 < len(groups) and groups[at + 1][0] is Kind.ITEM
                if listed and kind is Kind.PARAGRAPH and found and lists.leads_in(found[-1].statement):
                    lead_in = found[-1].statement
                    yield from found[:-1]
                    yield self._passage(found[-1].start, found[-1].end, is_heading=not any(map(str.isdigit, lead_in)))
                    continue
                yield from found
            lead_in = ""

    def _blocks(self) -> list[Block]:
        """In plain text, a short unpunctuated line above a full sentence is a heading."""
        found = list(blocks(self._text))
        for before, block, after in zip([None, *found], found, found[1:], strict=False):
            own = self._text[block.start : block.end]
            if block.kind in (Kind.HEADING, Kind.ROW) or not looks_like_heading(own) or lists.is_clause(plain(own)):
                continue
            if block.kind is Kind.PARAGRAPH:
                heads = after.kind is not Kind.PARAGRAPH or not looks_like_heading(self._text[after.start : after.end])
                heads = heads and not lists.leads_in(own)
            else:
                listed = before is not None and before.kind is Kind.ITEM and before.level == block.level
                introduced = before is not None and self._text[before.end - 1] == ":"
                heads = block.level[1] != "bullet" and after.level != block.level and not listed and not introduced
            if heads:
                block.kind, block.guessed = Kind.HEADING, True
        return found

    def _prose(self, block: Block) -> list[Passage]:
        if block.kind is not Kind.HEADING or block.end - block.start > MAX_SENTENCE:
            spans = sentences(self._text, block.start, block.end, tokenized=self._tokenized)
            return [self._passage(start, end) for start, end in spans]
        self._heading = _NUMBERING.sub("", plain(self._text[block.start : block.end]))
        # A line that was only guessed to be a heading may be a claim, which must not go unchecked.
        asserts = lists.is_clause(self._heading) or (block.guessed and not names_a_topic(self._heading))
        return [self._passage(block.start, block.end, self._heading, is_heading=not asserts)] if self._heading else []

    def _list(self, items: list[_Item], lead_in: str) -> Iterator[Passage]:
        lead_in = lead_in[-MAX_SENTENCE:]
        start, end = items[0].block.start, items[-1].end
        if lead_in and not any(item.below for item in items):
            texts = [plain(self._text[item.block.start : item.block.end]) for item in items]
            if not lists.distributes(lead_in, texts):
                yield self._passage(start, end, lists.joined(lead_in, texts)[: 4 * MAX_SENTENCE])
                return
        for item in items:
            found = self._prose(item.block)
            if found and lead_in:
                found[0] = self._passage(found[0].start, found[0].end, lists.completed(lead_in, found[0].statement))
            inner = ""
            if item.below and found and lists.leads_in(own := plain(found[-1].text), nested=True):
                last = found.pop()
                inner = last.statement.rstrip(".:") + ":" * own.endswith(":")
                found.append(self._passage(last.start, last.end, last.statement, is_heading=own.endswith(":")))
            yield from found
            if item.below:
                yield from self._list(item.below, inner or lead_in)

    def _table(self, rows: list[Block]) -> Iterator[Passage]:
        headings: list[str] = []
        for at, row in enumerate(rows):
            cells = [plain(cell[:MAX_SENTENCE]) for cell in _CELL.findall(self._text, row.start, row.end)]
            ruled = at + 1 < len(rows) and "-" in self._text[row.end : rows[at + 1].start]
            if ruled or not cells:
                headings = cells
                continue
            for column, cell in enumerate(cells[1:], start=1):
                heading = headings[column] if column < len(headings) else ""
                subject = cells[0] if heading.lower() in _GENERIC_HEADINGS else f"The {heading} of {cells[0]}"
                if cell:
                    yield self._passage(row.start, row.end, f"{subject} is {cell.rstrip('.')}.")
            if len(cells) == 1:
                yield self._passage(row.start, row.end, cells[0])

    def _passage(self, start: int, end: int, statement: str = "", *, is_heading: bool = False) -> Passage:
        text = self._text[start:end]
        line = bisect_right(self._lines, start)
        statement = statement or plain(text)
        statement = detokenized(statement) if self._tokenized else statement
        return Passage(self._name, line, start, end, text, statement, self._heading, is_heading)


def _nested(group: list[Block]) -> list[_Item]:
    """An item stands below the one before it if it is indented further or has a new style of marker."""
    top: list[_Item] = []
    path: list[_Item] = []
    for block in group:
        indent, style = block.level
        while path and path[-1].block.level[0] > indent + 1:
            path.pop()
        levels = [(abs(item.block.level[0] - indent) <= 1, item.block.level[1]) for item in path]
        if (True, style) in levels:
            del path[levels.index((True, style)) :]
        del path[_MOST_NESTING:]
        (path[-1].below if path else top).append(item := _Item(block))
        path.append(item)
    return top
