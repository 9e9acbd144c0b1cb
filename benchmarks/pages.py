"""Puts measured tables into the docs."""

import re
import sys
from pathlib import Path

from natlog.files import write_text

DOCS = Path(__file__).resolve().parent.parent / "docs"
BLOCK = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def publish(page: str, parts: dict[str, str]) -> None:
    """Prints the parts. With --write, each also replaces the block of its name in the page."""
    print(*parts.values(), sep="\n\n")
    if "--write" in sys.argv:
        text = (DOCS / page).read_text(encoding="utf-8")
        write_text(
            DOCS / page, BLOCK.sub(lambda at: f"{at[1]}{parts[at[2]]}\n{at[3]}" if at[2] in parts else at[0], text)
        )
