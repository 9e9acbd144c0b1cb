"""Checks claims against their sources."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from natlog.applications.blocks import plain
from natlog.applications.documents import Document, Passage
from natlog.applications.evidence import Library
from natlog.applications.judging import Assessment, Judge
from natlog.applications.reading import Source, as_claims, as_sources
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from natlog.texts import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

    from natlog.engine import Engine
    from natlog.prover import Proof
    from natlog.verdict import DecidedBy

SUPPORTED, CONTRADICTED, NOT_STATED = "supported", "contradicted", "not_stated"
LABELS = {ENTAILMENT: SUPPORTED, CONTRADICTION: CONTRADICTED, NEUTRAL: NOT_STATED}
SIGNS = {SUPPORTED: "✓", CONTRADICTED: "✗", NOT_STATED: "?"}
_COLOURS = {SUPPORTED: "green", CONTRADICTED: "red", NOT_STATED: "yellow"}


@dataclass(frozen=True)
class Finding:
    """What the sources say of one claim."""

    claim: str
    assessment: Assessment = field(repr=False)
    place: Passage | None = field(default=None, repr=False)  # of the claim, if it was found in a text

    def __repr__(self) -> str:
        return f"Finding({self.claim!r}, label={self.label!r}, support={self.support:.2f})"

    @property
    def label(self) -> str:
        """ "supported", "contradicted" or "not_stated"."""
        return LABELS[self.assessment.label]

    @property
    def sign(self) -> str:
        return SIGNS[self.label]

    @property
    def support(self) -> float:
        """From 0 to 1, and at least 0.5 exactly when the claim is supported."""
        return self.assessment.support

    @property
    def decided_by(self) -> DecidedBy:
        return self.assessment.decided_by

    @property
    def evidence(self) -> tuple[Passage, ...]:
        """The passages that decide. For a claim that is not stated they are the nearest, if any is near."""
        return self.assessment.passages

    @property
    def proof(self) -> Proof | None:
        return self.assessment.proof

    @property
    def unsupported(self) -> tuple[str, ...]:
        """The claim's words that the evidence does not bear out."""
        return self.assessment.unsupported

    @property
    def reason(self) -> str:
        return self.assessment.reason

    def to_dict(self) -> dict[str, Any]:
        place = {name: getattr(self.place, name) for name in ("line", "start", "end")} if self.place else {}
        return {"claim": self.claim, **place, **self.assessment.to_dict(), "label": self.label}

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> list[str]:
        lines = [f"{self.sign} {self.label.replace('_', ' ')} ({self.support:.2f}): {self.claim}"]
        nearest = "nearest, " * (self.label == NOT_STATED)
        lines += [f"    {nearest}{passage.place}: {passage.statement}" for passage in self.evidence]
        return [printable(line) for line in (*lines, f"    {self.reason}")]


@dataclass(frozen=True)
class Findings(Sequence[Finding]):
    """One finding for each claim, in order. It prints as a report, and shows as a page in Jupyter."""

    findings: tuple[Finding, ...]
    sources: tuple[Document, ...] = field(repr=False, compare=False)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | Sequence[Finding]:
        return self.findings[index]

    def __len__(self) -> int:
        return len(self.findings)

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(finding.label for finding in self)
        return {label: counts[label] for label in LABELS.values()}

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{count} {label.replace('_', ' ')}" for label, count in self.counts.items())
        proved = sum(finding.proof is not None for finding in self)
        return f"{len(self)} claim{'s' * (len(self) != 1)}: {counts}; {proved} by proof"

    def to_dict(self) -> dict[str, Any]:
        return {"counts": self.counts, "findings": [finding.to_dict() for finding in self]}

    def to_html(self) -> str:
        """A page that needs no other file: the claims beside the sources, with the evidence marked."""
        from natlog.applications.page import findings_html

        return findings_html(self, whole=True)

    def _repr_html_(self) -> str:
        from natlog.applications.page import findings_html

        return findings_html(self, whole=False)

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self), self.summary])

    def __rich__(self) -> RenderableType:
        from rich.text import Text

        text = Text()
        for finding in self:
            first, *rest = finding._lines()
            label, _, claim = first.partition(":")
            text.append(f"{label}:", f"bold {_COLOURS[finding.label]}").append("\n".join([claim, *rest, "\n"]))
        return text.append(self.summary, "bold")


def check(
    source: Source | Iterable[Source] | Mapping[str, Source],
    claims: Source | Iterable[str],
    *,
    engine: Engine | None = None,
    require_proof: bool = False,
) -> Findings:
    """Is each claim supported by the source, contradicted by it, or not stated?

    `source` is plain text or Markdown, a `Path`, a list of those, or a dict of them by name. `claims` is a list,
    or a text or `Path` in which each sentence is a claim. With `require_proof`, only a proof counts as support.

    >>> [finding.label for finding in check("The rent is $900. Pets are not allowed.", ["The rent is $950."])]
    ['contradicted']
    """
    documents, listed = as_sources(source), as_claims(claims)
    return Findings(tuple(find(documents, listed, Judge(engine, require_proof=require_proof))), tuple(documents))


def find(documents: list[Document], claims: list[tuple[str, Passage | None]], judge: Judge) -> Iterator[Finding]:
    """The findings for checked documents and claims, lazily."""
    library = Library(documents, judge.engine.analyser.prover.lexicon.facts)
    requests = (library.request(claim if place else plain(claim) or claim) for claim, place in claims)
    for (claim, place), assessment in zip(claims, judge.assess(requests), strict=True):
        yield Finding(claim, assessment, place)
