"""Messages, progress and exit statuses."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TypeVar

from rich.console import Console

from natlog.texts import printable

T = TypeVar("T")


class Status(IntEnum):
    """Exit statuses. Typer gives 2 for a wrong option."""

    FAILED = 1
    BAD_ROWS = 3
    CLAIMS_FAILED = 4
    INTERRUPTED = 130
    CLOSED_PIPE = 141


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")


def console(*, stderr: bool = False) -> Console:
    """A Rich console that reads no markup in text. Pass users' text through `printable` first."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() or "COLUMNS" in os.environ else 160
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def note(message: str) -> None:
    """One line on standard error."""
    print(f"natlog: {printable(message)}", file=sys.stderr)


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """The items, counted on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(description), total=total)
        for item in items:
            yield item
            bar.advance(task)
