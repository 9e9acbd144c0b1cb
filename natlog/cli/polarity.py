"""`natlog polarity`."""

import json
from typing import Annotated

from typer import Argument

from natlog.cli import options


def command(
    sentence: Annotated[str, Argument(help="The text to mark.", show_default=False)],
    parser: options.Parser = None,
    as_json: options.Json = False,
) -> None:
    """Mark each word: ↑ may be made more general, ↓ more specific, = neither."""
    from natlog.texts import check_text

    check_text(sentence, "sentence")  # before the slow imports

    from natlog.engine import polarity

    marked = polarity(sentence, parser=parser)
    print(json.dumps(marked.to_dict()) if as_json else marked)
