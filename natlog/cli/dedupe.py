"""`natlog dedupe`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from natlog.cli import options
from natlog.cli.terminal import Status, note
from natlog.texts import printable


def command(
    file: Annotated[
        str, Argument(help="One sentence to a line, or a table; - for standard input.", show_default=False)
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Also write the kept sentences, one to a line.")
    ] = None,
    summary: Annotated[
        int | None, Option(metavar="N", min=1, help="Print the N statements that most sentences entail, with counts.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show what each kept sentence made redundant.")] = False,
    require_proof: options.RequireProof = False,
    column: options.Column = None,
    as_json: options.Json = False,
    model: options.Model = "general",
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    encoding: options.Encoding = None,
) -> None:
    """Drop the sentences that others entail, and print the rest."""
    from natlog.applications.entries import is_table, read_entries
    from natlog.corpora.writers import Format, to_json, write_file
    from natlog.files import check_output, write_text

    if output:
        check_output(output, [file, model, lexicon])
    form = Format.of(output) if output and is_table(output) else None
    entries = read_entries(file, column=column, encoding=encoding)

    from natlog.applications.deduplication import dedupe
    from natlog.engine import load

    engine = load(model, strict=strict, lexicon=lexicon, parser=parser)
    result = dedupe([entry.text for entry in entries], engine=engine, require_proof=require_proof)
    if output and form:
        kept = [each for each in result.statements if each.kept]
        rows = [{"line": entries[each.index].line, "text": each.text, "support": each.support} for each in kept]
        write_file(lambda: rows, output, form)
    elif output:
        write_text(output, "".join(" ".join(text.splitlines()) + "\n" for text in result.kept))
    if as_json:
        found = result.to_dict(explain)
        for statement, entry in zip(found["statements"], entries, strict=True):
            statement["line"] = entry.line
        print(to_json(found | {"summary": found["summary"][:summary]}, indent=2))
    elif summary:
        print(*(printable(f"{each.support:>5}  {each.text}") for each in result.summary(summary)), sep="\n")
    else:
        print(result.explanation() if explain else result)
    limit = "" if result.complete else "; more pairs were promising, so some sentences may still be redundant"
    note(
        f"Kept {len(result.kept):,} of {len(entries):,} sentences, after judging {result.pairs_judged:,} pairs{limit}."
    )
    if errors := [f"Line {entries[each.index].line}: {each.error}" for each in result.statements if each.error]:
        note(f"{errors[0]} Sentences kept without being judged: {len(errors):,}.")
        raise Exit(Status.BAD_ROWS)
