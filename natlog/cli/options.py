"""Options that several commands share."""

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
