"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

Model = Annotated[
    str,
    Option("--model", "-m", metavar="MODEL", help="general, captions, prover, or the path of a trained model."),
]
Strict = Annotated[bool, Option("--strict", help="Do not take matching phrases to name the same thing.")]
Lexicon = Annotated[Path | None, Option("--lexicon", metavar="FILE", help="Your own word relations.")]
Parser = Annotated[
    str | None, Option("--parser", metavar="NAME", help="A spaCy pipeline's name or folder. [default: en_core_web_md]")
]
Jobs = Annotated[int, Option("--jobs", "-j", metavar="N", help="Worker processes; -1 for one per core.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
RequireProof = Annotated[bool, Option("--require-proof", help="Accept only entailment that is proved.")]
Column = Annotated[str | None, Option("--column", metavar="COLUMN", help="The column of a table that holds the texts.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

# How to read a file of pairs: the keywords of `natlog.corpora.read_pairs`.
PremiseColumn = Annotated[
    str | None, Option("--premise-column", metavar="COLUMN", help="The premises' column, by name or number.")
]
HypothesisColumn = Annotated[
    str | None, Option("--hypothesis-column", metavar="COLUMN", help="The hypotheses' column, by name or number.")
]
LabelColumn = Annotated[str | None, Option("--label-column", metavar="COLUMN", help="The gold labels' column.")]
IdColumn = Annotated[str | None, Option("--id-column", metavar="COLUMN", help="The ids' column.")]
Labels = Annotated[
    str | None,
    Option(
        "--labels",
        metavar="SCHEME",
        help="three-way, two-way or paraphrase; or what 0, 1, 2 stand for, as in entailment,neutral,contradiction;"
        " or your own spellings, as in good=entailment,bad=not_entailment.",
    ),
]
Encoding = Annotated[str | None, Option("--encoding", metavar="NAME", help="The file's encoding. [default: detected]")]
Header = Annotated[
    bool | None,
    Option("--header/--no-header", help="Whether a table names its columns. [default: detected]", show_default=False),
]
Sheet = Annotated[str | None, Option("--sheet", metavar="NAME", help="The sheet of a workbook.")]

# What to score, and how to report it.
TwoWay = Annotated[bool, Option("--two-way", help="Score entailment against everything else.")]
By = Annotated[
    list[str] | None,
    Option("--by", metavar="COLUMN", help="Slice by a column, or by phenomenon, label or premises. May be repeated."),
]
Annotations = Annotated[
    Path | None, Option("--annotations", metavar="FILE", help="Categories to join to the pairs, by text or by id.")
]
Sample = Annotated[int | None, Option("--sample", metavar="N", help="Score a random sample of N pairs.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="Of what is drawn at random.")]
ReportFormat = Annotated[
    str | None, Option("--format", metavar="FORMAT", help="Print table, json, markdown, latex or html.")
]
ReportFiles = Annotated[
    list[Path] | None,
    Option(
        "--output", "-o", metavar="FILE", help="Also write a .json, .md, .tex, .html or .txt file. May be repeated."
    ),
]
Html = Annotated[Path | None, Option("--html", metavar="FILE", help="Also write a self-contained HTML page.")]


@contextmanager
def workers(jobs: int, scheduler: str | None) -> Iterator[int]:
    """The `n_jobs` for `--jobs` and `--scheduler`. In the block, joblib runs on the scheduler if there is one."""
    if scheduler is None:
        yield jobs
        return
    from natlog.cluster import on_cluster

    with on_cluster(scheduler):
        yield -1
