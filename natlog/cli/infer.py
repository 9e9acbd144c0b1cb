"""`natlog infer`."""

import json
from typing import Annotated

from typer import Argument

from natlog.cli import options
from natlog.cli.terminal import console


def command(
    premise: Annotated[str, Argument(help="One sentence or several.", show_default=False)],
    hypothesis: Annotated[str, Argument(help="The sentence to judge.", show_default=False)],
    model: options.Model = "general",
    strict: options.Strict = False,
    lexicon: options.Lexicon = None,
    parser: options.Parser = None,
    as_json: options.Json = False,
    html: options.Html = None,
) -> None:
    """Judge one pair, and show the proof or the evidence."""
    from natlog.files import check_output, write_text
    from natlog.texts import check_pair

    check_pair(premise, hypothesis)  # before the slow imports
    if html:
        check_output(html, [model, lexicon])

    from natlog.engine import load

    verdict = load(model, strict=strict, lexicon=lexicon, parser=parser).infer(premise, hypothesis)
    if html:
        write_text(html, verdict.to_html())
    if as_json:
        print(json.dumps(verdict.to_dict(explain=True)))
    else:
        console().print(verdict)
