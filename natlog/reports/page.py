"""A report as one HTML page that needs no other file and no network."""

import base64
import hashlib
from pathlib import Path

from markupsafe import Markup

from natlog.evaluation import disagreements
from natlog.evaluation.comparison import Comparison
from natlog.evaluation.tables import Report, percent
from natlog.pages import environment
from natlog.reports.plots import plots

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
    templates = environment(_TEMPLATES)
    templates.filters["percent"] = percent
    return templates.get_template("report.html").render(
        whole=True,
        report=report,
        tables=tables,
        plots=list(plots(report)),
        heading=heading,
        listed=listed,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
