"""What a verb says of its complement, and what a sentence presupposes."""

from collections.abc import Iterator

from natlog.lexicons.operators import FRAMES, Frame, operator, quantifier
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.clauses import fill, negate
from natlog.prover.judgement import READING, TRUSTED_SOURCE, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import is_referential, is_scopeless, scope, scope_of_all
from natlog.prover.relations import EQUIVALENT, FORWARD, REVERSE
from natlog.prover.terms import Look, Term

Rewrites = Iterator[tuple[Term, Judgement]]
_SIGNED = {"+": (), "-": (t.NEGATION,)}
_OPPOSITE = {"+": "-", "-": "+"}


def implicative(term: Term, _: Knowledge) -> Rewrites:
    """A control verb or adverb replaced by what its signature says: "failed to" by "not"."""
    if term.kind != t.CLAUSE:
        return
    for at, item in enumerate(term.items):
        if (
            item.kind != t.OPERATOR
            or (signature := operator(item.word).signature) == "o/o"
            or item.word in ("ever", "might")
        ):
            continue
        asserted, negated = signature.split("/")
        outside, source = scope_of_all(term.kids[:at]), f"signature {signature}"
        if asserted == negated and at and term.kids[at - 1] == t.NEGATION:
            yield (
                term.with_kid(at, *_SIGNED[negated]).with_kid(at - 1),
                Judgement(FORWARD, source, inner=scope_of_all(term.kids[: at - 1])),
            )
        elif asserted != "o":
            exact = negated == _OPPOSITE[asserted] and not item.kids
            if outside.direction > 0 or asserted != negated:
                yield (
                    term.with_kid(at, *_SIGNED[asserted]),
                    Judgement(EQUIVALENT if exact else FORWARD, source, inner=outside),
                )
        elif not item.kids:
            yield term.with_kid(at, *_SIGNED[_OPPOSITE[negated]]), Judgement(REVERSE, source, inner=outside)


def _frame(term: Term, item: Term) -> Frame:
    return FRAMES.get((term.core.word, item.word), Frame()) if item.kind == t.COMPLEMENT else Frame()


def _is_existential(item: Term) -> bool:
    return item.kind == t.ARGUMENT and all(
        is_referential(part) or (part.kind == t.PHRASE and quantifier(part.word).kind == "existential")
        for part in t.conjuncts(item.core)
    )


def _disclaims(term: Term) -> bool:
    """Whoever says "I do not know that it is so" does not take it for granted."""
    speaker = any(filler.kind == t.PRONOUN and filler.word in ("i", "we") for _, filler in t.fillers(term))
    return speaker and term.word == "present" and t.NEGATION in term.items and term.core.word in word_class("knowing")


def complement(term: Term, _: Knowledge) -> Rewrites:
    """A clause replaced by its complement, or by the complement's denial."""
    if term.kind != t.CLAUSE or t.has_gap(term):
        return
    item = next((item for item in term.items if _frame(term, item).signature != "o/o"), None)
    if item is None or _disclaims(term):
        return
    signature, content = _frame(term, item).signature, item.core
    scoped = [other for other in term.items if not is_scopeless(other)]
    denied = scoped == [t.NEGATION]
    if not denied and not all(map(_is_existential, scoped)):
        return
    if item.word != "that":  # "saw nobody leave" does not say that nobody left
        if content.kind != t.CLAUSE or any(scope(each).direction <= 0 for each in content.items):
            return
        content = content.with_word(content.word or term.word)
    if signature == "report":
        if not denied:
            yield content, Judgement(FORWARD, "a report", (Assumption(TRUSTED_SOURCE, "what was reported is true"),))
        return
    sign = signature[-1] if denied else signature[0]
    if sign != "o" and not (denied and len(term.items) > 3):
        impersonal = all(
            other in (item, t.NEGATION, t.argument(t.SUBJECT, Term(t.PRONOUN, "it"))) for other in term.items
        )
        exact = signature in ("+/-", "-/+") and impersonal
        yield (
            content if sign == "+" else negate(content),
            Judgement(EQUIVALENT if exact else FORWARD, f"signature {signature}"),
        )


