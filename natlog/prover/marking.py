"""The projectivity of each place in a term."""

from collections.abc import Iterable, Iterator
from functools import reduce

from natlog.lexicons.operators import operator, quantifier
from natlog.prover import terms as t
from natlog.prover.projectivity import (
    ADDITIVE,
    BOTH,
    BOTH_ANTI,
    BY_NAME,
    MULTIPLICATIVE,
    NON_MONOTONE,
    UPWARD,
    Projectivity,
)
from natlog.prover.terms import Path, Term

_OF_CHILD = {t.ARGUMENT: BOTH, t.AND: MULTIPLICATIVE, t.OR: ADDITIVE, t.NOT: BOTH_ANTI, t.GROUP: NON_MONOTONE}
_REFERENTIAL = frozenset({t.NAME, t.PRONOUN, t.GAP, t.GROUP})
_TENSE_LIKE = frozenset({"will", "would", "imperative"})


def scope(term: Term) -> Projectivity:
    """The context that an item, or its phrase, makes for the rest of the clause."""
    kind = term.kind
    if kind == t.ARGUMENT:
        return scope(term.kids[0])
    if kind == t.PHRASE:
        return BY_NAME[quantifier(term.word).scope]
    if kind == t.OPERATOR:
        return BY_NAME[operator(term.word).scope]
    if kind in (t.AND, t.OR, t.NOT):
        return reduce(Projectivity.meet, (_OF_CHILD[kind].around(scope(kid)) for kid in term.kids))
    if kind == t.AMOUNT:
        return ADDITIVE
    if kind == t.ONLY or (kind == t.OPAQUE and term.mark):
        return NON_MONOTONE
    return BOTH


def scope_of_all(items: Iterable[Term]) -> Projectivity:
    context = BOTH
    for item in items:
        context = context.around(scope(item))
    return context


def is_referential(filler: Term) -> bool:
    if filler.kind == t.PHRASE:
        return quantifier(filler.word).kind == "referential"
    return filler.kind in _REFERENTIAL or (filler.kind == t.OPAQUE and not filler.mark)


def is_scopeless(item: Term) -> bool:
    """Whether an item means the same wherever it stands in its clause."""
    if item.kind == t.ARGUMENT:
        return is_referential(item.kids[0])
    return item.kind != t.OPERATOR


def is_tense(item: Term) -> bool:
    return item.kind == t.OPERATOR and item.word in _TENSE_LIKE


def child_context(term: Term, index: int) -> Projectivity:
    """The context of a child within its parent."""
    kind = term.kind
    if kind == t.CLAUSE:
        child = term.kids[index]
        if child.kind in (t.ARGUMENT, t.OPERATOR):
            return scope_of_all(term.kids[:index])
        event = scope_of_all(term.items)
        if child.kind in (t.ADJUNCT, t.COMPLEMENT):
            return event.around(UPWARD)
        return event.around(MULTIPLICATIVE) if child.kind == t.VERB and len(term.kids) > 2 else event
    if kind == t.PHRASE:
        return BY_NAME[quantifier(term.word).restrictor]
    if kind == t.OPERATOR:
        return BY_NAME[operator(term.word).own]
    if kind in (t.ADJUNCT, t.COMPLEMENT):
        return BY_NAME.get(term.mark, NON_MONOTONE)
    return _OF_CHILD.get(kind, NON_MONOTONE)


def context_at(term: Term, path: Path) -> Projectivity:
    context = BOTH
    for index in path:
        context = context.around(child_context(term, index))
        term = term.kids[index]
    return context


def is_extensional(term: Term, index: int) -> bool:
    """Whether a child speaks of the same situation as its parent, so that the premises hold in it."""
    if term.kind == t.CLAUSE:
        reach = term.kids[:index] if term.kids[index].kind in (t.ARGUMENT, t.OPERATOR) else term.items
        return all(item.kind != t.OPERATOR or item.word in ("not", "can", "may", "must", "will") for item in reach)
    return term.kind not in (t.COMPLEMENT, t.MODIFIED)


def places(term: Term, context: Projectivity = BOTH) -> Iterator[tuple[Term, Projectivity]]:
    """The term and each term below it, with its context."""
    yield term, context
    for index, kid in enumerate(term.kids):
        yield from places(kid, context.around(child_context(term, index)))
