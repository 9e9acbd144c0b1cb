"""A proof as a table for the terminal, as plain text and as LaTeX."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from natlog.prover.projectivity import BOTH
from natlog.texts import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

    from natlog.prover.proof import Proof

_HEADINGS = ("", "Edit", "Sentence", "Relation", "From", "Context", "Projected", "Join")
_WIDTH = 120
_LONGEST_CELL = 400  # characters
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "“": "``",
        "”": "''",
        "→": r"$\rightarrow$",
        "⊏": r"$\sqsubset$",
        "⊐": r"$\sqsupset$",
        "≡": r"$\equiv$",
    }
)
_LATEX_RELATIONS = {
    "≡": r"\equiv",
    "⊏": r"\sqsubset",
    "⊐": r"\sqsupset",
    "^": r"\wedge",
    "|": r"\mid",
    "‿": r"\smile",
    "#": r"\#",
}
_RELATION_COLUMNS = (3, 6, 7)


def _rows(proof: Proof) -> list[list[str]]:
    rows = [["0", "premise", " ".join(proof.premises), "", "", "", "", ""]]
    for number, step in enumerate(proof.steps, start=1):
        context = "upward" if step.context is BOTH else str(step.context)
        if step.relation.value in "⊏⊐≡":
            context = step.context.monotonicity
        cells = (number, step.edit, step.sentence, step.relation, step.source, context, step.projected, step.joined)
        rows.append([str(cell) for cell in cells])
    return [[printable(_abridged(" ".join(cell.split()))) for cell in row] for row in rows]


def _abridged(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL // 4]} … {text[-_LONGEST_CELL // 4 :]}"


def _conclusion(proof: Proof) -> list[str]:
    lines = [f"Proved {proof.label}: {proof.relation} ({proof.relation.words})."]
    return lines + [printable(f"Assumes ({assumption.kind}) {assumption.text}.") for assumption in proof.assumptions]


def table(proof: Proof) -> RenderableType:
    from rich import box
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    result = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for at, heading in enumerate(_HEADINGS):
        result.add_column(heading, overflow="fold", justify="center" if at in _RELATION_COLUMNS else "left")
    for row in _rows(proof):
        result.add_row(*map(Text, row))
    return Group(result, *map(Text, _conclusion(proof)))


def text(proof: Proof) -> str:
    from rich.console import Console

    out = io.StringIO()
    Console(file=out, width=_WIDTH, color_system=None, force_jupyter=False).print(table(proof))
    return "\n".join(line.rstrip() for line in out.getvalue().splitlines())


def latex(proof: Proof) -> str:
    def line(cells: list[str]) -> str:
        parts = (
            f"${_LATEX_RELATIONS[cell]}$" if at in _RELATION_COLUMNS and cell else cell.translate(_LATEX)
            for at, cell in enumerate(cells)
        )
        return " & ".join(parts) + r" \\"

    columns = r"rp{0.17\linewidth}p{0.27\linewidth}cp{0.13\linewidth}lcc"
    notes = [rf"\multicolumn{{8}}{{p{{\linewidth}}}}{{{note.translate(_LATEX)}}} \\" for note in _conclusion(proof)]
    head = [rf"\begin{{tabular}}{{{columns}}}", " & ".join(_HEADINGS) + r" \\", r"\hline"]
    return "\n".join([*head, *map(line, _rows(proof)), r"\hline", *notes, r"\end{tabular}"])
