"""A label with its reason."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from natlog.classifiers.scorers import Kernel
from natlog.features.analyser import Analysis
from natlog.features.case import WHOLE, Case
from natlog.features.families import extract
from natlog.phenomena import phenomena
from natlog.texts import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

    from natlog.classifiers.model import Model
    from natlog.features.alignment import Link
    from natlog.prover import Attempt, Proof, Relation
    from natlog.syntax import Sentence

DecidedBy = Literal["proof", "classifier", "none"]

_DECIDED = {"proof": "by proof", "classifier": "by the classifier", "none": "for want of a proof"}
_SHOWN = 8
_SHOWN_WORDS = 6


@dataclass(frozen=True)
class Evidence:
    """What one feature, or one support pair of a kernel SVM, adds to the log-odds of the label against its rival."""

    text: str
    weight: float
    premise_tokens: tuple[int, ...] = ()  # indices into `Verdict.premise.tokens`
    hypothesis_tokens: tuple[int, ...] = ()
    premise_words: tuple[str, ...] = ()
    hypothesis_words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.weight:+.2f}  {self.text}" + (f"  [{self.words}]" if self.words else "")

    @property
    def words(self) -> str:
        """The tokens concerned, the premise's before an arrow."""
        sides = [words for words in (self.premise_words, self.hypothesis_words) if words]
        return " → ".join(" ".join(words[:_SHOWN_WORDS]) + " …" * (len(words) > _SHOWN_WORDS) for words in sides)

    def to_dict(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()}


@dataclass(frozen=True)
class Verdict:
    """The result for one pair. `print` it for the explanation."""

    label: str
    decided_by: DecidedBy
    probabilities: Mapping[str, float]
    relation: Relation | None  # that the proof establishes
    analysis: Analysis = field(repr=False)
    model: Model = field(repr=False, compare=False)

    @property
    def proof(self) -> Proof | None:
        """Never one that disagrees with the label."""
        return self.attempt.proof if self.relation and self.attempt else None

    @property
    def premise(self) -> Sentence:
        """The parsed premise. A list of sentences is joined by spaces."""
        return self.analysis.premise

    @property
    def hypothesis(self) -> Sentence:
        return self.analysis.hypothesis

    @property
    def attempt(self) -> Attempt | None:
        """All that the prover found, be it overruled. None if the model does not use the prover."""
        return self.analysis.attempt

    @property
    def blocker(self) -> str | None:
        """The edit that kept the prover from a proof."""
        return self.attempt.blocker if self.attempt else None

    @cached_property
    def alignment(self) -> list[Link]:
        """The aligned tokens of `premise` and `hypothesis`."""
        return self._case.alignment.links

    @cached_property
    def phenomena(self) -> tuple[str, ...]:
        """The kinds of inference that lead from the premise to the hypothesis, such as "hypernymy" and "ellipsis"."""
        return phenomena(self._case)

    @property
    def rival(self) -> str:
        """The likeliest other label, which the evidence is weighed against."""
        return max((label for label in self.probabilities if label != self.label), key=self.probabilities.__getitem__)

    @cached_property
    def contributions(self) -> tuple[Evidence, ...]:
        """Every term of the classifier's log-odds of `label` against `rival`, the bias last. They add up exactly."""
        if self.model.prover_only:
            return ()
        features = extract(self._case, self.model.families)
        own, other = (self.model.scheme.labels.index(label) for label in (self.label, self.rival))
        found = []
        for text, terms, name in self.model.scorer.reasons(features):
            value, old, new = features[name] if name else WHOLE
            words = tuple(self.premise.tokens[i].text for i in old), tuple(self.hypothesis.tokens[i].text for i in new)
            weight = float(terms[own] - terms[other])
            measured = value != 1 and not old and not new  # other values only damp a long text's many words
            found.append(Evidence(f"{text} = {value:.2f}" if measured else text, weight, old, new, *words))
        return tuple(found)

    @cached_property
    def evidence(self) -> tuple[Evidence, ...]:
        """The weightiest contributions, for and against. A kernel SVM gives its nearest support pairs."""
        terms = self.contributions[:-1] or self.contributions
        if not isinstance(self.model.scorer, Kernel):
            terms = tuple(sorted(terms, key=lambda term: -abs(term.weight)))
        return terms[:_SHOWN]

    @cached_property
    def _case(self) -> Case:
        return self.analysis.case()

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        """Plain data for JSON. `explain` adds the proof, the evidence and what blocked a proof."""
        found: dict[str, Any] = {
            "label": self.label,
            "probabilities": dict(self.probabilities),
            "decided_by": self.decided_by,
            "relation": self.relation.name.lower() if self.relation else None,
        }
        if explain:
            found["proof"] = self.proof.to_dict() if self.proof else None
            found["evidence"] = [term.to_dict() for term in self.evidence]
            found["blocker"] = self.blocker
            found["phenomena"] = list(self.phenomena)
        return found

    def to_html(self, *, whole: bool = True) -> str:
        """A page that needs no other file, or without `whole` a fragment to put in one."""
        from natlog.pages.verdicts import verdict_html

        return verdict_html(self, _DECIDED[self.decided_by], whole=whole)

    def _repr_html_(self) -> str:
        return self.to_html(whole=False)

    def __str__(self) -> str:
        return printable("\n".join(map(str, self._parts())), keep="\n")

    def __rich__(self) -> RenderableType:
        from rich.console import Group
        from rich.text import Text

        first, *rest = self._parts()
        return Group(Text(str(first), "bold"), *(Text(printable(p)) if isinstance(p, str) else p for p in rest))

    def _parts(self) -> Iterator[str | Proof]:
        yield f"{self.label}, {_DECIDED[self.decided_by]}"
        yield ", ".join(f"{label} {probability:.1%}" for label, probability in self.probabilities.items())
        if self.proof:
            yield ""
            yield self.proof
        if self.decided_by == "classifier":
            yield ""
            kind = "Nearest support pairs" if isinstance(self.model.scorer, Kernel) else "Evidence"
            yield f"{kind}, in log-odds of {self.label} against {self.rival}:"
            yield from (f"  {term}" for term in self.evidence)
        if self.phenomena:
            yield ""
            yield f"Kinds of inference: {', '.join(self.phenomena)}"
        if self.blocker:
            yield ""
            yield f"No proof: {self.blocker}"
