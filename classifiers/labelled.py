"""The usable pairs of one or more sources, under one label scheme."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from natlog.corpora import Pairs
from natlog.errors import InputError
from natlog.labels import ENTAILMENT, NOT_ENTAILMENT, Scheme
from natlog.pairs import Pair

_LARGEST_GROUP = 0.1  # of the pairs


class Labelled(NamedTuple):
    pairs: list[Pair]
    scheme: Scheme
    sources: list[str]  # file names, without their folders
    problems: list[str]  # a message for each row that could not be used


def gather(sources: Sequence[Pairs], scheme: Scheme | None = None) -> Labelled:
    """Skips rows without a gold label. Three-way labels are merged if the scheme, or another source, is two-way."""
    schemes = [_scheme(source) for source in sources]
    scheme = scheme or (Scheme.TWO_WAY if Scheme.TWO_WAY in schemes else schemes[0])
    pairs, problems = [], []
    for source, own in zip(sources, schemes, strict=True):
        if own != scheme and (own, scheme) != (Scheme.THREE_WAY, Scheme.TWO_WAY):
            raise InputError(
                f"{source.name or 'One set of pairs'} has {own} labels, and the training pairs are {scheme};"
                " use pairs of one scheme."
            )
        for number, pair in enumerate(source, start=1):
            if pair.error:
                place = f"{source.name}, line {pair.line}" if source.name else f"Pair {pair.id or number}"
                problems.append(f"{place}: {pair.error}")
            elif pair.label:
                label = pair.label if own == scheme or pair.label == ENTAILMENT else NOT_ENTAILMENT
                pairs.append(replace(pair, label=label, columns={} if source.name else pair.columns))
    if not pairs:
        raise InputError(f"No pair can be used. {problems[0] if problems else 'None has a gold label.'}")
    return Labelled(pairs, scheme, [PurePath(source.name).name for source in sources if source.name], problems)


def groups_of(pairs: Sequence[Pair]) -> NDArray[np.intp]:
    """A number for each pair, the same for pairs that a split must keep together.

    Pairs that share a premise or a hypothesis are together. If that chains too many, only premises count.
    """
    numbers: dict[str, int] = {}
    texts = (" ".join(text.casefold().split()) for pair in pairs for text in (pair.premise_text, pair.hypothesis))
    premises, hypotheses = np.array([numbers.setdefault(text, len(numbers)) for text in texts]).reshape(-1, 2).T
    links = coo_matrix((np.ones(len(pairs)), (premises, hypotheses)), shape=(len(numbers), len(numbers)))
    groups = connected_components(links, directed=False)[1][premises]
    return np.asarray(groups if np.bincount(groups).max() <= _LARGEST_GROUP * len(pairs) else premises)


def _scheme(source: Pairs) -> Scheme:
    if source.scheme is None:
        if source.name:
            raise InputError(f"{source.name} has no gold labels; add a label column, or name it with --label-column.")
        raise InputError("The pairs have no gold labels; give each a premise, a hypothesis and a label.")
    return source.scheme
