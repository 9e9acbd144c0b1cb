"""Files that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from natlog.errors import InputError

StrPath = str | os.PathLike[str]


def check_output(path: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
    """Refuses, before any work is done, an output that cannot be written or that is one of `inputs`."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"The output {path} is a folder; give the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist; create it, or choose another output.")
    if not is_stream(path) and not os.access(path.resolve().parent, os.W_OK):
        raise InputError(f"The folder {path.parent} is read-only; choose another output.")
    if path.is_file() and any(_is_same(source, path) for source in inputs if source is not None):
        raise InputError(f"The output {path} is also an input; choose another name.")


def is_stream(path: Path) -> bool:
    """Whether this is a device or a pipe, which can be neither replaced nor read twice."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def atomic_path(path: StrPath, *, inputs: Iterable[StrPath | None] = ()) -> Iterator[Path]:
    """A scratch path, with the same extension, that takes the place of `path` if the block ends without an error."""
    check_output(path, inputs)
    if is_stream(Path(path)):
        yield Path(path)
        return
    target = Path(path).resolve()  # write through a link, not over it
    scratch = target.with_name(f".natlog-{secrets.token_hex(6)}{Path(path).suffix}")
    try:
        scratch.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = os.fspath(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: StrPath, text: str, *, inputs: Iterable[StrPath | None] = ()) -> None:
    """Writes UTF-8 text atomically."""
    with atomic_path(path, inputs=inputs) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace")


def _is_same(source: StrPath, output: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(0) if source == "-" else Path(source).stat(), output.stat())
    except OSError:
        return False
