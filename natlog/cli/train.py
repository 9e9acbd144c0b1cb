"""`natlog train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from natlog.classifiers.presets import CLASSIFIERS, PRESETS
from natlog.cli import options
from natlog.cli.terminal import Status, note, progress
from natlog.files import check_output

_SHOWN_BAD_ROWS = 5
_FEW_PAIRS = 5_000


def command(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Labelled pairs.", show_default=False)],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="Where to save the model.")],
    preset: Annotated[str, Option("--preset", metavar="NAME", help=f"{', '.join(PRESETS)}.")] = "full",
    classifier: Annotated[str, Option("--classifier", metavar="NAME", help=f"{', '.join(CLASSIFIERS)}.")] = "svm",
    features: Annotated[
        str | None,
        Option("--features", metavar="NAMES", help="Feature families, with commas, in place of the preset's."),
    ] = None,
    base: Annotated[str | None, Option("--from", metavar="MODEL", help="A model to adapt, such as general.")] = None,
    dev: Annotated[
        str | None,
        Option("--dev", metavar="FILE", help="Pairs to tune and calibrate on. [default: held out by premise]"),
    ] = None,
    c: Annotated[float | None, Option("-C", metavar="NUMBER", help="Inverse regularisation. [default: tuned]")] = None,
    seed: Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same model.")] = 0,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    premise_column: options.PremiseColumn = None,
    hypothesis_column: options.HypothesisColumn = None,
    label_column: options.LabelColumn = None,
    labels: options.Labels = None,
    encoding: options.Encoding = None,
    header: options.Header = None,
    sheet: options.Sheet = None,
) -> None:
    """Train a model on labelled pairs, or adapt one to them."""
    from natlog.classifiers.labelled import gather
    from natlog.corpora import read_pairs
    from natlog.corpora.catalogue import locate

    paths = [*files, *filter(None, [dev])]
    check_output(output, [*map(locate, paths), base, lexicon])
    sources = [
        read_pairs(
            path,
            premise_column=premise_column,
            hypothesis_column=hypothesis_column,
            label_column=label_column,
            labels=labels,
            encoding=encoding,
            header=header,
            sheet=sheet,
        )
        for path in paths
    ]
    training = gather(sources[: len(files)])
    held_out = gather(sources[len(files) :], training.scheme) if dev else None
    problems = training.problems + (held_out.problems if held_out else [])
    for line in [source.describe() for source in sources] + problems[:_SHOWN_BAD_ROWS]:
        note(line)

    from natlog.classifiers.training import train

    with options.workers(jobs, scheduler) as n_jobs:
        model = train(
            training,
            preset=preset,
            classifier=classifier,
            families=None if features is None else [name.strip() for name in features.split(",") if name.strip()],
            base=base,
            dev=held_out,
            c=c,
            seed=seed,
            n_jobs=n_jobs,
            strict=strict,
            lexicon=lexicon,
            parser=parser,
            report=note,
            track=progress,
        )
    model.save(output)
    note(f"Saved {output}. Use it with --model, and list its weightiest features with `natlog model`.")
    if not base and preset == "full" and classifier != "kernel-svm" and len(training.pairs) < _FEW_PAIRS:
        note("With so few pairs, --from general is usually more accurate.")
    if problems:
        note(f"Rows that could not be used, and were left out: {len(problems):,}.")
        raise Exit(Status.BAD_ROWS)
