"""Markdown and LaTeX, in which users' text stays text."""

import re
from collections.abc import Iterable

from natlog.evaluation.tables import Report, Table
from natlog.texts import printable

_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?!\d)|:(?=//)")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # after \\ either of these would be read as an argument
        "*": "{*}",
        "±": r"$\pm$",
        "–": "--",
        "…": r"\dots{}",
    }
)
_WIDE = 40  # characters, above which a LaTeX column wraps


def markdown(report: Report) -> str:
    parts = [f"# {_markdown(report.title)}", *map(_markdown, report.summary())]
    parts += (f"## {_markdown(table.title)}\n\n{markdown_table(table)}" for table in report.tables())
    return "\n\n".join(parts) + "\n"


def markdown_table(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = line("---" if at < table.texts else "---:" for at in range(len(table.header)))
    lines = [line(map(_markdown, table.header)), rule, *(line(map(_markdown, row)) for row in table.rows)]
    return "\n\n".join(filter(None, ["\n".join(lines) if table.rows else "", _markdown(table.note)]))


def latex(report: Report) -> str:
    """Tables to `\\input` into a document that uses booktabs and graphicx."""
    comments = [
        f"% {printable(line)}" for line in (report.title, *report.summary(), r"Needs \usepackage{booktabs,graphicx}.")
    ]
    return "\n\n".join(["\n".join(comments), *(_latex_table(table) for table in report.tables() if table.rows)]) + "\n"


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _latex(text: str) -> str:
    return printable(text).translate(_LATEX)


def _latex_table(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    wide = [max(map(len, column)) > _WIDE for column in zip(*table.rows, strict=True)]
    wrapped = rf"p{{{0.45 / max(sum(wide), 1):.2f}\linewidth}}"
    columns = "".join(wrapped if wraps else "l" if at < table.texts else "r" for at, wraps in enumerate(wide))
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering\small",
            rf"\caption{{{_latex(f'{table.title}. {table.note}'.strip())}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",  # shrinks only what is too wide
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            line(table.header),
            r"\midrule",
            *map(line, table.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
    )
