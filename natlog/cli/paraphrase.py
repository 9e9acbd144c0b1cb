"""`natlog paraphrase`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from natlog.cli import options
from natlog.cli.terminal import Status, note, progress
from natlog.errors import InputError
from natlog.pairs import Pair
from natlog.texts import printable

if TYPE_CHECKING:
    from natlog.engine import Engine

_FIELDS = ("label", "score", "decided_by", "forward", "backward")


def command(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A file of pairs, as for predict; - for standard input.")
    ] = None,
    references: Annotated[str | None, Option(metavar="FILE", help="One text a line, in place of FILE.")] = None,
    translations: Annotated[str | None, Option(metavar="FILE", help="The text to compare with each.")] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .jsonl, .json, .csv, .tsv or .xlsx file to write."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines on a terminal too.")] = False,
    explain: Annotated[bool, Option("--explain", help="Add each direction's reason and proof.")] = False,
    model: options.Model = "general",
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    premise_column: options.PremiseColumn = None,
    hypothesis_column: options.HypothesisColumn = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    header: options.Header = None,
    sheet: options.Sheet = None,
) -> None:
    """Judge each pair both ways, and score it from 0 to 1.

    The score also serves to compare a translation with its reference. A bad row keeps its place with an error, and
    the exit status is then 3.
    """
    from natlog.corpora import read_aligned, read_pairs
    from natlog.corpora.catalogue import locate
    from natlog.corpora.writers import Format, write_file, write_text
    from natlog.files import check_output

    if file is not None and references is None and translations is None:
        columns = {"premise_column": premise_column, "hypothesis_column": hypothesis_column, "id_column": id_column}
        source = read_pairs(file, gold=False, encoding=encoding, header=header, sheet=sheet, **columns)
    elif file is None and references is not None and translations is not None:
        source = read_aligned(references, translations, encoding=encoding)
    else:
        raise InputError("Give one FILE of pairs (- for standard input), or both --references and --translations.")
    if output:
        Format.of(output)
        check_output(output, [file and locate(file), references, translations, model, lexicon])
    pairs = iter(source)
    if (first := next(pairs, None)) is None:
        raise InputError(f"{source.name}: There are no pairs; check that it was saved whole.")

    from natlog.engine import load

    run = _Run(load(model, strict=strict, lexicon=lexicon, parser=parser), explain)
    judged = run.rows(chain([first], pairs))
    if output:
        rows = [row for _, row in progress(judged, "Judging")]
        write_file(lambda: rows, output, Format.of(output))
    elif as_json or not sys.stdout.isatty():
        write_text((row for _, row in judged), sys.stdout, Format.JSONL)
    else:
        for pair, row in judged:
            print(*map(printable, _lines(pair, row)), sep="\n")
    for line in run.summary(source.describe()):
        note(line)
    if run.errors:
        raise Exit(Status.BAD_ROWS)


class _Run:
    def __init__(self, engine: Engine, explain: bool) -> None:
        self.errors: list[str] = []
        self._engine, self._explain = engine, explain
        self._scores: list[float] = []
        self._paraphrases = 0

    def rows(self, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, dict[str, Any]]]:
        from natlog.applications.paraphrasing import paraphrase_many

        checked, again = tee(map(_checked, pairs))
        usable = ((pair.premise_text, pair.hypothesis) for pair, error in again if not error)
        results = paraphrase_many(usable, engine=self._engine)
        for number, (pair, error) in enumerate(checked, start=1):
            row: dict[str, Any] = {"id": pair.id or str(number)}
            if error:
                self.errors.append(f"Line {pair.line}: {error}")
                yield pair, row | dict.fromkeys(_FIELDS) | {"error": error, "line": pair.line}
            else:
                result = next(results)
                self._scores.append(result.score)
                self._paraphrases += bool(result)
                yield pair, row | result.to_dict(self._explain)

    def summary(self, source: str) -> Iterator[str]:
        yield from self.errors[:5]
        count = len(self._scores)
        mean = f", mean score {sum(self._scores) / count:.3f}" if count else ""
        bad = f"; {len(self.errors):,} more with an error, which the mean leaves out" * bool(self.errors)
        yield f"{source}: {self._paraphrases:,} of {count:,} pairs are paraphrases{mean}{bad}"


def _checked(pair: Pair) -> tuple[Pair, str | None]:
    from natlog.applications.paraphrasing import checked_pair

    try:
        if not pair.error:
            checked_pair(pair.premise_text, pair.hypothesis)
    except InputError as error:
        return pair, str(error)
    return pair, pair.error


def _lines(pair: Pair, row: dict[str, Any]) -> Iterator[str]:
    if row["label"] is None:
        yield f"{row['id']}: line {pair.line}: {row['error']}"
        return
    yield "{id}: {label}, score {score:.2f} (forward {forward}, backward {backward})".format_map(row)
    yield from (f"    {text}" for text in (pair.premise_text, pair.hypothesis))
    yield from (f"    {side}: {row[f'{side}_reason']}" for side in ("forward", "backward") if f"{side}_reason" in row)
