"""`natlog compare`."""

from typing import Annotated

from typer import Argument, Option

from natlog.cli import options


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A file of labelled pairs, or a corpus such as snli:test.")],
    against: Annotated[
        list[str] | None,
        Option(
            metavar="SYSTEM",
            help="hf:NAME, a file of predictions (a,b or 'seed*.txt' for several seeds), a natlog model or a preset."
            " TITLE=SYSTEM names it. May be repeated.",
        ),
    ] = None,
    model: options.Model = "general",
    label_order: Annotated[
        str | None,
        Option(metavar="NAMES", help="What 0, 1, 2 in predictions stand for, as in contradiction,neutral,entailment."),
    ] = None,
    train: Annotated[
        str | None, Option(metavar="FILE", help="Pairs to train the baselines on. [default: cross-validation]")
    ] = None,
    audit: Annotated[bool, Option("--audit/--no-audit", help="Whether to audit the data set itself.")] = True,
    two_way: options.TwoWay = False,
    by: options.By = None,
    annotations: options.Annotations = None,
    sample: options.Sample = None,
    seed: options.Seed = 0,
    json: options.Json = False,
    form: options.ReportFormat = None,
    output: options.ReportFiles = None,
    html: options.Html = None,
    jobs: options.Jobs = 1,
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    labels: options.Labels = None,
    premise_column: options.PremiseColumn = None,
    hypothesis_column: options.HypothesisColumn = None,
    label_column: options.LabelColumn = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    header: options.Header = None,
    sheet: options.Sheet = None,
) -> None:
    """Compare other systems with natlog and with simple baselines on the same pairs."""
    from functools import partial

    from natlog.cli.reporting import Outputs, finish, read_gold
    from natlog.cli.terminal import progress
    from natlog.evaluation.opponents import find_opponents

    opponents = find_opponents(against or [])
    used = [path for opponent in opponents for path in opponent.files]
    outputs = Outputs(json, form, output, html, inputs=[file, train, model, lexicon, annotations, *used])
    read = partial(
        read_gold,
        labels=labels,
        premise_column=premise_column,
        hypothesis_column=hypothesis_column,
        label_column=label_column,
        id_column=id_column,
        encoding=encoding,
        header=header,
        sheet=sheet,
    )
    gold = read(file).prepared(two_way=two_way, sample=sample, seed=seed)
    training = read(train) if train else None

    from natlog.engine import load
    from natlog.evaluation.comparison import compare

    found = compare(
        gold,
        opponents,
        load(model, strict=strict, lexicon=lexicon, parser=parser),
        label_order=label_order,
        train=training,
        audit=audit,
        by=by or (),
        annotations=annotations,
        seed=seed,
        n_jobs=jobs,
        track=progress,
    )
    outputs.write(found)
    finish([gold, *filter(None, [training])])
