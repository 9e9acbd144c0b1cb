"""Ways to restate a clause that leave its meaning alone."""

from natlog.lexicons.operators import operator, quantifier
from natlog.prover import terms as t
from natlog.prover.marking import is_scopeless, is_tense
from natlog.prover.terms import Look, Term


def wrap(term: Term, count: int) -> Term:
    """A clause as its first `count` items around a core that holds the rest; `fill` undoes it."""
    outer, inner = list(term.kids[:count]), list(term.kids[count:])
    bound = next((at for at, item in enumerate(outer) if item.kind == t.ARGUMENT), None)
    if bound is not None:
        inner.insert(0, outer[bound].with_kids((t.THE_GAP,)))
        outer[bound] = t.argument(t.SUBJECT, outer[bound].core)
    return t.clause(outer, term.with_kids(inner))


def fill(term: Term) -> Term | None:
    """A clause whose core is a clause, as one flat clause."""
    inner = term.core
    if term.kind != t.CLAUSE or inner.kind != t.CLAUSE:
        return None
    subject, gap = t.find_role(term, t.SUBJECT), next((at for at, f in t.fillers(inner) if f.kind == t.GAP), None)
    if (subject is None) != (gap is None) or sum(1 for _ in t.fillers(term)) > (subject is not None):
        return None
    outer = list(term.items)
    if subject is not None and gap is not None:
        outer[subject] = inner.kids[gap].with_kids(outer[subject].kids)
        inner = inner.with_kid(gap)
    return t.clause((*outer, *inner.items), inner.core, inner.word or term.word, inner.look)


def abstract(term: Term) -> Term:
    """A clause as its first argument and one predicate."""
    if len(term.kids) == 2 and not term.word and term.core.kind != t.VERB:
        return term
    return wrap(term, 1)


def _split(item: Term) -> tuple[Term, ...]:
    """A negative item as "not" and a positive one: no is not a, never is not ever."""
    if item.kind == t.OPERATOR:
        positive = operator(item.word).negation_of
        return (t.NEGATION, item.with_word(positive, Look(positive))) if positive else (item,)
    if item.kind == t.ARGUMENT:
        filler = item.core
        if filler.kind == t.NOT:
            return t.NEGATION, *_split(item.with_kids(filler.kids))
        if filler.kind == t.PHRASE and (positive := quantifier(filler.word).negation_of):
            return t.NEGATION, item.with_kids((_determined(filler, positive),))
    return (item,)


def _determined(filler: Term, name: str) -> Term:
    meaning, noun = quantifier(name).meaning, t.head_noun(filler.core)
    plural = noun is not None and noun.look.text.lower() not in ("", noun.word)
    text = f"at least {meaning.low:.15g}" if meaning and name[-1] == "f" and " " in name else name
    return filler.with_word(
        name, filler.look._replace(text={"a": "some", "every": "all"}.get(text, text) if plural else text)
    )


def _dual(item: Term) -> Term | None:
    """The item that negation turns this one into as it passes: not every is some not."""
    if is_scopeless(item) or is_tense(item):
        return item
    if item.kind == t.OPERATOR:
        name = operator(item.word).dual
        return item.with_word(name, Look(name)) if name else None
    filler = item.core
    if filler.kind == t.PHRASE and (name := quantifier(filler.word).dual):
        return item.with_kids((_determined(filler, name),))
    return None


def _spelled_out(term: Term) -> list[Term]:
    items = [part for item in term.items for part in _split(item)]
    return [*items, t.NEGATION, term.core.core] if term.core.kind == t.NOT else [*items, term.core]


def outward(term: Term) -> Term:
    """Each negation spelled "not" and moved as far left as duality allows, though not past a referential subject."""
    *items, core = _spelled_out(term)
    result: list[Term] = []
    for item in items:
        if item != t.NEGATION:
            result.append(item)
            continue
        at = len(result)
        while at and (dual := _dual(result[at - 1])) is not None:
            at -= 1
            result[at] = dual
        if at and result[at - 1] == t.NEGATION:
            del result[at - 1]
        else:
            result.insert(at, item)
    if len(result) > 1 and result[0] == t.NEGATION and result[1].kind == t.ARGUMENT and is_scopeless(result[1]):
        result[:2] = result[1], t.NEGATION
    return term.with_kids((*result, core))


def inward(term: Term) -> Term:
    """The first negation moved past the next quantifier or modal, which becomes its dual."""
    *items, core = _spelled_out(term)
    if t.NEGATION in items:
        start = items.index(t.NEGATION)
        for at in range(start + 1, len(items)):
            if (dual := _dual(items[at])) is None:
                break
            if dual is not items[at]:
                rest = items[at + 1 :]
                rest = rest[1:] if rest[:1] == [t.NEGATION] else [t.NEGATION, *rest]
                return term.with_kids((*items[:start], *items[start + 1 : at], dual, *rest, core))
    return term.with_kids((*items, core))


def negate(term: Term) -> Term:
    """The denial of a statement or predicate."""
    if term.kind != t.CLAUSE:
        return t.clause((t.NEGATION,), term)
    denial = outward(term.with_kids((t.NEGATION, *term.kids)))
    return denial if denial.items or denial.core.kind == t.VERB else denial.core
