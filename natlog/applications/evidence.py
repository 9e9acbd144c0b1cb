"""Picks the passages of some documents that a statement is judged against."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from natlog.applications.blocks import detokenized, sentences
from natlog.applications.documents import Document, Passage
from natlog.applications.matching import Context
from natlog.applications.retrieval import Index
from natlog.applications.words import members, terms_of, words_of
from natlog.lexicons.user import Fact

_SINGLES = 4
_RELEVANT = 0.2  # the least share of a statement that its evidence covers
_RUNNER_UP = 0.6  # of the best passage's share
_GAIN = 0.08  # the least share that one more passage must add
_JOINED = 3  # passages for each sentence of a statement
_BEFORE = 2  # passages in which a pronoun's antecedent is looked for
_COMPOUND = re.compile(r"\b(?:and|but|while|whereas)\b|;")
_ANAPHORS = members("anaphor")


class Candidate(NamedTuple):
    passages: tuple[Passage, ...]
    context: Context

    @classmethod
    def of(cls, text: str) -> Candidate:
        """A text that is judged whole."""
        return cls((Passage(None, 1, 0, len(text), text, text),), Context(source=frozenset(terms_of(text))))


class Library:
    """The passages of some documents, indexed."""

    def __init__(self, documents: Sequence[Document], facts: Iterable[Fact] = ()) -> None:
        self.passages = [passage for document in documents for passage in document.passages]
        keys = [(at, passage.heading) for at, document in enumerate(documents) for passage in document.passages]
        self._sections = np.cumsum([False, *(before != after for before, after in pairwise(keys))])
        self._is_heading = np.array([passage.is_heading for passage in self.passages], bool)
        self._titles = [document.title for document in documents for _ in document.passages]
        self._tokenized = any(document.tokenized for document in documents)
        self.index = Index([each.statement for each in self.passages], [each.heading for each in self.passages], facts)

    def request(self, statement: str, *, at_least_one: bool = False) -> tuple[str, list[Candidate]]:
        """The statement, spaced as the passages are, and what to judge it against."""
        statement = detokenized(statement) if self._tokenized else statement
        return statement, self._candidates(statement, 0 if at_least_one else _RELEVANT)

    def _candidates(self, statement: str, least: float) -> list[Candidate]:
        """The best passages alone, then with their neighbours, then with whichever others cover the rest."""
        parts = len(list(sentences(statement, 0, len(statement))))
        table = self.index.coverage(statement)
        if not table.size:
            exact = [at for at, each in enumerate(self.passages) if words_of(each.statement) == words_of(statement)]
            return [self._candidate((at,)) for at in exact[:1]]
        covered = table.sum(axis=0)
        scores = covered + self.index.closeness(statement)
        distinct: dict[str, int] = {}
        for at in np.argsort(-scores, kind="stable")[: 10 * _SINGLES].tolist():
            if covered[at] >= least / parts and scores[at] >= _RUNNER_UP * scores.max():
                distinct.setdefault(f"{self.passages[at].heading}\n{self.passages[at].statement}", at)
        singles = list(distinct.values())[:_SINGLES]
        groups: list[tuple[int, ...]] = [(at,) for at in singles]
        for at in singles[:2]:
            groups.append(self._extended(table, at, _JOINED, adjacent=True))
            if self._shares_section(at - 1, at) and not _ANAPHORS.isdisjoint(words_of(self.passages[at].statement)[:3]):
                groups.append((at - 1, at))
        for at in singles[:1]:
            joinable = ~self._is_heading
            if parts == 1 and not _COMPOUND.search(statement):  # one fact does not come from two sections
                joinable &= self._sections == self._sections[at]
            groups.append(self._extended(table * (joinable | (np.arange(len(scores)) == at)), at, _JOINED * parts))
        return [self._candidate(group) for group in dict.fromkeys(groups)]

    def _extended(
        self, table: NDArray[np.float32], first: int, most: int, *, adjacent: bool = False
    ) -> tuple[int, ...]:
        group = [first]
        while len(group) < most:
            reach = [at for at in (min(group) - 1, max(group) + 1) if self._shares_section(at, first)]
            columns = table[:, reach] if adjacent else table
            gains = np.maximum(columns - table[:, group].max(axis=1, keepdims=True), 0).sum(axis=0)
            if not gains.size or gains.max() < _GAIN * _JOINED / most:
                break
            group.append(reach[gains.argmax()] if adjacent else int(gains.argmax()))
        return tuple(sorted(group))

    def _shares_section(self, at: int, other: int) -> bool:
        return 0 <= at < len(self.passages) and self._sections[at] == self._sections[other]

    def _candidate(self, group: tuple[int, ...]) -> Candidate:
        nearby: set[str] = set()
        for at in group:
            passage = self.passages[at]
            nearby.update(terms_of(passage.heading), terms_of(self._titles[at]))
            if not _ANAPHORS.isdisjoint(words_of(passage.statement)):
                for before in range(at - _BEFORE, at):
                    if self._shares_section(before, at):
                        nearby.update(terms_of(self.passages[before].statement))
        passages = tuple(self.passages[at] for at in group)
        implied = self.index.implied({term for passage in passages for term in terms_of(passage.statement)})
        return Candidate(passages, Context(nearby, self.index, implied))
