"""What every HTML page shares: the style, the escaping, and the tables of a proof and of evidence."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from natlog.texts import printable

TEMPLATES = Path(__file__).parent / "templates"


@cache
def environment(folder: Path = TEMPLATES) -> Environment:
    """The templates in a folder, and the shared ones. All text is escaped, and control characters are spelled out."""
    return Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )


def _shown(value: object) -> object:
    if isinstance(value, float):
        return round(value, 1)  # a coordinate
    return printable(value, keep="\n\t") if type(value) is str else value