def omission(term: Term, _: Knowledge) -> Rewrites:
    """Whoever left without paying did not pay."""
    subject = t.find_role(term, t.SUBJECT) if term.kind == t.CLAUSE else None
    if subject is None or term.word != "past" or not all(map(is_scopeless, term.items)):
        return
    for item in term.items:
        if (
            item.kind == t.ADJUNCT
            and item.word == "without"
            and (done := fill(t.clause((term.kids[subject],), item.core)))
        ):
            doubt = Assumption(READING, "both speak of the same occasion")
            yield negate(done.with_word("past")), Judgement(FORWARD, "“without”", (doubt,))


def presupposition(term: Term, _: Knowledge) -> Rewrites:
    """What a factive verb, a clause of time or cause, or a description takes for granted, wherever it stands."""
    for statement in t.conjuncts(term):
        binds = any(part.kind == t.PHRASE and not is_referential(part) for part in statement.walk())
        for content, judgement in _presupposed(statement, supposed=False):
            if not (
                binds and any(part.kind == t.PRONOUN and part.word not in ("i", "we", "you") for part in content.walk())
            ):
                yield content, judgement


def _presupposed(term: Term, *, supposed: bool) -> Rewrites:
    if term.kind in (t.AND, t.OR):
        for kid in term.kids if term.kind == t.AND else ():
            yield from _presupposed(kid, supposed=supposed)
    if term.kind != t.CLAUSE:
        return
    supposed = supposed or any(item.kind == t.OPERATOR and item != t.NEGATION for item in term.items)
    conditional = term.kids[0].kind == t.OPERATOR and term.kids[0].word == "if"
    for item in term.items:
        if (
            not item.kids
            or item.core.kind not in (t.CLAUSE, t.AND)
            or (item.core.kind == t.CLAUSE and t.has_gap(item.core))
        ):
            continue
        content = item.core
        if _frame(term, item).signature == "+/+" and item.word == "that":
            if (
                not conditional
                and not _disclaims(term)
                and not (supposed and term.core.word in word_class("semi-factive"))
            ):
                yield content, Judgement(FORWARD, f"“{term.core.word}” is factive")
        elif item.word == "before" and term.core.word in word_class("cutting short"):
            continue
        elif item.word in word_class("presupposing") and not conditional:
            if item.kind == t.OPERATOR or (
                (content.word.startswith("past") or item.word in ("as", "while"))
                and not supposed
                and _is_particular(term)
            ):
                doubt = (Assumption(READING, "what “before” introduces did happen"),) * (item.word == "before")
                yield content, Judgement(FORWARD, f"“{item.word}” presupposes its clause", doubt)
        elif item.word == "if":
            yield from _presupposed(content, supposed=True)
    if not conditional:
        yield from _presupposed(term.core, supposed=supposed)


def _is_particular(term: Term) -> bool:
    """Whether a clause tells of one event, and not of a habit."""
    return term.word.startswith("past") or (
        all(_is_existential(item) or is_scopeless(item) for item in term.items)
        and not any(filler.word in ("generic", "regulated") for _, filler in t.fillers(term))
    )


def description(term: Term, _: Knowledge) -> Rewrites:
    """A phrase that names something which exists, with one of its modifiers as a statement about it."""
    if term.kind != t.CLAUSE or t.has_gap(term):
        return
    for at, filler in t.fillers(term):
        asserted = all(_is_existential(item) or is_scopeless(item) for item in term.kids[: at + 1])
        for thing in t.conjuncts(filler):
            if thing.kind != t.PHRASE or not asserted or thing.word in ("generic", "regulated"):
                continue
            parts = t.conjuncts(thing.core)
            for part in parts:
                if part.kind == t.CLAUSE and len(parts) > 1:
                    rest = thing.with_kids((t.coordinate(t.AND, [other for other in parts if other is not part]),))
                    if t.is_possessor(part) and is_referential(part.kids[1].core):
                        owned = t.argument(t.OBJECT, rest.with_word("a", Look("a")))
                        yield (
                            t.clause(
                                (t.argument(t.SUBJECT, part.kids[1].core), owned),
                                Term(t.VERB, "have", look=Look("has")),
                            ),
                            Judgement(FORWARD, "a possessive", (Assumption(READING, "the possessive means having"),)),
                        )
                    if stated := fill(t.clause((t.argument(t.SUBJECT, rest),), part)):
                        yield stated.with_word(stated.word or term.word), Judgement(FORWARD, "a description")
