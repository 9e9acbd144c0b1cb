"""Documents and lists of sentences, from files or as the library is given them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from natlog.applications.documents import Document, Passage
from natlog.corpora.records import MAX_ROW, Notes
from natlog.corpora.streams import STDIN, check_encoding, decode, open_bytes, split_lines
from natlog.errors import InputError
from natlog.files import StrPath
from natlog.language import is_foreign
from natlog.texts import MAX_HYPOTHESIS, check_text, excerpt

MAX_CHARACTERS = 3_000_000  # of all the sources together: about 1,000 pages
MAX_CLAIMS = 5_000

Source: TypeAlias = "str | os.PathLike[str] | Document"

_FILE_NAME = re.compile(r"\S{1,250}\.(?:txt|text|md|markdown|pdf|docx?|html?|csv|tsv|jsonl?)", re.IGNORECASE)
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "an Office or zip file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "RTF",
}
_PAGE = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_UNDECODED = re.compile("[\ud800-\udfff]")
_SAMPLE = 5_000  # characters that show the language


def read_document(path: StrPath, *, encoding: str | None = None) -> Document:
    """A text or Markdown file, or standard input for "-". Every line ends in "\\n", as Python reads text."""
    name = "standard input" if path == STDIN else os.fspath(path)
    try:
        return Document(_read(os.fspath(path), encoding), name)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _read(path: str, encoding: str | None) -> str:
    if encoding:
        check_encoding(encoding)
    lines, size = [], 0
    with open_bytes(path) as stream:
        for start, what in _NOT_TEXT.items():
            if stream.peek(8).startswith(start):
                raise InputError(f"This is {what}; save it as plain text or Markdown.")
        for number, line in enumerate(split_lines(decode(stream, encoding, Notes())), start=1):
            size += len(line)
            if size > MAX_CHARACTERS:
                raise InputError(f"There are more than {MAX_CHARACTERS:,} characters, which is the limit; split it.")
            if len(line) > MAX_ROW:
                raise InputError(f"Line {number} has more than {MAX_ROW:,} characters, which is the limit; break it.")
            if "\0" in line:
                raise InputError(
                    f"Line {number} has a NUL character, so the file is damaged or not text; save it again."
                )
            if _UNDECODED.search(line):
                raise InputError(f"Line {number} is not valid text in its encoding; name that with --encoding.")
            lines.append(line)
    text = "".join(lines)
    if _PAGE.match(text):
        raise InputError("This is a web page; save it as plain text or Markdown.")
    return text


def as_document(source: Source, role: str, name: str | None = None) -> Document:
    """A string is always text, never the name of a file, so that nobody's text can have a file read."""
    if isinstance(source, os.PathLike):
        document = read_document(Path(source).absolute() if os.fspath(source) == STDIN else source)
        return Document(document.text, name) if name else document
    if isinstance(source, Document):
        return source
    text = text_of(source, role)
    if _FILE_NAME.fullmatch(text):
        raise InputError(
            f"The {role} {excerpt(text)} looks like a file's name; pass pathlib.Path({text!r}) to read it."
        )
    return Document(text, name)


def as_sources(sources: Source | Iterable[Source] | Mapping[str, Source]) -> list[Document]:
    """Checked documents. Texts in a list are named by their place in it."""
    if isinstance(sources, Mapping):
        documents = [as_document(source, "source", str(name)) for name, source in sources.items()]
    elif is_single(sources):
        documents = [as_document(sources, "source")]  # type: ignore[arg-type]
    else:
        listed: Iterable[Source] = sources  # type: ignore[assignment]
        documents = [
            as_document(source, "source", None if isinstance(source, os.PathLike | Document) else f"source {number}")
            for number, source in enumerate(listed, start=1)
        ]
    if (size := sum(len(document.text) for document in documents)) > MAX_CHARACTERS:
        raise InputError(f"The sources have {size:,} characters and the limit is {MAX_CHARACTERS:,}; use fewer.")
    for document in documents:
        if is_foreign(document.text[:_SAMPLE]) and is_foreign(document.text[-_SAMPLE:]):
            raise InputError(f"{document.name or 'The source'} is not English; translate it first.")
    if not any(document.passages for document in documents):
        names = ", ".join(document.name for document in documents if document.name)
        raise InputError(f"The source{f' ({names})' * bool(names)} has no text; give a document to check against.")
    return documents


def is_single(value: object) -> bool:
    """Whether this is one text, file or Doc, as against several."""
    return (
        isinstance(value, str | bytes | os.PathLike | Document)
        or hasattr(value, "vocab")
        or not isinstance(value, Iterable)
    )


def text_of(value: Any, role: str) -> str:
    """A string, or the text of a spaCy Doc or Span."""
    text = value.text if hasattr(value, "vocab") else value
    if not isinstance(text, str):
        found = "missing" if text is None or text != text else f"of type {type(text).__name__}, not text"
        raise InputError(f"The {role} is {found}; give a string.")
    return text


def as_texts(values: Iterable[Any], role: str) -> list[str]:
    if is_single(values) or hasattr(values, "columns"):
        raise InputError(f"The {role}s are of type {type(values).__name__}; give a list of strings.")
    return [text_of(value, f"{role} at index {at}") for at, value in enumerate(values)]


def as_claims(claims: Source | Iterable[str]) -> list[tuple[str, Passage | None]]:
    """Each checked claim with its place. Headings and the lead-ins of lists are not claims."""
    found: list[tuple[str, Passage | None]]
    if is_single(claims):
        document = as_document(claims, "text of claims")  # type: ignore[arg-type]
        found = [(passage.statement, passage) for passage in document.claims]
        if not found:
            raise InputError(f"{document.name or 'The text'} has no claims; give at least one sentence.")
    else:
        found = [(text, None) for text in as_texts(claims, "claim")]  # type: ignore[arg-type]
    if len(found) > MAX_CLAIMS:
        raise InputError(f"There are {len(found):,} claims and the limit is {MAX_CLAIMS:,}; check them in parts.")
    for at, (claim, place) in enumerate(found):
        check_text(claim, f"claim at {place.place if place else f'index {at}'}", limit=MAX_HYPOTHESIS)
    return found
