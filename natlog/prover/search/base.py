"""What all the search's strategies share: the goal's mode, the budget and single steps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from natlog.lexicons.operators import FRAMES, Frame
from natlog.prover import terms as t
from natlog.prover.judgement import Edit, Edits, Judgement, undo, within
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import child_context, is_extensional
from natlog.prover.relations import EQUIVALENT
from natlog.prover.rules import REWRITES, is_allowed, judge
from natlog.prover.search.coverage import Coverage
from natlog.prover.terms import Term

Found = Edits | None


class Mode(NamedTuple):
    """Where in the sentence a goal stands."""

    exact: bool = False  # only equivalences will do
    flipped: bool = False  # under a downward operator, so the goal leads from the hypothesis to the premise
    facts: bool = True  # the other premises hold here
    asserted: bool = True  # a whole statement, and not a part of one


def then(first: Found, rest: Callable[[], Found]) -> Found:
    """Two chains in a row. The second is only looked for if the first was found."""
    if first is None or (second := rest()) is None:
        return None
    return first + second


def first_found(attempts: Iterable[Found]) -> Found:
    return next((edits for edits in attempts if edits is not None), None)


class SearchBase(ABC):
    def __init__(self, known: Knowledge, budget: int) -> None:
        self.known = known
        self.coverage = Coverage(known)
        self.budget = budget  # goals still to be tried; steps, not seconds, so that results repeat
        self.refuting = False  # the goal is a contradiction

    @abstractmethod
    def derive(self, source: Term, goal: Term, mode: Mode) -> Found:
        """Edits that turn `source` into `goal`, each of which makes it no stronger."""

    def accepts(self, judgement: Judgement | None, mode: Mode) -> bool:
        if judgement is None or not is_allowed(judgement, self.known):
            return False
        return judgement.outcome is EQUIVALENT if mode.exact else judgement.outcome.entails

    def step(self, rule: str, source: Term, goal: Term, mode: Mode, *, reverse: bool = False) -> Found:
        """One edit by a named rule, or none if the terms are the same."""
        if source == goal:
            return ()
        edit = Edit((), source, goal, rule, reverse)
        return (edit,) if self.accepts(judge(edit, self.known), mode) else None

    def rewrites(self, rule: str, source: Term, mode: Mode) -> Iterator[tuple[Term, Edits]]:
        """What `source` may become by a rule."""
        for result, judgement in REWRITES[rule](source, self.known):
            if result != source and self.accepts(judgement, mode):
                yield result, (Edit((), source, result, rule),)

    def origins(self, rule: str, goal: Term, mode: Mode) -> Iterator[tuple[Term, Edits]]:
        """What leads to `goal` by a rule applied to the goal, each with the edit that leads back to it."""
        for result, judgement in REWRITES[rule](goal, self.known):
            if result != goal and self.accepts(judgement.converse, mode):
                yield result, (Edit((), result, goal, rule, True),)

    def after_rewriting(self, rule: str, source: Term, goal: Term, mode: Mode) -> Found:
        for result, edits in self.rewrites(rule, source, mode):
            if (rest := self.derive(result, goal, mode)) is not None:
                return edits + rest
        return None

    def before_restoring(self, rule: str, source: Term, goal: Term, mode: Mode) -> Found:
        for result, edits in self.origins(rule, goal, mode):
            if (first := self.derive(source, result, mode)) is not None:
                return first + edits
        return None

    def inside(self, parent: Term, index: int, goal: Term, mode: Mode) -> Found:
        """Edits that turn one child into `goal` and make the parent no stronger."""
        child = parent.kids[index]
        if child == goal:
            return ()
        direction = child_context(parent, index).direction
        if self.is_presupposed(parent, index, mode):
            direction = 0
        exact = mode.exact or direction == 0
        facts = mode.facts and is_extensional(parent, index)
        inner = Mode(exact, mode.flipped != (direction < 0), facts, mode.asserted and parent.kind == t.AND)
        if direction < 0 and not exact:
            edits = self.derive(goal, child, inner)
            edits = edits and undo(edits)
        else:
            edits = self.derive(child, goal, inner)
        return edits and within(index, edits)

    def is_presupposed(self, parent: Term, index: int, mode: Mode) -> bool:
        """Whether a child is taken for granted, so that denying its parent does not let it be narrowed."""
        if parent.kind == t.PHRASE:
            definite = parent.word in ("the", "these")
            return definite and (self.known.strict or t.head_noun(parent.core) in self.known.contested)
        child = parent.kids[index]
        if parent.kind != t.CLAUSE or child.kind != t.COMPLEMENT:
            return False
        downward = mode.flipped != (child_context(parent, index).direction < 0)
        return downward and FRAMES.get((parent.core.word, child.word), Frame()).signature == "+/+"
