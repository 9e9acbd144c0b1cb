"""`natlog predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from natlog.cli import options
from natlog.cli.terminal import Status, note
from natlog.errors import InputError


def command(
    file: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="A file of pairs, - for standard input, or a corpus such as snli:test."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A .jsonl, .json, .csv, .tsv or .xlsx file to write."),
    ] = None,
    premises: Annotated[str | None, Option(metavar="FILE", help="One premise a line, in place of FILE.")] = None,
    hypotheses: Annotated[str | None, Option(metavar="FILE", help="One hypothesis a line.")] = None,
    model: options.Model = "general",
    explain: Annotated[bool, Option("--explain", help="Add the proof and the evidence.")] = False,
    keep_columns: Annotated[bool, Option("--keep-columns", help="Add the input's own columns.")] = False,
    form: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help="jsonl, json, csv, tsv, xlsx or table. [default: by the output]"),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish a run to --output that was broken off.")] = False,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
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
    """Judge every pair in a file: one result for each row, in order.

    A bad row keeps its place with an error and its line number, and the exit status is then 3.
    """
    from itertools import chain

    from natlog.cli.prediction import Prediction, choose_format
    from natlog.corpora import read_aligned, read_pairs
    from natlog.corpora.catalogue import locate
    from natlog.corpora.journal import journal_path
    from natlog.files import check_output, is_stream

    if file is not None and premises is None and hypotheses is None:
        source = read_pairs(
            file,
            gold=False,
            premise_column=premise_column,
            hypothesis_column=hypothesis_column,
            id_column=id_column,
            encoding=encoding,
            header=header,
            sheet=sheet,
        )
    elif file is None and premises is not None and hypotheses is not None:
        source = read_aligned(premises, hypotheses, encoding=encoding)
    else:
        raise InputError("Give one FILE of pairs (- for standard input), or both --premises and --hypotheses.")
    output = None if str(output) in ("-", "/dev/stdout") else output
    chosen = choose_format(form, output)
    resumable = output is not None and not is_stream(output)
    if resume and not resumable:
        raise InputError("--resume finishes a file; name it with --output.")
    inputs = [file and locate(file), premises, hypotheses, model, lexicon]
    if output:
        check_output(output, inputs)
    if output and resumable:
        check_output(journal_path(output), inputs)
    pairs = iter(source)
    first = next(pairs, None)  # a file that cannot be used is refused before the parser loads
    if first is None:
        raise InputError(f"{source.name}: There are no pairs; check that it was saved whole.")

    from natlog.engine import load

    with options.workers(jobs, scheduler) as n_jobs:
        engine = load(model, strict=strict, lexicon=lexicon, parser=parser)
        run = Prediction(engine, explain=explain, keep_columns=keep_columns, n_jobs=n_jobs)
        if output and chosen and resumable:
            run.to_file(chain([first], pairs), output, chosen, resume=resume, settings={"strict": strict})
        else:
            run.to_stream(chain([first], pairs), output, chosen)
    for line in run.summary(source.describe()):
        note(line)
    if run.bad:
        raise Exit(Status.BAD_ROWS)
