"""`natlog verify`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument, Exit, Option

from natlog.cli import options
from natlog.cli.terminal import Status, note
from natlog.errors import InputError
from natlog.labels import Scheme


def command(
    file: Annotated[str, Argument(help="Output of `infer --json` or `predict --explain`; - for standard input.")],
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    latex: Annotated[bool, Option("--latex", help="Print each proof that holds as a LaTeX table.")] = False,
) -> None:
    """Replay saved proofs with the checker."""
    from natlog.prover import ProofError, Prover
    from natlog.prover.verification import verify
    from natlog.syntax import load_parser
    from natlog.texts import printable

    words = Prover(lexicon=lexicon).lexicon
    held = failed = 0
    for number, record in enumerate(_records(file), start=1):
        saved = record.get("proof", record if "edits" in record else None) if isinstance(record, dict) else record
        if saved is None:
            continue
        try:
            proof = verify(saved, load_parser(parser), words)
            if record.get("label") in [label for label in Scheme.THREE_WAY.labels if label != proof.label]:
                raise ProofError(f"The proof is of {proof.label}, which is not the record's label.")
        except ProofError as error:
            failed += 1
            print(printable(f"record {number}: invalid. {error}"))
        else:
            held += 1
            print(proof.to_latex() if latex else f"record {number}: valid, {proof.label}")
    if not held and not failed:
        raise InputError(f"{file} has no proof; save one with `natlog infer --json` or `natlog predict --explain`.")
    note(f"{held} valid, {failed} invalid.")
    if failed:
        raise Exit(Status.FAILED)


def _records(file: str) -> Iterator[Any]:
    """The values of a JSON or JSON Lines file; an array gives its members."""
    from natlog.corpora.streams import read_text

    text = read_text(file).strip()
    at = 0
    while at < len(text):
        try:
            value, at = json.JSONDecoder().raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, at) + 1
            raise InputError(f"{file}, from line {line}: not JSON; use the output of --json or --explain.") from error
        yield from value if isinstance(value, list) else [value]
        while at < len(text) and text[at].isspace():
            at += 1
