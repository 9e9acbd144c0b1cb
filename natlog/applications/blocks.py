"""The headings, paragraphs, list items and table rows of plain text or Markdown, and the sentences in them.

Markdown parsers give no character offsets and know neither "(a)" nor "•", so lines are classified here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from natlog.applications.words import FUNCTION_WORDS, members, words_of
from natlog.lexicons.morphology import lemmatize

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_SENTENCE = 1_000  # characters; a longer run is cut, so that text without stops still takes linear time

_LINE = re.compile(r"[^\r\n\f\v\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_QUOTED = re.compile(r"(?:[ \t]*>)*")
_FENCE = re.compile(r"(?:```|~~~)+\s*(\w*)")
_PROSE = ("", "text", "txt", "plaintext", "md", "markdown")
_RULE = re.compile(r"[-=_*|: \t]+")
_HEADING = re.compile(r"#{1,6}\s+")
_EMPHASISED = re.compile(r"(\*\*|__)[^*_]+\1")
_MARKER = re.compile(
    r"(?:(?P<bullet>[-*+–—]\s+(?:\[[ xX]\]\s+)?|[•◦▪‣●■·\uf0b7]\s*)"
    r"|(?:\*\*)?(?:(?P<clause>\d{1,3}(?:\.\d{1,3})+)(?:\.|(?=(?:\*\*)?\s+[A-Z*“\"]))|\(?(?P<number>\d{1,3})[.)]"
    r"|\(?(?P<roman>[ivx]{2,4}|i)[.)]|\(?(?P<letter>[a-z])[.)]|\(?(?P<capital>[A-Z])\))(?:\*\*)?\s+)"
)
_CLOSERS = "\"'”’»)]*_ \t\u00a0\u200b"
_STOP = re.compile(r"(?<![.!?…])[.!?…]+[\"'”’»)\]*_]*(?:\[\d+\])*\s+")
_LAST_WORD = re.compile(r"[\w.]*$")
_NEXT_WORD = re.compile(r"[\W_]{0,8}(\w*)")
_INITIALS = re.compile(r"(?:[a-z]\.)*[a-z]")
_MARKUP = re.compile(r"[*_`\[<&\\]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff]")
_SPACED = re.compile(r"\( \w|\w \)|[$£] \d|\w - [a-z]+ - [a-z]|\w [,.:;] |\d, \d{3}\b|\d\. \d")
_UNSPACED = re.compile(r"\(\w|[$£]\d|[a-z]-[a-z]|\d[.,]\d")
_SPLIT_DECIMAL = re.compile(r"\d\. \d")
_DETOKENIZING = [
    (re.compile(r"(?<=\d)(,) (?=\d{3}\b)|(?<=\d)([.:]) (?=\d)"), r"\1\2"),
    (re.compile(r" - - "), " -- "),
    (re.compile(r"(?<=\w) - (?=\w)"), "-"),
    (re.compile(r"([($£]) | ([),.;:!?%]|'s\b|n't\b)"), r"\1\2"),
]
_TITLES, _NUMBERED, _ABBREVIATIONS = members("title"), members("numbered"), members("abbreviation")
_MOST_COLUMNS = 60
_HEADING_WORDS = 8
_NARROWEST = 50  # columns to which text is wrapped


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()


@dataclass
class Block:
    """A stretch of the text, without its marker."""

    kind: Kind
    start: int
    end: int
    level: tuple[int, str] = (0, "")  # an item's indentation and the style of its marker
    guessed: bool = False  # a heading that has no markup


class _Line(NamedTuple):
    start: int
    text: str
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def blocks(text: str) -> Iterator[Block]:
    for lines in _runs(text):
        found: list[Block] = []
        width = max(_NARROWEST, *(len(line.text) for line in lines))
        wrapped = any(_is_closed(line.text) for line in lines)
        table = any("|" in line.text and _RULE.fullmatch(line.text) for line in lines)
        last = None  # the line before, if this one may continue it
        for line in lines:
            marker = _MARKER.match(line.text)
            if _RULE.fullmatch(line.text):
                if last and not table and found[-1].start == last.start and not _is_closed(last.text):
                    found[-1].kind = Kind.HEADING
            elif heading := _HEADING.match(line.text):
                found.append(Block(Kind.HEADING, line.start + heading.end(), line.start + len(line.text.rstrip("# "))))
            elif (line.text.startswith("|") or (table and "|" in line.text)) and line.text.count("|") <= _MOST_COLUMNS:
                found.append(Block(Kind.ROW, line.start, line.end))
            else:
                wraps = last is not None and _continues(last.text, line.text, width, wrapped)
                if marker and not (wraps and last and _is_wrapped_number(marker, last.text, found[-1])):
                    level = (line.indent, _style(marker, found))
                    found.append(Block(Kind.ITEM, line.start + marker.end(), line.end, level))
                elif wraps:
                    found[-1].end = line.end
                else:
                    found.append(Block(Kind.PARAGRAPH, line.start, line.end))
                last = line
                continue
            last = None
        yield from (block for block in found if block.start < block.end)


def unmarked(line: str) -> str:
    """A line without its bullet or number."""
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker and not marker["clause"] else line


def looks_like_heading(text: str) -> bool:
    """Whether a paragraph or numbered line of plain text is short and unpunctuated, or all in bold."""
    words = plain(text).split()
    if not words or len(words) > _HEADING_WORDS or words[-1].endswith((":", ",", ";")) or text[0].islower():
        return False
    return bool(_EMPHASISED.fullmatch(text) and len(words) < 5) or not _is_closed(text)


def names_a_topic(heading: str) -> bool:
    """Whether a heading is too short to say anything: "Key points", but not "Nobody died"."""
    words = words_of(heading)
    return len(words) <= 3 and not any(word.isdigit() or lemmatize(word, "VBD") != word for word in words[1:])


def is_tokenized(text: str) -> bool:
    """Whether a tokenizer has put spaces around punctuation, as in many corpora: "( 3, 800 km )"."""
    spaced = len(_SPACED.findall(text))
    return spaced > 0 and spaced + text.count(" - ") > 2 * len(_UNSPACED.findall(text)) + 2


def detokenized(text: str) -> str:
    for pattern, replacement in _DETOKENIZING:
        text = pattern.sub(replacement, text)
    return text


def sentences(text: str, start: int, end: int, *, tokenized: bool = False) -> Iterator[tuple[int, int]]:
    """The offsets of the sentences between two offsets."""
    cased = not text[start:end].islower()
    for stop in _STOP.finditer(text, start, end):
        decimal = tokenized and _SPLIT_DECIMAL.match(text, max(stop.start() - 1, 0))
        if not decimal and _ends_sentence(text, stop, cased):
            yield from _pieces(text, start, stop.start() + len(stop[0].rstrip()))
            start = stop.end()
    yield from _pieces(text, start, end)


def plain(text: str) -> str:
    """The text on one line, without Markdown's emphasis, links and tags."""
    text = " ".join(_INVISIBLE.sub("", re.sub(r"\n[ \t>]*", " ", text)).split())
    if not _MARKUP.search(text):
        return text
    tokens = _markdown().parseInline(text)[0].children or []
    shown = "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
    return " ".join(shown.replace("**", "").split())


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _runs(text: str) -> Iterator[list[_Line]]:
    """The lines between blank ones. Fenced code is left out."""
    run: list[_Line] = []
    code = False
    for found in _LINE.finditer(text):
        line = found[0][_QUOTED.match(found[0]).end() :]  # type: ignore[union-attr]
        body = line.lstrip(" \t\u00a0\u200b\ufeff")
        fence = _FENCE.fullmatch(body.rstrip())
        if fence:
            code = not code and fence[1].lower() not in _PROSE
        if body.strip() and not fence and not code:
            indent = len(line[: len(line) - len(body)].expandtabs(4))
            run.append(_Line(found.end() - len(body), body.rstrip(), indent))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _is_closed(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))


