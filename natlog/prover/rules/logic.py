"""Rules for and, or, not and scope."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from natlog.lexicons.operators import quantifier
from natlog.prover import terms as t
from natlog.prover.clauses import fill, inward, negate, outward
from natlog.prover.judgement import READING, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import is_referential, is_scopeless, is_tense, scope, scope_of_all
from natlog.prover.projectivity import ADDITIVE, ANTI_ADDITIVE, ANTI_MULTIPLICATIVE, BOTH, BOTH_ANTI, MULTIPLICATIVE
from natlog.prover.relations import EQUIVALENT, FORWARD, NEGATION
from natlog.prover.rendering import render
from natlog.prover.terms import Term

# The connective that comes out of a context, by the one that stands in it.
_DISTRIBUTES = {
    t.AND: {MULTIPLICATIVE: t.AND, BOTH: t.AND, ANTI_MULTIPLICATIVE: t.OR, BOTH_ANTI: t.OR},
    t.OR: {ADDITIVE: t.OR, BOTH: t.OR, ANTI_ADDITIVE: t.AND, BOTH_ANTI: t.AND},
}


def _members(connective: str, term: Term) -> frozenset[Term]:
    return (
        frozenset(part for kid in term.kids for part in _members(connective, kid))
        if term.kind == connective
        else frozenset({term})
    )


def conjunction(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """Some of the conjuncts, in any order and any number of times."""
    old, new = _members(t.AND, before), _members(t.AND, after)
    return (
        Judgement(
            EQUIVALENT if old == new else FORWARD,
            "conjunction" if t.head_noun(before) is None else "a modifier narrows its noun",
        )
        if new <= old
        else None
    )


def disjunction(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    old, new = _members(t.OR, before), _members(t.OR, after)
    return Judgement(EQUIVALENT if old == new else FORWARD, "disjunction") if old <= new else None


def existence(_: Term, after: Term, __: Knowledge) -> Judgement | None:
    return Judgement(FORWARD, "whatever has a property exists") if after == t.EXISTS else None


def negation(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    return Judgement(NEGATION, "negation") if negate(before) == after else None


def premise(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    statement = known.facts.get((before, after))
    return Judgement(FORWARD, f"the premise “{render(statement)}”") if statement else None


def duality(term: Term, _: Knowledge) -> Iterator[tuple[Term, Judgement]]:
    if term.kind == t.CLAUSE:
        for restated in (outward(term), inward(term)):
            yield restated, Judgement(EQUIVALENT, "duality")


def absorbed(term: Term, _: Knowledge) -> Iterator[tuple[Term, Judgement]]:
    """ "Not" moved into a phrase or the core that it directly governs."""
    if term.kind != t.CLAUSE or t.NEGATION not in term.items:
        return
    start = max(at for at, item in enumerate(term.items) if item == t.NEGATION)
    rest = term.with_kid(start)
    for at in range(start, len(rest.kids)):
        part = rest.kids[at]
        if at == len(rest.items):
            if part.kind != t.VERB:
                yield rest.with_kid(at, Term(t.NOT, kids=(part,))), Judgement(EQUIVALENT, "duality")
        elif part.kind == t.ARGUMENT:
            yield rest.with_kid(at, part.with_kids((Term(t.NOT, kids=part.kids),))), Judgement(EQUIVALENT, "duality")
        if not is_scopeless(part) and not is_tense(part):
            return


def distributed(term: Term, _: Knowledge) -> Iterator[tuple[Term, Judgement]]:
    """A coordination inside a clause as a coordination of clauses, by De Morgan's laws where they apply."""
    if term.kind != t.CLAUSE:
        return
    for at, kid in enumerate(term.kids):
        inner = kid if at == len(term.items) else kid.core if kid.kind == t.ARGUMENT else None
        if inner is None or inner.kind not in _DISTRIBUTES:
            continue
        context = scope_of_all(term.kids[:at])
        plural = any(f.kind == t.PHRASE and f.word != "the" and is_referential(f) for i, f in t.fillers(term) if i < at)
        connective = _DISTRIBUTES[inner.kind].get(context)
        if connective and not (plural and connective == t.OR):
            clauses = [term.with_kid(at, part if inner is kid else kid.with_kids((part,))) for part in inner.kids]
            flat = [fill(each) or (each if each.items else each.core) for each in clauses]
            yield (
                Term(connective, kids=tuple(flat)),
                Judgement(EQUIVALENT, "De Morgan" if context.direction < 0 else "distribution"),
            )
            return


def restructured(term: Term, _: Knowledge) -> Iterator[tuple[Term, Judgement]]:
    """The same clause without a level of nesting."""
    if term.kind != t.CLAUSE:
        return
    if flat := fill(term):
        yield flat, Judgement(EQUIVALENT, "clause structure")
    if term.core.kind != t.VERB and (not term.items or term.items == (t.argument(t.SUBJECT, t.THE_GAP),)):
        yield term.core, Judgement(EQUIVALENT, "clause structure")


def _force(item: Term) -> str:
    """Items of one force, existential or universal, may swap places."""
    if item.kind != t.ARGUMENT:
        return ""
    filler = item.core
    if filler.kind == t.PHRASE:
        return "universal" if filler.word == "every" else "existential" if scope(filler) is ADDITIVE else ""
    if filler.kind in (t.AND, t.OR) and all(map(is_referential, filler.kids)):
        return "universal" if filler.kind == t.AND else "existential"
    return "existential" if filler.kind == t.AMOUNT else ""


def _counts(item: Term) -> bool:
    return item.kind == t.ARGUMENT and all(
        is_referential(part) or (part.kind == t.PHRASE and quantifier(part.word).kind == "existential")
        for part in t.conjuncts(item.core)
    )


def reordering(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """The same items in another order."""
    if before.kind != t.CLAUSE or before.with_kids((*after.items, before.core)) != after:
        return None
    if Counter(before.items) != Counter(after.items):
        return None
    old, new = (
        [item for item in term.items if not is_scopeless(item) and not is_tense(item)] for term in (before, after)
    )
    crossed = [(one, other) for one, other in _crossings(old, new) if not _force(one) or _force(one) != _force(other)]
    if not crossed:
        return Judgement(EQUIVALENT, "word order")
    start = next(at for at, (one, other) in enumerate(zip(old, new, strict=True)) if one != other)
    end = max(old.index(other, start) for _, other in crossed)
    upward = all(scope(item).direction > 0 for item in old[start : end + 1])
    if upward and all(_force(one) == "existential" or _force(other) == "universal" for one, other in crossed):
        return Judgement(FORWARD, "a wide existential implies a narrow one", inner=scope_of_all(old[:start]))
    if all(_counts(one) and _counts(other) for one, other in crossed):
        return Judgement(EQUIVALENT, "word order", (Assumption(READING, "the phrases do not depend on each other"),))
    return None


def _crossings(old: Sequence[Term], new: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """The pairs whose order differs. Equal items keep their order."""
    free = list(range(len(new)))
    places = [free.pop(next(i for i, at in enumerate(free) if new[at] == item)) for item in old]
    return ((old[i], old[j]) for i, j in combinations(range(len(old)), 2) if places[i] > places[j])
