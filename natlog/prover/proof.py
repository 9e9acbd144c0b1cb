"""A checked proof, and the ways to show and save it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any

from natlog.labels import CONTRADICTION, ENTAILMENT
from natlog.prover import display
from natlog.prover.checker import Checked
from natlog.prover.judgement import Assumption
from natlog.prover.knowledge import Knowledge
from natlog.prover.projectivity import BOTH, Projectivity
from natlog.prover.relations import EQUIVALENT, Relation
from natlog.prover.rendering import render
from natlog.prover.terms import Term
from natlog.syntax import Sentence

if TYPE_CHECKING:
    from rich.console import RenderableType

FORMAT_VERSION = 1
_LONGEST_EDIT = 120  # characters
_RESTATING = frozenset(
    {"duality", "structure", "narrow negation", "reordering", "distribution", "conservativity", "tense"}
)
_UNREMARKABLE = frozenset({"relative clause", "participle", "possessive", "partitive"})


@dataclass(frozen=True)
class Step:
    """One row of a proof."""

    edit: str  # in words: "delete “old”"
    sentence: str  # after the edit
    relation: Relation  # between what the edit removes and what it adds
    source: str  # where that relation comes from
    context: Projectivity
    projected: Relation  # between the sentences before and after
    joined: Relation  # between the premise and the sentence after
    rule: str

    def to_dict(self) -> dict[str, str]:
        return {name: str(value) for name, value in vars(self).items()}


@dataclass(frozen=True)
class Proof:
    """A chain of edits from the premise to the hypothesis that the checker has replayed."""

    premises: tuple[str, ...]
    hypothesis: str
    strict: bool
    start: Term = field(repr=False)
    checked: tuple[Checked, ...] = field(repr=False)
    normalisations: tuple[tuple[str, ...], tuple[str, ...]] = field(repr=False)  # of the premise, of the hypothesis

    @staticmethod
    def of(
        premises: Sequence[Sentence],
        hypothesis: Sentence,
        known: Knowledge,
        checked: tuple[Checked, ...],
        normalisations: tuple[tuple[str, ...], tuple[str, ...]],
    ) -> Proof:
        return Proof(
            tuple(each.text for each in premises), hypothesis.text, known.strict, known.premise, checked, normalisations
        )

    @property
    def relation(self) -> Relation:
        return self.checked[-1].joined if self.checked else EQUIVALENT

    @property
    def label(self) -> str:
        return ENTAILMENT if self.relation.entails else CONTRADICTION

    @cached_property
    def assumptions(self) -> tuple[Assumption, ...]:
        return tuple(dict.fromkeys(each for step in self.checked for each in step.judgement.assumptions))

    @property
    def kind(self) -> str:
        """The kinds of assumption made, which is what a proof's precision depends on."""
        return " + ".join(sorted({assumption.kind for assumption in self.assumptions})) or "no assumptions"

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The rows to show. Edits that only regroup words are merged or left out; `checked` has them all."""
        steps = []
        before = self.start
        if names := _shown(self.normalisations[0]):
            steps.append(_normalising(names, render(before), EQUIVALENT))
        for restating, run in groupby(
            self.checked, lambda step: step.edit.rule in _RESTATING and step.projected is EQUIVALENT
        ):
            for group in [list(run)] if restating else [[step] for step in run]:
                last, sentence = group[-1], render(group[-1].result)
                if last.projected is not EQUIVALENT or render(before).lower() != sentence.lower():
                    old, new = (before, last.result) if restating else (last.edit.before, last.edit.after)
                    source = ", ".join(dict.fromkeys(step.judgement.source for step in group))
                    edit = _describe(render(old), render(new))
                    if last.edit.rule == "conjunction" and not last.edit.path and len(edit) > _LONGEST_EDIT:
                        edit = "leave out the other statements"
                    steps.append(
                        Step(
                            edit,
                            sentence,
                            last.judgement.relation,
                            source,
                            last.context,
                            last.projected,
                            last.joined,
                            last.edit.rule,
                        )
                    )
                before = last.result
        if names := _shown(self.normalisations[1]):
            steps.append(_normalising(names, self.hypothesis, self.relation))
        elif steps:
            steps[-1] = replace(steps[-1], sentence=self.hypothesis)
        return tuple(steps)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, which `natlog verify` replays."""
        return {
            "format": FORMAT_VERSION,
            "premises": list(self.premises),
            "hypothesis": self.hypothesis,
            "label": self.label,
            "relation": str(self.relation),
            "strict": self.strict,
            "assumptions": [assumption._asdict() for assumption in self.assumptions],
            "normalisations": dict(zip(("premise", "hypothesis"), map(list, self.normalisations), strict=True)),
            "steps": [step.to_dict() for step in self.steps],
            "edits": [
                {"rule": edit.rule, "reverse": edit.reverse, "path": list(edit.path), "term": edit.after.to_json()}
                for edit in (step.edit for step in self.checked)
            ],
        }

    def to_latex(self) -> str:
        """A table for LaTeX, which needs the amssymb package."""
        return display.latex(self)

    def __rich__(self) -> RenderableType:
        return display.table(self)

    def __str__(self) -> str:
        return display.text(self)


def _shown(normalisations: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in normalisations if name not in _UNREMARKABLE)


def _normalising(names: tuple[str, ...], sentence: str, joined: Relation) -> Step:
    return Step("normalise", sentence, EQUIVALENT, ", ".join(names), BOTH, EQUIVALENT, joined, "normalisation")


def _describe(before: str, after: str) -> str:
    """An edit in words, without what its two sides share at either end."""
    old, new = before.split(), after.split()
    while old and new and old[0].lower() == new[0].lower():
        del old[0], new[0]
    while old and new and old[-1].lower() == new[-1].lower():
        del old[-1], new[-1]
    removed, added = " ".join(old), " ".join(new)
    if removed and added:
        return f"“{removed}” → “{added}”"
    return f"delete “{removed}”" if removed else f"insert “{added}”" if added else "restate"
