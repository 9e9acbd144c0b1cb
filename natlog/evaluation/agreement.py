"""How far a data set's annotators agree."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from natlog.corpora.columns import annotator_labels
from natlog.corpora.spellings import Labelling
from natlog.errors import InputError
from natlog.evaluation.gold import Gold


@dataclass(frozen=True)
class Agreement:
    """Over the rows with two or more labels, those without a gold label included."""

    pairs: int
    pairwise: float  # the chance that two annotators of a pair agree
    unanimous: float
    with_gold: float | None  # the share of single labels that equal the gold label
    fleiss_kappa: float | None  # None if only one label was ever used


def agreement(gold: Gold) -> Agreement | None:
    labelling, labels = Labelling(gold.scheme, gold.aliases), gold.scheme.labels
    votes, with_gold, of_gold = [], 0, 0
    for row in gold.pairs if gold.sampled_from else gold.rows:
        names = []
        for value in annotator_labels(row.columns):
            with suppress(InputError):  # a column that only looks like an annotator's
                names.append(labelling.name(value))
        counts = [names.count(label) for label in labels]
        if sum(counts) > 1:
            votes.append(counts)
            if row.label:
                with_gold += names.count(Labelling(gold.scheme).name(row.label))
                of_gold += sum(counts)
    if not votes:
        return None
    table = np.array(votes)
    return Agreement(
        pairs=len(table),
        pairwise=_pairwise(table),
        unanimous=float((table.max(axis=1) == table.sum(axis=1)).mean()),
        with_gold=with_gold / of_gold if of_gold else None,
        fleiss_kappa=fleiss_kappa(table),
    )


def fleiss_kappa(table: NDArray[np.int_]) -> float | None:
    """From each item's count of each label. Items may have different numbers of annotators."""
    chance = float(((table / table.sum(axis=1, keepdims=True)).mean(axis=0) ** 2).sum())
    return (_pairwise(table) - chance) / (1 - chance) if chance < 1 else None


def _pairwise(table: NDArray[np.int_]) -> float:
    raters = table.sum(axis=1)
    return float(((table * (table - 1)).sum(axis=1) / (raters * (raters - 1))).mean())
