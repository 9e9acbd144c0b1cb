"""`natlog evaluate`."""

from typing import Annotated

from typer import Argument

from natlog.cli import options


def command(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Files of labelled pairs, or corpora such as snli:test.")
    ],
    model: options.Model = "general",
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
    """Score a model on labelled pairs.

    Rows without a gold label are counted, not scored. Bad rows are listed, and the exit status is then 3.
    """
    from natlog.cli.reporting import Outputs, finish, read_gold
    from natlog.cli.terminal import progress

    outputs = Outputs(json, form, output, html, inputs=[*files, model, lexicon, annotations])
    sets = [
        read_gold(
            file,
            labels=labels,
            premise_column=premise_column,
            hypothesis_column=hypothesis_column,
            label_column=label_column,
            id_column=id_column,
            encoding=encoding,
            header=header,
            sheet=sheet,
        ).prepared(two_way=two_way, sample=sample, seed=seed)
        for file in files
    ]

    from natlog.engine import load
    from natlog.evaluation.evaluation import Evaluations, evaluate

    engine = load(model, strict=strict, lexicon=lexicon, parser=parser)
    found = [evaluate(gold, engine, by=by or (), annotations=annotations, n_jobs=jobs, track=progress) for gold in sets]
    outputs.write(found[0] if len(found) == 1 else Evaluations(found))
    finish(sets)
