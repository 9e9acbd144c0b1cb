"""Looks for a chain of edits from the premise to the hypothesis whose relations join to a verdict."""

from collections.abc import Iterator

from natlog.lexicons.operators import quantifier
from natlog.prover import terms as t
from natlog.prover.clauses import negate
from natlog.prover.judgement import Edit, Edits, undo
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import child_context, is_referential, scope
from natlog.prover.rules import judge
from natlog.prover.rules.comparatives import is_comparative
from natlog.prover.rules.quantifiers import is_numeral
from natlog.prover.search.base import Found, Mode
from natlog.prover.search.entailment import EntailmentSearch
from natlog.prover.terms import Look, Term

_BUDGET = 150  # goals for each verdict, beside some for each statement of the premise
_BUDGET_PER_STATEMENT = 100
_MOST_BUDGET = 2_000
_TOP = Mode()
Versions = Iterator[tuple[Term, Edits]]


def candidates(known: Knowledge) -> Iterator[Edits]:
    """Chains for the checker: first for entailment, then for contradiction."""
    premise, hypothesis = known.premise, known.hypothesis
    budget = min(_BUDGET + _BUDGET_PER_STATEMENT * (len(t.conjuncts(premise)) - 1), _MOST_BUDGET)
    search = EntailmentSearch(known, budget)
    starts = [(premise, ()), *_with_exact_numbers(premise, hypothesis, known)]
    for start, first in starts:
        if (edits := search.derive(start, hypothesis, _TOP)) is not None:
            yield first + edits
    search.budget, search.refuting = budget, True
    for start, first in starts:
        for edits in _contradictions(search, start, hypothesis):
            if edits is not None:
                yield first + edits


def _with_exact_numbers(premise: Term, hypothesis: Term, known: Knowledge) -> Versions:
    """The premise with a numeral read as exact, if the hypothesis puts a bound on a count."""
    if premise.kind != t.CLAUSE or hypothesis.kind != t.CLAUSE or known.strict:
        return
    for at, filler in t.fillers(premise):
        if filler.kind == t.PHRASE and is_numeral(filler.word) and child_context(premise, at).direction > 0:
            bounded = (f for _, f in t.fillers(hypothesis) if f.kind == t.PHRASE and f.word.startswith(("count", "=")))
            if any(t.head_noun(other.core) == t.head_noun(filler.core) for other in bounded):
                exact = filler.with_word(f"={filler.word}", Look(f"exactly {filler.look.text}"))
                yield premise.replaced((at, 0), exact), (Edit((at, 0), filler, exact, "exact number"),)


def _contradictions(search: EntailmentSearch, premise: Term, hypothesis: Term) -> Iterator[Found]:
    """Each is a chain that weakens the premise, denies it in one edit, and strengthens the result."""
    for claim, strengthen in _parts(hypothesis):
        for statement, weaken in _parts(premise):
            if not _may_clash(statement, claim, search):
                continue
            for anchored, anchor in _anchored(search, claim, statement):
                for middle, flip in _denials(search, anchored, statement):
                    edits = search.derive(premise, middle, _TOP)
                    yield edits if edits is None else (*edits, flip, *undo(strengthen + anchor))
            for anchored, anchor in _anchored(search, statement, claim):
                for middle, flip in _denials(search, anchored, claim):
                    edits = search.derive(claim, middle, _TOP)
                    yield edits if edits is None else (*weaken, *anchor, *undo((*strengthen, *edits, flip)))


def _parts(term: Term) -> Versions:
    for part in t.conjuncts(term):
        yield part, () if part is term else (Edit((), term, part, "conjunction"),)


