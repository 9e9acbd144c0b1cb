"""`natlog rank`."""

from typing import Annotated

from typer import Argument, Exit, Option

from natlog.cli import options
from natlog.cli.terminal import Status, note


def command(
    hypothesis: Annotated[str, Argument(help="The statement to find support for.", show_default=False)],
    file: Annotated[str, Argument(help="One passage to a line, or a table; - for standard input.", show_default=False)],
    top: Annotated[int | None, Option(metavar="N", min=1, help="Show only the best N.")] = None,
    paragraphs: Annotated[bool, Option("--paragraphs", help="Blank lines separate the passages.")] = False,
    column: options.Column = None,
    as_json: options.Json = False,
    model: options.Model = "general",
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    encoding: options.Encoding = None,
) -> None:
    """Order passages or answers by how well they entail a hypothesis."""
    from natlog.applications.entries import read_entries
    from natlog.corpora.writers import to_json
    from natlog.texts import MAX_HYPOTHESIS, check_text

    check_text(hypothesis, "hypothesis", limit=MAX_HYPOTHESIS)
    entries = read_entries(file, column=column, paragraphs=paragraphs, encoding=encoding)

    from natlog.applications.ranking import rank
    from natlog.engine import load

    engine = load(model, strict=strict, lexicon=lexicon, parser=parser)
    ranked = rank(hypothesis, [entry.text for entry in entries], engine=engine)
    if as_json:
        print(to_json([{"line": entries[each.index].line, **each.to_dict()} for each in ranked[:top]], indent=2))
    else:
        print(*ranked[:top], sep="\n")
    if errors := [f"Line {entries[each.index].line}: {each.error}" for each in ranked if each.error]:
        note(f"{errors[0]} Passages not judged, and ranked last: {len(errors):,}.")
        raise Exit(Status.BAD_ROWS)
