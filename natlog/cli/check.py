"""`natlog check`."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Exit, Option

from natlog.cli import options
from natlog.cli.terminal import Status, console, progress
from natlog.errors import InputError


class FailOn(StrEnum):
    CONTRADICTED = "contradicted"
    UNSUPPORTED = "unsupported"
    NOT_STATED = "not_stated"  # the same as unsupported: nobody wants a gap to fail and a contradiction to pass


def command(
    files: Annotated[
        list[str],
        Argument(metavar="SOURCE... CLAIMS", help="Plain text or Markdown; - for standard input.", show_default=False),
    ],
    fail_on: Annotated[
        FailOn | None,
        Option(help="Exit with status 4 if a claim is contradicted, or if one is anything but supported."),
    ] = None,
    require_proof: options.RequireProof = False,
    as_json: options.Json = False,
    html: options.Html = None,
    column: options.Column = None,
    model: options.Model = "general",
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    encoding: options.Encoding = None,
) -> None:
    """Check each sentence of a summary or an answer against its sources.

    A claim is supported, contradicted or not stated. CLAIMS may also be a table with one claim to a row.
    """
    from natlog.applications.entries import is_table, read_entries
    from natlog.applications.reading import as_claims, as_sources, read_document
    from natlog.corpora.writers import to_json
    from natlog.files import check_output, write_text

    *names, last = files
    if not names or files.count("-") > 1:
        raise InputError("Give one or more sources and then the claims, of which only one may be standard input.")
    if html:
        check_output(html, [*files, model, lexicon])
    sources = as_sources([read_document(name, encoding=encoding) for name in dict.fromkeys(names)])
    if column or is_table(last):
        claims = as_claims([entry.text for entry in read_entries(last, column=column, encoding=encoding)])
    else:
        claims = as_claims(read_document(last, encoding=encoding))

    from natlog.applications.checking import CONTRADICTED, SUPPORTED, Findings, find
    from natlog.applications.judging import Judge
    from natlog.engine import load

    judge = Judge(load(model, strict=strict, lexicon=lexicon, parser=parser), require_proof=require_proof)
    findings = Findings(tuple(progress(find(sources, claims, judge), "Checking", len(claims))), tuple(sources))
    if html:
        write_text(html, findings.to_html())
    if as_json:
        print(to_json(findings.to_dict(), indent=2))
    else:
        console().print(findings, soft_wrap=True)
    counts = findings.counts
    if fail_on and (counts[CONTRADICTED] if fail_on is FailOn.CONTRADICTED else counts[SUPPORTED] < len(findings)):
        raise Exit(Status.CLAIMS_FAILED)
