"""Evaluations and comparisons as JSON, Markdown, LaTeX and HTML."""

from pathlib import Path

from natlog.corpora.writers import to_json
from natlog.errors import InputError
from natlog.evaluation.tables import Report
from natlog.files import StrPath, write_text
from natlog.reports.markup import latex, markdown

__all__ = ["FORMATS", "format_of", "render", "save"]

_EXTENSIONS = {".txt": "table", ".json": "json", ".md": "markdown", ".tex": "latex", ".html": "html", ".htm": "html"}
FORMATS = tuple(dict.fromkeys(_EXTENSIONS.values()))


def format_of(path: StrPath) -> str:
    if (form := _EXTENSIONS.get(Path(path).suffix.lower())) is None:
        raise InputError(f"Cannot tell the format of {path}; end its name in one of {', '.join(_EXTENSIONS)}.")
    return form


def render(report: Report, form: str) -> str:
    """The result of `natlog.evaluate` or `natlog.compare` in one of `FORMATS`."""
    match form:
        case "table":
            return f"{report}\n"
        case "json":
            return to_json(report.to_dict(), indent=2) + "\n"
        case "markdown":
            return markdown(report)
        case "latex":
            return latex(report)
        case "html":
            from natlog.reports.page import page

            return page(report)
    raise InputError(f"There is no format {form!r}; choose from {', '.join(FORMATS)}.")


def save(report: Report, path: StrPath) -> None:
    """Writes the report in the format that the extension names."""
    write_text(path, render(report, format_of(path)))
