"""A report as one HTML page that needs no other file and no network."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from natlog.evaluation import disagreements
from natlog.evaluation.comparison import Comparison
from natlog.evaluation.tables import Report, percent
from natlog.reports.plots import plots
from natlog.texts import printable

MOST_DISAGREEMENTS = 5_000
_TEMPLATES = Path(__file__).parent / "templates"


def page(report: Report) -> str:
    tables = list(report.tables())
    listed, heading = [], None
    if isinstance(report, Comparison) and tables[-1].title == disagreements.TITLE:
        heading = disagreements.count_text(report.disagreements)
        shown = report.disagreements[:MOST_DISAGREEMENTS]
        listed = list(zip(shown, report.engine.infer_many(each.pair for each in shown), strict=True))
        del tables[-1]
    script = (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.filters["percent"] = percent
    return environment.get_template("report.html").render(
        report=report,
        tables=tables,
        plots=list(plots(report)),
        heading=heading,
        listed=listed,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _shown(value: object) -> object:
    if isinstance(value, float):
        return round(value, 1)  # a coordinate
    return printable(value, keep="\n\t") if type(value) is str else value
