"""The `natlog` command. Each subcommand is the function `command` in the module of its name."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from natlog.cli.terminal import Status, note
from natlog.errors import NatlogError
from natlog.version import VERSION

# In the order of `natlog --help`. These modules import the engine inside their functions, so that help is quick.
COMMANDS = [
    "infer",
    "predict",
    "polarity",
    "verify",
    "check",
    "paraphrase",
    "rank",
    "dedupe",
    "train",
    "evaluate",
    "compare",
    "model",
    "data",
    "setup",
]


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs one command and exits with its status."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwind, so no scratch file stays
    warnings.showwarning = lambda message, *_, **__: note(str(message))
    warnings.filterwarnings("ignore", ".*adjusting the input task iterator")  # joblib, when a run ends early
    named = [name for name in COMMANDS if name in arguments[:1]]
    build_app(named or COMMANDS)(arguments, prog_name="natlog")


def build_app(names: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )
    app.callback()(_root)
    for name in names:
        app.command(name)(_guarded(import_module(f"natlog.cli.{name}").command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"natlog {VERSION}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Does the premise entail the hypothesis, and why? Natural logic and a readable linear classifier."""


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Turns what a user can cause into one line and an exit status."""

    @wraps(command)
    def run(**options: object) -> None:
        try:
            try:
                command(**options)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _drop_output()
            raise typer.Exit(Status.CLOSED_PIPE) from None
        except KeyboardInterrupt as error:
            _fail("Interrupted.", error, Status.INTERRUPTED)
        except NatlogError as error:
            _fail(str(error), error)
        except OSError as error:
            _drop_output()
            _fail(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.", error)
        except MemoryError as error:
            _fail("Out of memory; use fewer jobs or a smaller file.", error)

    return run


def _fail(message: str, error: BaseException, status: Status = Status.FAILED) -> NoReturn:
    note(" ".join([message, *getattr(error, "__notes__", ())]))
    raise typer.Exit(status)


def _drop_output() -> None:
    """Python flushes standard output once more as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
