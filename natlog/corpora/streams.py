"""Files, gzip and standard input as a stream of lines."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast

from natlog.corpora.records import MAX_ROW, Notes
from natlog.errors import InputError

STDIN = "-"
_BLOCK = 1 << 16
# Almost any bytes are valid Windows-1252, so it comes last. The first two need a byte-order mark.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252"]
_UNMARKED_UTF16 = ["utf_16_le", "utf_16_be"]


@contextmanager
def open_bytes(path: str | Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file or of standard input, unzipped if they are gzip."""
    with ExitStack() as stack:
        try:
            raw = sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
        except FileNotFoundError:
            raise InputError("There is no such file; check the path.") from None
        except IsADirectoryError:
            raise InputError("This is a folder; name a file in it.") from None
        stream = cast(io.BufferedReader, raw if hasattr(raw, "peek") else io.BufferedReader(raw))
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = cast(io.BufferedReader, stack.enter_context(gzip.GzipFile(fileobj=stream)))
        try:
            yield stream
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"The compressed data is damaged or cut short ({error}); get the file again.") from error


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except LookupError:
        raise InputError(f"Unknown encoding {name!r}; give --encoding a name such as utf-8 or cp1252.") from None


def decode(stream: IO[bytes], encoding: str | None, notes: Notes) -> Iterator[str]:
    """The text in blocks. The first block that is not plain ASCII settles the encoding.

    Bytes that are invalid in it become lone surrogates, so that only their row is refused.
    """
    decoder = None
    for at, block in enumerate(iter(partial(_read_block, stream), b"")):
        wide = at == 0 and 3 * block.count(0) > len(block)
        if decoder is None and (encoding or wide or not block.isascii()):
            encoding = encoding or _detect(block, _ENCODINGS[:2] + _UNMARKED_UTF16 if wide else _ENCODINGS)
            decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
            if not codecs.lookup(encoding).name.startswith("utf-8"):
                notes.remarks["encoding"] = f"read as {codecs.lookup(encoding).name}"
        try:
            text = decoder.decode(block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            raise InputError(f"The file is not valid {encoding}; name its encoding with --encoding.") from error
        yield text.removeprefix("\ufeff") if at == 0 else text
    if decoder and decoder.getstate()[0]:
        yield "\udcff"  # the file ends inside a character


def read_text(path: str | Path) -> str:
    """A small file as a whole. An error names the file."""
    try:
        with open_bytes(path) as stream:
            return "".join(decode(stream, None, Notes()))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends as "\\n". Of one past `MAX_ROW` only enough is kept to show that it is too long."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for block in blocks:
        *lines, last = newlines.decode(block).split("\n")
        for line in lines:
            yield f"{rest}{line}\n"
            rest = ""
        if len(rest) <= MAX_ROW:
            rest += last
    if rest := rest + newlines.decode("", final=True):
        yield rest


def _read_block(stream: IO[bytes]) -> bytes:
    """About `_BLOCK` bytes that do not end inside a character."""
    block = stream.read(_BLOCK)
    while len(block) in range(_BLOCK, 2 * _BLOCK) and block[-1] >= 0x80 and (more := stream.read(4)):
        block += more
    return block


def _detect(block: bytes, candidates: list[str]) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(block, cp_isolation=candidates, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise InputError("The file is not text in UTF-8, UTF-16 or Windows-1252; name its encoding with --encoding.")
    return min((match.encoding for match in matches), key=lambda name: (*_ENCODINGS, name).index(name))
