"""Writes a proof as a page, in the current folder. In Jupyter, a verdict shows itself in the same way."""

from pathlib import Path

import natlog

verdict = natlog.infer(
    "No visitor may bring an animal into the museum.", "No visitor may bring a small dog into the museum."
)
Path("proof.html").write_text(verdict.to_html(), encoding="utf-8")
print(f"Wrote proof.html: {verdict.label}, by {verdict.decided_by}")
