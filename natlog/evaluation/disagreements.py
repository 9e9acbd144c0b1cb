"""The pairs on which systems differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from natlog.evaluation.gold import Gold
from natlog.evaluation.predictions import Predictions
from natlog.evaluation.running import Run
from natlog.evaluation.tables import Table
from natlog.pairs import Pair

TITLE = "Disagreements"
_SHOWN = 10
_SHOWN_CHARACTERS = 300


@dataclass(frozen=True)
class Disagreement:
    """With several runs, a system's label is that of most of them."""

    id: str
    premise: str
    hypothesis: str
    gold: str
    labels: dict[str, str]  # by system, natlog first
    proved: bool  # natlog has a proof of its label, which so refutes any other
    pair: Pair = field(repr=False)

    @property
    def natlog_is_right(self) -> bool:
        return next(iter(self.labels.values())) == self.gold


def find_disagreements(gold: Gold, own: Run, runs: Mapping[str, Sequence[Predictions]]) -> list[Disagreement]:
    """First those with a proof, and among them those where the gold label bears it out; then by natlog's confidence."""
    labels, choices = gold.scheme.labels, own.predictions.choices
    votes = {name: sum(np.eye(len(labels))[run.choices] for run in each) for name, each in runs.items()}
    chosen = {name: np.argmax(counts, axis=1) for name, counts in votes.items()}
    differing = np.flatnonzero(np.any([each != choices for each in chosen.values()], axis=0))
    assert own.predictions.probabilities is not None
    confidence = own.predictions.probabilities[np.arange(len(choices)), choices]
    rank = 2 * own.proved + 2 * (own.proved & (choices == gold.truth)) + confidence
    return [
        Disagreement(
            gold.id_of(at),
            gold.pairs[at].premise_text,
            gold.pairs[at].hypothesis,
            labels[gold.truth[at]],
            {name: labels[each[at]] for name, each in chosen.items()},
            bool(own.proved[at]),
            gold.pairs[at],
        )
        for at in differing[np.argsort(-rank[differing], kind="stable")].tolist()
    ]


def count_text(found: Sequence[Disagreement]) -> str:
    proved = [each for each in found if each.proved]
    if not proved:
        return f"{len(found):,} in all, none with a proof."
    return (
        f"{len(found):,} in all. On {len(proved):,} a proof refutes another system, and the gold label bears out"
        f" {sum(each.natlog_is_right for each in proved):,} of those proofs."
    )


def disagreement_table(found: Sequence[Disagreement]) -> Table:
    note = count_text(found)
    if len(found) > _SHOWN:
        note += f" These are the first {_SHOWN}; the JSON and HTML reports have the others."
    rows = []
    for each in found[:_SHOWN]:
        own, *others = each.labels.values()
        texts = (
            text[:_SHOWN_CHARACTERS] + "…" * (len(text) > _SHOWN_CHARACTERS) for text in (each.premise, each.hypothesis)
        )
        rows.append((*texts, each.gold, own + " (proved)" * each.proved, ", ".join(others)))
    return Table(TITLE, ("Premise", "Hypothesis", "Gold", "natlog", "Others"), rows, note, texts=5)
