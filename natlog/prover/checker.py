"""Replays a chain of edits. It shares the rules and the marking with the search, and trusts nothing else of it."""

from typing import NamedTuple

from natlog.errors import NatlogError
from natlog.lexicons.senses import is_time
from natlog.prover import terms as t
from natlog.prover.judgement import SAME_REFERENT, Assumption, Edit, Edits, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import context_at, is_extensional
from natlog.prover.projectivity import Projectivity
from natlog.prover.relations import EQUIVALENT, Relation, join
from natlog.prover.rendering import render
from natlog.prover.rules import ASSERTED_ONLY, is_allowed, judge
from natlog.prover.terms import Term


class ProofError(NatlogError):
    """A proof does not hold."""


class Checked(NamedTuple):
    """An edit with all that the checker worked out about it."""

    edit: Edit
    result: Term  # the whole sentence after it
    judgement: Judgement
    context: Projectivity
    projected: Relation
    joined: Relation


def check(edits: Edits, known: Knowledge) -> tuple[Checked, ...]:
    """Raises ProofError unless the edits lead from the premise to the hypothesis and join to a verdict."""
    current, joined = known.premise, EQUIVALENT
    senses: dict[str, int] = {}
    steps = []
    for number, edit in enumerate(edits, start=1):
        parents = _parents(current, edit, number)
        edit = edit._replace(before=current.at(edit.path))  # as this sentence spells it
        judgement = judge(edit, known)
        if judgement is None:
            raise ProofError(f"Step {number}: the rule {edit.rule!r} does not license this edit.")
        if edit.rule in ASSERTED_ONLY and any(parent.kind != t.AND for parent in parents):
            raise ProofError(f"Step {number}: the rule {edit.rule!r} holds only of a whole statement.")
        if edit.rule == "premise" and not all(map(is_extensional, parents, edit.path)):
            raise ProofError(f"Step {number}: a premise is used where it need not hold.")
        if (
            edit.rule == "disjunction"
            and not edit.reverse
            and judgement.outcome is not EQUIVALENT
            and any(map(_gives_choice, parents))
        ):
            raise ProofError(f"Step {number}: a permission or an order may not be widened by “or”.")
        if (
            edit.rule in ("determiner", "amount")
            and _is_limit(edit.before)
            and _is_limit(edit.after)
            and any(_permits(parent) for parent in parents)
        ):
            raise ProofError(f"Step {number}: the limit of a permission may not be moved.")
        if any(senses.setdefault(word, sense) != sense for word, sense in judgement.senses):
            raise ProofError(f"Step {number}: a word is taken in a second sense.")
        if judgement.outcome is not EQUIVALENT:
            judgement = judgement._replace(assumptions=judgement.assumptions + _descriptions(parents))
        if not is_allowed(judgement, known):
            raise ProofError(f"Step {number}: a strict proof may not assume this.")
        context = context_at(current, edit.path).around(judgement.inner)
        projected = context.project(judgement.relation)
        current, joined = current.replaced(edit.path, edit.after), join(joined, projected)
        steps.append(Checked(edit, current, judgement, context, projected, joined))
    if current != known.hypothesis:
        raise ProofError("The last step does not reach the hypothesis.")
    if not joined.entails and not joined.contradicts:
        raise ProofError(f"The steps join to {joined}, which decides nothing.")
    if _compares_occasions(edits):
        raise ProofError("The proof leaves out what may set two amounts or two occasions apart.")
    return tuple(steps)


def _compares_occasions(edits: Edits) -> bool:
    """Eight hours on Monday may be part of forty, and whoever is awake by day may be asleep now."""
    deleted = [set(edit.before.kids) ^ set(edit.after.kids) for edit in edits if edit.rule == "deletion"]
    if deleted and any(
        edit.rule == "other quantity" and t.AMOUNT in (edit.before.kind, edit.after.kind) for edit in edits
    ):
        return True
    timed = any(_is_time(item.core) for items in deleted for item in items if item.kind == t.ARGUMENT)
    return timed and any(edit.rule in ("exclusion", "opposite") for edit in edits)


def _is_time(filler: Term) -> bool:
    noun = t.head_noun(filler.core) if filler.kind == t.PHRASE else filler
    return noun is not None and (noun.kind == t.AMOUNT or is_time(noun.word))


def _parents(term: Term, edit: Edit, number: int) -> list[Term]:
    """The terms on the way down to an edit."""
    parents = []
    for index in edit.path:
        if not 0 <= index < len(term.kids):
            break
        parents.append(term)
        term = term.kids[index]
    if len(parents) < len(edit.path) or term != edit.before:
        raise ProofError(f"Step {number} edits something that the sentence does not have.")
    return parents


def _is_limit(term: Term) -> bool:
    """Whether a phrase is "at most" some number or amount."""
    return term.word.split()[1:2] == ["0"] and (term.kind == t.AMOUNT or term.word.startswith("count"))


def _permits(term: Term) -> bool:
    operators = {item.word for item in term.kids if item.kind == t.OPERATOR}
    return "may" in operators and "not" not in operators


def _gives_choice(term: Term) -> bool:
    operators = {item.word for item in term.kids if item.kind == t.OPERATOR}
    return not operators.isdisjoint(("may", "must", "should", "imperative")) and "not" not in operators


def _descriptions(parents: list[Term]) -> tuple[Assumption, ...]:
    """Rewording a definite description assumes that it still picks out the same thing."""
    return tuple(
        Assumption(SAME_REFERENT, f"“{render(parent)}” names the same thing when reworded")
        for parent in parents
        if parent.kind == t.PHRASE and parent.word in ("the", "these")
    )
