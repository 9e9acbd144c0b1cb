"""The prover alone on each corpus: accuracy, how many pairs it proves, and how many of its proofs are right.

python benchmarks/prover.py [--write]            the development sets
python benchmarks/prover.py --test [--write]     the test sets
"""

import re
import sys
from collections.abc import Iterable

from pages import publish

import natlog
from natlog.corpora.catalogue import data_folder
from natlog.evaluation.tables import Table, percent
from natlog.labels import ENTAILMENT, NEUTRAL, NOT_ENTAILMENT
from natlog.pairs import Pair
from natlog.reports.markup import markdown_table

FRAGMENTS = ("monotonicity_simple", "monotonicity_hard", "conditional", "comparative", "boolean", "negation")
DEVELOPMENT = {
    "FraCaS": "fracas/fracas.xml",
    "MED": "med/MED.tsv",
    "HANS sample": "hans/sample_500.jsonl",
    **{f"fragments: {name}": f"fragments/{name}.tsv" for name in (*FRAGMENTS, "quantifier", "counting")},
    "HELP: conjunction": "help/leskexppmb_and.tsv",
    "HELP: disjunction": "help/leskexppmb_or.tsv",
    "EQUATE: RTE-Quant": "equate/RTE_Quant.csv",
    "EQUATE: StressTest": "equate/StressTest.csv",
}
TEST = {
    "SICK test": "sick/SICK_test_annotated.txt",
    "SNLI test": "snli/snli_1.0_test.jsonl.gz",
    "MultiNLI mismatched": "mnli/multinli_1.0_dev_mismatched.csv",
    "RTE-3 test": "rte/rte3_test.xml",
}


def labelled(path: str) -> list[Pair]:
    return [pair for pair in natlog.read_pairs(data_folder() / path) if pair.label and not pair.error]


def row(name: str, pairs: list[Pair]) -> tuple[str, ...]:
    labels = [verdict.label for verdict in natlog.load("prover").infer_many(pairs)]
    right = [
        label == pair.label or (pair.label == NOT_ENTAILMENT and label != ENTAILMENT)
        for label, pair in zip(labels, pairs, strict=True)
    ]
    proved = [is_right for is_right, label in zip(right, labels, strict=True) if label != NEUTRAL]
    precision = percent(sum(proved) / len(proved)) if proved else "-"
    return name, f"{len(pairs):,}", percent(sum(right) / len(pairs)), percent(len(proved) / len(pairs)), precision


def scores(sets: dict[str, str]) -> Table:
    rows = []
    for name, path in sets.items():
        pairs = labelled(path)
        if name == "FraCaS":
            single = [pair for pair in pairs if isinstance(pair.premise, str) or len(pair.premise) == 1]
            rows.append(row("FraCaS, one premise", single))
        rows.append(row(name, pairs))
    return Table("", ("Set", "Pairs", "Accuracy, %", "Proved, %", "Precision, %"), rows, "")


def polarity_marks(lines: Iterable[str]) -> str:
    """Agreement with the marks on the words that both tokenisations share."""
    agree = total = 0
    for line in filter(str.strip, lines):
        marked = natlog.polarity(re.sub("[↑↓=]", "", line).strip())
        ours = {token.start: token for token in marked}
        start = 0
        for word in line.split():
            text = word.rstrip("↑↓=")
            if text != word and start in ours and ours[start].text == text:
                agree, total = agree + (ours[start].signature.arrow == word[-1]), total + 1
            start += len(text) + 1
    return f"Polarity marks agree with Hu and Moss's on {percent(agree / total)}% of {total} words."


if __name__ == "__main__":
    if "--test" in sys.argv:
        publish("logic.md", {"test": markdown_table(scores(TEST))})
    else:
        marks = polarity_marks((data_folder() / "polarity/gold.label.txt").read_text(encoding="utf-8").splitlines())
        publish("logic.md", {"development": f"{markdown_table(scores(DEVELOPMENT))}\n\n{marks}"})
