"""Finished rows of a run, kept beside its output until that is whole, so that a broken run can go on."""

import json
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from natlog.errors import InputError
from natlog.pairs import Pair

_FORMAT = 1


def journal_path(output: Path) -> Path:
    return output.with_name(f".{output.name[-200:]}.partial")


class Journal:
    """A line of settings, then one line for each row: a checksum of the line, one of its input, and the result.

    It is deleted when its block ends well, or before any row is done.
    """

    def __init__(self, output: Path, settings: Mapping[str, object]) -> None:
        self.path = journal_path(output)
        self.count = 0
        self._settings = json.dumps({"format": _FORMAT, **settings}, sort_keys=True, default=str).encode() + b"\n"
        self._keep = False
        # Only its owner may read it: the output that it stands for may be private.
        self._file = os.fdopen(os.open(self.path, os.O_RDWR | os.O_CREAT | _NO_FOLLOW, 0o600), "r+b", buffering=0)
        self._lock(output)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._file.close()
        if error is None or not (self.count or self._keep):
            self.path.unlink(missing_ok=True)
        elif not isinstance(error, InputError):
            error.add_note(f"{self.count:,} rows are done; run the same command with --resume to finish.")

    def start(self) -> None:
        self._file.truncate(0)
        self._file.seek(0)
        self._write(self._settings)

    def resume(self, pairs: Iterator[Pair]) -> None:
        """Takes from `pairs` the rows that are done, and checks that they have not changed."""
        with self.path.open("rb") as saved:
            settings = saved.readline()
            if not settings.endswith(b"\n"):
                return self.start()
            self._keep = True
            if settings != self._settings:
                raise InputError("The broken run had another model or other options; give the same, or omit --resume.")
            end = len(settings)
            for line in saved:
                if not line.endswith(b"\n") or line[:8] != _checksum(line[8:]):
                    break  # where the run was cut off
                pair = next(pairs, None)
                if pair is None or line[8:16] != _input_checksum(pair):
                    raise InputError(f"Row {self.count + 1:,} has changed since the broken run; omit --resume.")
                self.count, end = self.count + 1, end + len(line)
        self._file.truncate(end)
        self._file.seek(end)

    def add(self, pair: Pair, row: Mapping[str, object]) -> None:
        entry = _input_checksum(pair) + json.dumps(row, default=str).encode() + b"\n"
        self._write(_checksum(entry) + entry)
        self.count += 1

    def rows(self) -> Iterator[dict[str, Any]]:
        with self.path.open("rb") as saved:
            for line in islice(saved, 1, None):
                yield json.loads(line[16:])

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            error.filename = str(self.path)
            raise

    def _lock(self, output: Path) -> None:
        with suppress(ImportError):  # Windows has no flock
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._file.close()
                raise InputError(f"Another run is writing {output}; wait for it, or choose another output.") from None
            except OSError:  # nor have some network file systems
                pass


_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)


def _input_checksum(pair: Pair) -> bytes:
    return _checksum(ascii((pair.id, pair.premise, pair.hypothesis, pair.error, pair.columns)).encode())