def _continues(before: str, line: str, width: int, wrapped: bool) -> bool:
    """Whether a line break only wraps a paragraph, as against ending a heading or an entry."""
    if before.endswith(",") or (before.rpartition(" ")[2] in FUNCTION_WORDS and not line[0].isupper()):
        return True
    if not wrapped or before.endswith(":"):
        return line[0].islower() and not before[0].islower() and not before.endswith(":")
    full = len(before) + len(line.partition(" ")[0]) >= 0.8 * min(width, 100) and len(before) <= 130
    return full or not line[0].isupper() or _is_closed(before) or before.rpartition(" ")[2] in FUNCTION_WORDS


def _is_wrapped_number(marker: re.Match[str], before: str, block: Block) -> bool:
    """Whether what looks like a marker ends a wrapped sentence: "... on page" and then "12. Next ..."."""
    unfinished = before[-1].isalpha() and len(before) > _NARROWEST
    return unfinished and block.kind is Kind.PARAGRAPH and marker["number"] not in (None, "1")


def _style(marker: re.Match[str], before: list[Block]) -> str:
    style = marker.lastgroup or ""
    letter = marker[style]
    if style == "clause":
        return f"clause {letter.count('.')}"
    last = before[-1].level[1] if before else ""
    if letter in ("v", "x") and last == "roman":
        return last
    lettered = sum(block.level[1] == "letter" for block in before[-8:])
    return "letter" if letter == "i" and lettered == 8 else style


def _ends_sentence(text: str, stop: re.Match[str], cased: bool) -> bool:
    following = _NEXT_WORD.match(text, stop.end())[1]  # type: ignore[index]
    word = _LAST_WORD.search(text[max(stop.start() - 12, 0) : stop.start()])[0].lower()  # type: ignore[index]
    plain_stop = stop[0].rstrip() == "."
    if plain_stop and (word in _TITLES or (word in _NUMBERED and following[:1].isdigit())):
        return False
    if plain_stop and (word in _ABBREVIATIONS or _INITIALS.fullmatch(word)):
        return following.lower() in FUNCTION_WORDS and following[0].isupper()
    return not (cased and following.islower()) or (plain_stop and len(word) > 4 and word not in _NUMBERED)


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > MAX_SENTENCE:
        limit = start + MAX_SENTENCE
        cuts = (text.rfind(mark, start + MAX_SENTENCE // 2, limit) for mark in ("; ", ", ", " "))
        cut = next((at + 1 for at in cuts if at > 0), limit)
        yield start, cut
        start = cut
    if start < end:
        yield start, end
