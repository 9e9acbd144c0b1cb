"""The XML of the RTE challenges and FraCaS. No DTD or external entity is ever fetched."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from natlog.corpora.columns import plain
from natlog.corpora.records import MAX_DEPTH, MAX_ROW, TOO_DEEP, TOO_LARGE, Record
from natlog.errors import InputError

_ROWS = ("pair", "problem", "row", "example", "item")
_HEADINGS = ("section", "subsection")  # FraCaS marks them with <comment class="section">
_MAX_ENTITY = 200  # characters
_DECLARED = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", re.IGNORECASE)


def declared_encoding(start: bytes) -> str | None:
    """A legacy encoding that the file declares. Editors keep a declaration of UTF-8 whatever they save as."""
    found = _DECLARED.match(start)
    return found[1].decode() if found else None


def xml_records(blocks: Iterable[str]) -> Iterator[Record]:
    """One record for each row element: its attributes, and the text of each child."""
    reader = _Reader()
    try:
        for at, block in enumerate(blocks):
            if at == 0:
                reader.offset = block[: len(block) - len(block.lstrip())].count("\n")
                block = block.lstrip()
            reader.feed(block)
            yield from reader.finished
            reader.finished.clear()
        reader.parser.Parse("", True)
        yield from reader.finished
    except expat.ExpatError as error:
        line = error.lineno + reader.offset
        raise InputError(f"The XML is broken on line {line} ({expat.ErrorString(error.code)}); correct it.") from error
    except UnicodeError as error:
        raise InputError("The file has bytes that are not valid in its encoding; give --encoding.") from error


class _Reader:
    def __init__(self) -> None:
        self.finished: list[Record] = []
        self.offset = 0  # blank lines above the declaration
        self._open: list[str] = []
        self._headings: dict[str, str] = {}
        self._heading: str | None = None
        self._row_depth: int | None = None
        self._fields: dict[str, list[str]] = {}
        self._text: list[str] = []
        self._line = self._size = self._unread = 0
        self._error: str | None = None
        self.parser = expat.ParserCreate()
        self.parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_NEVER)
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.EntityDeclHandler = self._declare
        self.parser.SkippedEntityHandler = self._skip
        self.parser.ExternalEntityRefHandler = self._skip

    def feed(self, block: str) -> None:
        self._unread += len(block)  # expat holds a tag or a comment until it ends
        self.parser.Parse(block, False)
        if self._unread > MAX_ROW:
            raise InputError(f"Line {self.parser.CurrentLineNumber}: {TOO_LARGE}")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._unread = 0
        self._open.append(tag)
        if len(self._open) > MAX_DEPTH:
            raise InputError(f"Line {self.parser.CurrentLineNumber}: {TOO_DEEP}")
        if self._row_depth is None:
            self._text, self._size, self._error = [], 0, None
            self._heading = attributes.get("class") if attributes.get("class") in _HEADINGS else None
            if plain(tag.rpartition(":")[2]) in _ROWS:
                self._row_depth, self._line = len(self._open), self.parser.CurrentLineNumber + self.offset
                # RTE-1 calls its label "value".
                self._fields = {"label" if name == "value" else name: [text] for name, text in attributes.items()}
        elif len(self._open) == self._row_depth + 1:
            self._text = []
            self._grow(len(tag))

    def _end(self, tag: str) -> None:
        if self._row_depth is None:
            if self._heading:
                self._headings[self._heading] = self._joined()
            self._heading = None
        elif len(self._open) == self._row_depth + 1 and self._size <= MAX_ROW:
            self._fields.setdefault(tag.rpartition(":")[2], []).append(self._joined())
        elif len(self._open) == self._row_depth:
            fields = {name: texts if len(texts) > 1 else texts[0] for name, texts in self._fields.items()}
            self.finished.append(Record(self._line, {**self._headings, **fields}, self._error))
            self._row_depth = None
        self._open.pop()

    def _joined(self) -> str:
        return " ".join(filter(None, map(str.strip, "".join(self._text).split("\n"))))

    def _characters(self, text: str) -> None:
        self._unread = 0
        if self._grow(len(text)):
            self._text.append(text)

    def _grow(self, size: int) -> bool:
        self._size += size
        if self._size > MAX_ROW:
            self._error = TOO_LARGE
        return self._size <= MAX_ROW

    def _declare(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is not None and (len(value) > _MAX_ENTITY or re.search(r"[&%][^\s;#]+;", value)):
            raise InputError(
                f"The XML entity {name!r} holds another entity or more than {_MAX_ENTITY} characters, which is the"
                " limit; write its text out."
            )

    def _skip(self, *_: object) -> int:
        self._error = "The row uses an entity from outside the file, which is never loaded; write its text out."
        return 1
