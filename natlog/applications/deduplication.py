"""Drops sentences that others entail, and counts how many say each thing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from natlog.applications.evidence import Candidate
from natlog.applications.judging import Judge
from natlog.applications.reading import as_texts
from natlog.applications.retrieval import Index
from natlog.errors import InputError
from natlog.labels import ENTAILMENT
from natlog.syntax.words import normalize
from natlog.texts import MAX_HYPOTHESIS, check_text, printable

if TYPE_CHECKING:
    from natlog.engine import Engine
    from natlog.prover import Proof

MAX_SENTENCES = 20_000
_THRESHOLD = 0.7  # higher than a check's, since a sentence that is wrongly dropped is lost
_PAIRS_EACH = 3  # judged for each distinct sentence, on average
_LEAST_PAIRS = 4_000
_MOST_CANDIDATES = 300


class Entailment(NamedTuple):
    """That one sentence entails another, both by their index. `decided_by` may also be "duplicate"."""

    premise: int
    hypothesis: int
    decided_by: str
    proof: Proof | None = None

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        found = {"premise": self.premise, "hypothesis": self.hypothesis, "decided_by": self.decided_by}
        return found | ({"proof": self.proof and self.proof.to_dict()} if explain else {})


@dataclass(frozen=True)
class Statement:
    """One of the sentences. `support` counts those that entail it, itself included."""

    index: int
    text: str
    support: int
    dropped_for: int | None = None  # the index of a kept sentence that entails it
    error: str | None = None  # why it could not be judged; such a sentence is kept

    @property
    def kept(self) -> bool:
        return self.dropped_for is None

    def to_dict(self) -> dict[str, Any]:
        found = {name: value for name, value in vars(self).items() if name != "error" or value}
        return found | {"kept": self.kept}


@dataclass(frozen=True)
class Deduplication:
    """`complete` is false if some promising pairs were left unjudged, so that `support` is a lower bound."""

    statements: tuple[Statement, ...]
    entailments: tuple[Entailment, ...] = field(repr=False)
    pairs_judged: int
    complete: bool
    _distinct: tuple[int, ...] = field(repr=False, default=())  # one of each set that entail one another

    @property
    def kept(self) -> list[str]:
        """The sentences that no other makes redundant, in their order."""
        return [statement.text for statement in self.statements if statement.kept]

    @property
    def dropped(self) -> list[Statement]:
        return [statement for statement in self.statements if not statement.kept]

    def summary(self, top: int | None = 10) -> list[Statement]:
        """What most sentences say, the commonest first. Of sentences that entail one another only the first counts."""
        return sorted((self.statements[at] for at in self._distinct), key=lambda each: -each.support)[:top]

    def explanation(self) -> str:
        """Each kept sentence, and below it those that were dropped for it."""
        ways = {(each.premise, each.hypothesis): each.decided_by for each in self.entailments}
        lines = {each.index: [each.text] for each in self.statements if each.kept}
        for each in self.statements:
            if each.dropped_for is not None:
                way = ways.get((each.dropped_for, each.index), "through another sentence")
                lines[each.dropped_for].append(f"    entails ({way}): {each.text}")
        return "\n".join(printable(line) for group in lines.values() for line in group)

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        return {
            "statements": [statement.to_dict() for statement in self.statements],
            "entailments": [each.to_dict(explain) for each in self.entailments],
            "summary": [statement.index for statement in self.summary(None)],
            "pairs_judged": self.pairs_judged,
            "complete": self.complete,
        }

    def __str__(self) -> str:
        return "\n".join(printable(" ".join(text.split()), keep="\t") for text in self.kept)


def dedupe(sentences: Iterable[str], *, engine: Engine | None = None, require_proof: bool = False) -> Deduplication:
    """Keeps the sentences that say most, and says which entails which. Of equivalent ones the first is kept.

    >>> dedupe(["A dog barked.", "A poodle barked loudly.", "It rained."]).kept
    ['A poodle barked loudly.', 'It rained.']
    """
    texts = as_texts(sentences, "sentence")
    if len(texts) > MAX_SENTENCES:
        raise InputError(f"There are {len(texts):,} sentences and the limit is {MAX_SENTENCES:,}; split them by topic.")
    copies: dict[str, list[int]] = {}
    for at, text in enumerate(texts):
        copies.setdefault(" ".join(normalize(text).split()).rstrip(".!"), []).append(at)
    groups = {found[0]: found for found in copies.values()}
    errors = {at: error for at in groups if (error := _error(texts[at]))}
    judge = Judge(engine, require_proof=require_proof, threshold=_THRESHOLD)
    pairs, complete = _promising(texts, [at for at in groups if at not in errors], judge)
    found = list(_entailments(texts, pairs, judge))
    graph = _Graph(found)
    counts, entailers = {}, {}
    for at in groups:
        entailers[at] = above = graph.above(at)
        counts[at] = sum(len(groups[other]) for other in above)
    keepers = _keepers(entailers)
    statements = [
        Statement(copy, texts[copy], counts[at], None if copy == keepers[at] else keepers[at], errors.get(at))
        for at, group in groups.items()
        for copy in group
    ]
    found += [Entailment(at, copy, "duplicate") for at, group in groups.items() for copy in group[1:]]
    distinct = (
        at for at in groups if at not in errors and not any(o < at and at in entailers[o] for o in entailers[at])
    )
    statements.sort(key=lambda statement: statement.index)
    return Deduplication(tuple(statements), tuple(found), len(pairs), complete, tuple(distinct))


def _error(text: str) -> str | None:
    try:
        check_text(text, "sentence", limit=MAX_HYPOTHESIS)
    except InputError as error:
        return str(error)
    return None


def _promising(texts: list[str], chosen: list[int], judge: Judge) -> tuple[list[tuple[int, int]], bool]:
    """Pairs whose premise has a counterpart of each of the hypothesis's words, and whether those are all.

    Each hypothesis gets its best premise, then its second best and so on, while the budget lasts.
    """
    index = Index([texts[at] for at in chosen], facts=judge.engine.analyser.prover.lexicon.facts)
    listed = [index.covering(texts[at], _MOST_CANDIDATES + 1) for at in chosen]
    listed = [found[found != new] for new, found in enumerate(listed)]
    sizes = np.array([len(found) for found in listed], int)
    budget = max(_LEAST_PAIRS, _PAIRS_EACH * len(chosen))
    taken = np.zeros_like(sizes)
    while (wanting := np.flatnonzero(taken < sizes)[: budget - taken.sum()]).size:
        taken[wanting] += 1
    pairs = [(chosen[old], chosen[new]) for new, found in enumerate(listed) for old in found[: taken[new]]]
    return pairs, bool(sizes.sum() <= budget and sizes.max(initial=0) < _MOST_CANDIDATES)


def _entailments(texts: list[str], pairs: list[tuple[int, int]], judge: Judge) -> Iterator[Entailment]:
    requests = ((texts[new].strip(), [Candidate.of(texts[old].strip())]) for old, new in pairs)
    for (old, new), found in zip(pairs, judge.assess(requests), strict=True):
        if found.label == ENTAILMENT and (found.proof or found.measures["plain match"]):
            yield Entailment(old, new, found.decided_by, found.proof)


class _Graph:
    def __init__(self, entailments: list[Entailment]) -> None:
        self._proved: dict[int, list[int]] = {}
        self._guessed: dict[int, list[int]] = {}
        for each in entailments:
            (self._proved if each.proof else self._guessed).setdefault(each.hypothesis, []).append(each.premise)

    def above(self, at: int) -> frozenset[int]:
        """All that entail a sentence. A chain may have many proofs but one guess, since guesses drift."""
        proved = self._by_proof({at})
        return frozenset(self._by_proof(proved | {old for new in proved for old in self._guessed.get(new, ())}))

    def _by_proof(self, found: set[int]) -> set[int]:
        pending = list(found)
        for new in pending:
            unseen = [old for old in self._proved.get(new, ()) if old not in found]
            found.update(unseen)
            pending += unseen
        return found


def _keepers(entailers: dict[int, frozenset[int]]) -> dict[int, int]:
    """For each sentence a kept one that entails it, which may be itself."""
    keepers: dict[int, int] = {}
    kept: set[int] = set()
    for at in sorted(entailers, key=lambda at: len(entailers[at])):
        keepers[at] = min(entailers[at] & kept, default=at)
        kept.add(keepers[at])
    return keepers