def _may_clash(statement: Term, claim: Term, search: EntailmentSearch) -> bool:
    """Only a denial, a number, a comparison or a pair of opposites can make a contradiction."""
    if not statement.kids or not claim.kids:
        return False
    ours, theirs = statement.walk(), claim.walk()
    for term in (*ours, *theirs):
        if term.kind in (t.OPERATOR, t.PHRASE):
            if scope(term).direction <= 0 or "/" in term.word or term.word.startswith("share"):
                return True
        elif term.kind in (t.NOT, t.ONLY, t.AMOUNT, t.COMPLEMENT) or is_comparative(term) or term.mark == "privative":
            return True
    excludes = search.known.lexicon.excludes
    return any(
        one.kind == other.kind and excludes(one.word, other.word, t.WORDS[one.kind])
        for one in _said(ours)
        for other in _said(theirs)
    )


def _said(terms: list[Term]) -> list[Term]:
    """The words that are predicated of something."""
    heads = [part for term in terms if term.kind in (t.CLAUSE, t.ADJUNCT) for part in t.conjuncts(term.core)]
    return [part for part in (*heads, *(term for term in terms if term.kind == t.ADJECTIVE)) if part.kind in t.WORDS]


def _denials(search: EntailmentSearch, term: Term, other: Term) -> Iterator[tuple[Term, Edit]]:
    """Statements that contradict `term` by one edit, with the edit that leads from each to `term`."""
    if term.kind == t.CLAUSE == other.kind and term.core.kind in t.WORDS:
        at = len(term.items)
        edit = Edit((at,), other.core, term.core, "opposite")
        plain = all(is_referential(filler) for _, filler in t.fillers(term))
        if plain and (judgement := judge(edit, search.known)):
            if child_context(term, at).project(judgement.relation).contradicts:
                yield term.with_kid(at, other.core), edit
    denial = negate(term)
    yield denial, Edit((), denial, term, "negation", True)


def _anchored(search: EntailmentSearch, term: Term, other: Term) -> Versions:
    """A statement as it is, and with the indefinites that the other statement also mentions made definite."""
    yield term, ()
    if term.kind != t.CLAUSE or other.kind != t.CLAUSE or search.known.strict:
        return
    mentioned = [part for _, filler in t.fillers(other) for part in t.conjuncts(filler) if part.kind == t.PHRASE]
    denied = any(scope(item).direction < 0 for item in other.items)
    if (
        not denied
        and not any(scope(item).direction < 0 for item in term.items)
        and t.NEGATION not in (*term.core.walk(), *other.core.walk())
        and not _names_amount(term)
    ):
        return  # a man who sits and a man who stands are as likely two men
    edits: Edits = ()
    for at, filler in t.fillers(term):
        if child_context(term, at).direction <= 0 or (denied and at and term.kids[at].word != t.SUBJECT):
            break
        for index, thing in enumerate(t.conjuncts(filler)):
            if thing.kind == t.PHRASE and any(_corefer(search, thing, each) for each in mentioned):
                definite = thing.with_word("the" if thing.word in ("a", "1") else "these", Look("the"))
                path = (at, 0, index) if filler.kind == t.AND else (at, 0)
                term, edits = term.replaced(path, definite), (*edits, Edit(path, thing, definite, "determiner"))
    if edits:
        yield term, edits


def _names_amount(term: Term) -> bool:
    return any(filler.kind == t.AMOUNT for _, filler in t.fillers(term))


def _corefer(search: EntailmentSearch, thing: Term, other: Term) -> bool:
    """Matching singular phrases name the same thing. Plural ones do so only in a scene."""
    nouns = t.head_noun(thing.core), t.head_noun(other.core)
    if quantifier(thing.word).kind != "existential" or not nouns[0] or not nouns[1]:
        return False
    if any(Term(t.ADJECTIVE, "other") in t.conjuncts(each.core) for each in (thing, other)):
        return False
    if thing.word in ("a", "1"):
        alike = other.word in ("a", "1", "the") and (
            search.is_scene or "some" not in (thing.look.text, other.look.text)
        )
    else:
        alike = search.is_scene and other.word in (thing.word, "these") and not thing.look.text.startswith("some")
    related = search.is_scene and any(
        search.step("word", one, two, _TOP) is not None for one, two in ((nouns[0], nouns[1]), (nouns[1], nouns[0]))
    )
    return alike and (nouns[0] == nouns[1] or related)
