"""How the phenomenon tags agree with the human labels of METALS.

python benchmarks/phenomena.py          the odd ids, on which the rules were developed
python benchmarks/phenomena.py --test   the even ids
"""

import sys

import numpy as np
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

import natlog
from natlog.corpora.catalogue import data_folder
from natlog.evaluation.tables import Table, percent
from natlog.phenomena import KINDS, METALS_CODES
from natlog.reports.markup import markdown_table

COLUMNS = {"A": "CR", "B": "LP", "C": "SS"}


def agreement(*, test: bool) -> Table:
    rows = list(natlog.read_pairs(data_folder() / "metals/metals.tsv"))[int(test) :: 2]  # ids count rows from 1
    rows = [row for row in rows if not row.columns["Discard"]]
    tags = [verdict.phenomena for verdict in natlog.infer_many(rows)]
    lines = []
    for code, name in METALS_CODES.items():
        if name not in KINDS:
            continue
        marks = np.array([row.columns[COLUMNS[code[0]]] for row in rows])
        known = marks != f"{code[0]}_com"  # "several" does not say which
        human, ours = (marks == code)[known], np.array([name in each for each in tags])[known]
        scores = precision_recall_fscore_support(human, ours, average="binary", zero_division=0)[:3]
        always = 2 * human.mean() / (1 + human.mean())
        lines.append(
            (name, str(human.sum()), *map(percent, (*scores, always)), f"{cohen_kappa_score(human, ours):.2f}")
        )
    header = (
        "Kind",
        "Pairs with it",
        "Precision, %",
        "Recall, %",
        "F1, %",
        "F1 of always guessing it",
        "Cohen's kappa",
    )
    return Table("", header, lines, f"{len(rows):,} pairs with {'even' if test else 'odd'} ids.")


if __name__ == "__main__":
    print(markdown_table(agreement(test="--test" in sys.argv)))
