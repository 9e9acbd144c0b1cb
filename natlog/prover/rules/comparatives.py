"""Comparatives: converses, and chains of them across premises."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from natlog.prover import terms as t
from natlog.prover.judgement import READING, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import is_referential
from natlog.prover.relations import FORWARD
from natlog.prover.rendering import render
from natlog.prover.terms import Term


class _Order(NamedTuple):
    """`high` is at least as `adjective` as `low`. Either may be the standard that the plain adjective sets."""

    adjective: str
    high: Hashable
    low: Hashable
    strict: bool
    doubtful: bool = False  # holds only if "as tall as" means equally tall


def is_comparative(term: Term) -> bool:
    return term.kind == t.VERB and term.word.endswith(" than")


def _orders(statement: Term) -> Iterator[_Order]:
    """What a statement says about degrees."""
    if statement.kind != t.CLAUSE:
        return
    denied = t.NEGATION in statement.items
    items = [item for item in statement.items if item != t.NEGATION]
    if len(items) + denied < len(statement.items) or any(item.kind != t.ARGUMENT for item in items):
        return
    groups = [t.conjuncts(item.core) for item in items]
    if not all(is_referential(x) and x.word != "generic" for group in groups for x in group) or (
        denied and any(len(g) > 1 for g in groups)
    ):
        return
    roles = [item.word for item in items]
    if is_comparative(statement.core) and roles == [t.SUBJECT, t.OBJECT]:
        degree, adjective = statement.core.word.removesuffix(" than").split(" ", 1)
        for one in groups[0]:
            for other in groups[1]:
                high, low = (other, one) if (degree == "less") != denied else (one, other)
                yield _Order(adjective, high, low, (degree != "as") != denied)
                if degree == "as" and not denied:
                    yield _Order(adjective, low, high, False, True)
    elif roles == [t.SUBJECT] and (not denied or statement.core.kind == t.ADJECTIVE):
        for part in t.conjuncts(statement.core):
            if part.kind == t.ADJECTIVE:
                for one in groups[0]:
                    yield _Order(part.word, part, one, True) if denied else _Order(part.word, one, part, False)


def chain(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """A comparison that follows from others by transitivity, asymmetry and antonymy."""
    goals = [order for order in _orders(after) if not order.doubtful]
    if len(goals) != 1 or not (is_comparative(after.core) or after.core.kind == t.ADJECTIVE):
        return None
    (goal,) = goals
    lower: dict[Hashable, list[tuple[_Order, Term]]] = defaultdict(list)
    standards = {goal.high, goal.low}
    for statement in t.conjuncts(before):
        if statement.word and after.word and statement.word != after.word:
            continue
        for order in _orders(statement):
            if order.adjective != goal.adjective:
                if not known.lexicon.excludes(order.adjective, goal.adjective, "a") or not is_scalar_pair(
                    order.adjective, goal.adjective, known
                ):
                    continue
                if not order.strict and is_comparative(statement.core):
                    order = order._replace(doubtful=True)
                order = order._replace(high=order.low, low=order.high)
            lower[order.high].append((order, statement))
            standards |= {order.high, order.low}
    adjectives = [each for each in standards if isinstance(each, Term) and each.kind == t.ADJECTIVE]
    for high in adjectives:  # whatever is large is larger than whatever is small
        for low in adjectives:
            if high.word == goal.adjective != low.word and high.mark == low.mark:
                lower[high].append((_Order(goal.adjective, high, low, True), high))
    for doubtful in (False, True) if is_comparative(after.core) else (False,):
        if len(used := _path(lower, goal, doubtful)) > doubtful:
            doubts = (Assumption(READING, "“as … as” means equally"),) * doubtful
            return Judgement(FORWARD, "comparison: " + "; ".join(dict.fromkeys(map(render, used))), doubts)
    return None


def is_scalar_pair(adjective: str, other: str, known: Knowledge) -> bool:
    """Whether two adjectives are the ends of one scale, which two colours are not."""
    return not (known.lexicon.excludes(adjective, "purple", "a") or known.lexicon.excludes(other, "purple", "a"))


def _path(lower: dict[Hashable, list[tuple[_Order, Term]]], goal: _Order, doubtful: bool) -> tuple[Term, ...]:
    """The statements on a shortest way down from `goal.high` to `goal.low`."""
    routes: dict[tuple[Hashable, bool], tuple[Term, ...]] = {(goal.high, False): ()}
    queue = list(routes)
    for node, strict in queue:
        for order, statement in lower.get(node, ()):
            state = (order.low, strict or order.strict)
            if state not in routes and (doubtful or not order.doubtful):
                routes[state] = (*routes[node, strict], statement)
                queue.append(state)
                if order.low == goal.low and state[1] >= goal.strict:
                    return routes[state]
    return ()
