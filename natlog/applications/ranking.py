"""Orders passages by how well they entail a hypothesis."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from natlog.applications.documents import Document
from natlog.applications.evidence import Library
from natlog.applications.judging import Assessment, Judge
from natlog.applications.reading import as_texts, text_of
from natlog.errors import InputError
from natlog.language import is_foreign
from natlog.texts import MAX_HYPOTHESIS, MAX_PREMISE, check_text, printable

if TYPE_CHECKING:
    from natlog.engine import Engine
    from natlog.prover import Proof
    from natlog.verdict import DecidedBy


@dataclass(frozen=True)
class Ranked:
    """A passage, its place in the input, and how it bears on the hypothesis."""

    index: int
    passage: str
    support: float
    label: str
    decided_by: DecidedBy
    assessment: Assessment = field(repr=False)
    error: str | None = None  # why it could not be judged

    @property
    def proof(self) -> Proof | None:
        return self.assessment.proof

    @property
    def reason(self) -> str:
        return self.error or self.assessment.reason

    def to_dict(self) -> dict[str, Any]:
        found = {"index": self.index, "passage": self.passage, **self.assessment.to_dict(), "reason": self.reason}
        return found | ({"error": self.error} if self.error else {})

    def __str__(self) -> str:
        return printable(f"{self.support:.2f}  {self.label:<13}  {' '.join(self.passage.split())}")


def rank(hypothesis: str, passages: Iterable[str], *, engine: Engine | None = None) -> list[Ranked]:
    """All the passages or candidate answers, the one that best entails the hypothesis first. Ties keep their order.

    A passage may be long: it is judged by its best sentences, as `check` judges a source.

    >>> rank("A bird sang.", ["A dog barked.", "A robin sang."])[0].passage
    'A robin sang.'
    """
    hypothesis = check_text(text_of(hypothesis, "hypothesis"), "hypothesis", limit=MAX_HYPOTHESIS).strip()
    texts = as_texts(passages, "passage")
    for at, text in enumerate(texts):
        if len(text) > MAX_PREMISE:
            raise InputError(
                f"Passage {at + 1} has {len(text):,} characters and the limit is {MAX_PREMISE:,}; split it."
            )
    judge = Judge(engine)
    errors = ["The passage is not English." if is_foreign(text) else None for text in texts]
    facts = judge.engine.analyser.prover.lexicon.facts
    requests = (
        Library([Document("" if error else text)], facts).request(hypothesis, at_least_one=True)
        for text, error in zip(texts, errors, strict=True)
    )
    ranked = [
        Ranked(at, texts[at], found.support, found.label, found.decided_by, found.brief(), errors[at])
        for at, found in enumerate(judge.assess(requests))
    ]
    return sorted(ranked, key=lambda each: -each.support)
