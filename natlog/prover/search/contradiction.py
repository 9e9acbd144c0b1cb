"""The search for a contradiction: weaken the premise, deny it in one edit, and strengthen the result."""

from collections.abc import Iterator

from natlog.lexicons.operators import FRAMES, Frame, operator, quantifier
from natlog.prover import terms as t
from natlog.prover.clauses import negate
from natlog.prover.judgement import Edit, Edits, undo
from natlog.prover.marking import child_context, is_referential, scope
from natlog.prover.rules import judge
from natlog.prover.rules.comparatives import is_comparative
from natlog.prover.search.base import Found, Mode
from natlog.prover.search.entailment import EntailmentSearch
from natlog.prover.terms import Look, Term

_TOP = Mode()
_OTHER = Term(t.ADJECTIVE, "other")
Versions = Iterator[tuple[Term, Edits]]


def contradictions(search: EntailmentSearch, premise: Term, hypothesis: Term) -> Iterator[Found]:
    for claim, strengthen in _statements(hypothesis):
        for statement, weaken in _statements(premise):
            ours, theirs = _may_deny(statement), _may_deny(claim)
            opposed = _are_opposed(search, statement, claim)
            # What a plain denial denies is derived from the other side; the reverse takes far longer to fail.
            forward = theirs or opposed or (ours and (bool(search.known.facts) or not _is_plain_denial(statement)))
            backward = ours or opposed or (theirs and not _is_plain_denial(claim))
            for anchored, anchor in _versions(search, claim, statement, anchoring=ours or theirs) if forward else ():
                for middle, flip in _denials(search, anchored, statement):
                    edits = search.derive(premise, middle, _TOP)
                    yield edits if edits is None else (*edits, flip, *undo(strengthen + anchor))
            for anchored, anchor in _versions(search, statement, claim, anchoring=ours or theirs) if backward else ():
                for middle, flip in _denials(search, anchored, claim):
                    edits = search.derive(claim, middle, _TOP)
                    yield edits if edits is None else (*weaken, *anchor, *undo((*strengthen, *edits, flip)))


def _statements(term: Term) -> Versions:
    for part in t.conjuncts(term):
        if part.kids:
            yield part, () if part is term else (Edit((), term, part, "conjunction"),)


def _may_deny(statement: Term) -> bool:
    """Whether a statement rules anything out: by a negation, a bound, an amount or a comparison."""
    for term in statement.walk():
        kind = term.kind
        if kind == t.PHRASE:
            row = quantifier(term.word)
            if row.kind == "negative" or term.word.startswith(
                ("=", "count", "share", "rest", "half", "some but", "both")
            ):
                return True
        elif kind == t.OPERATOR:
            if scope(term).direction < 0 or operator(term.word).signature[0] == "-":
                return True
        elif kind == t.CLAUSE:
            frames = (
                FRAMES.get((term.core.word, item.word), Frame()) for item in term.kids if item.kind == t.COMPLEMENT
            )
            if is_comparative(term.core) or any(frame.signature[0] == "-" for frame in frames):
                return True
        elif kind in (t.NOT, t.ONLY, t.AMOUNT) or term.mark == "privative" or term.word == "without":
            return True
    return False


def _is_plain_denial(statement: Term) -> bool:
    """Whether negating a statement just removes its negation."""
    return not any(
        item == t.NEGATION or item.kind == t.COMPLEMENT or "/" in item.word for item in negate(statement).kids
    )


def _predicates(term: Term) -> list[Term]:
    """The words that a statement predicates."""
    if term.kind == t.CLAUSE:
        adverbs = [item.core for item in term.kids if item.kind == t.ADJUNCT and item.core.kind == t.ADVERB]
        return [*adverbs, *_predicates(term.core)]
    return [word for kid in term.kids for word in _predicates(kid)] if term.kind == t.AND else [term]


def _are_opposed(search: EntailmentSearch, statement: Term, claim: Term) -> bool:
    """Whether one predicates the opposite of what the other says of the same subject."""
    subjects = [next((filler for _, filler in t.fillers(each)), each) for each in (statement, claim)]
    if all(subject.kind == t.PHRASE and quantifier(subject.word).kind == "existential" for subject in subjects):
        return False  # a man who sits and a man who stands are as likely two men
    said = [_predicates(statement), _predicates(claim)]
    described = [
        [word for part in t.conjuncts(s.core) for word in _predicates(part)] if s.kind == t.PHRASE else []
        for s in subjects
    ]
    excludes = search.known.lexicon.excludes
    return any(
        one.kind == other.kind and one.kind in t.WORDS and excludes(one.word, other.word, t.WORDS[one.kind])
        for side in (0, 1)
        for one in said[side]
        for other in (*said[1 - side], *described[1 - side])
    )


def _denials(search: EntailmentSearch, term: Term, other: Term) -> Iterator[tuple[Term, Edit]]:
    """Statements that contradict `term` by one edit, with the edit that leads from each to `term`."""
    if term.kind == t.CLAUSE == other.kind and all(is_referential(filler) for _, filler in t.fillers(term)):
        at = len(term.items)
        edit = Edit((at,), other.core, term.core, "opposite")
        judgement = judge(edit, search.known)
        if judgement and child_context(term, at).project(judgement.relation).contradicts:
            yield term.with_kid(at, other.core), edit
    denial = negate(term)
    yield denial, Edit((), denial, term, "negation", True)


def _versions(search: EntailmentSearch, term: Term, other: Term, *, anchoring: bool) -> Versions:
    """A statement as it is, and with the indefinites that the other statement also mentions made definite."""
    yield term, ()
    if not anchoring or term.kind != t.CLAUSE or other.kind != t.CLAUSE or search.known.strict:
        return
    mentioned = [part for _, filler in t.fillers(other) for part in t.conjuncts(filler) if part.kind == t.PHRASE]
    edits: Edits = ()
    for at, filler in t.fillers(term):
        if child_context(term, at).direction <= 0 or (at and term.kids[at].word != t.SUBJECT):
            break
        for index, thing in enumerate(t.conjuncts(filler)):
            if thing.kind == t.PHRASE and any(_corefer(search, thing, each) for each in mentioned):
                definite = thing.with_word("the" if thing.word in ("a", "1") else "these", Look("the"))
                path = (at, 0, index) if filler.kind == t.AND else (at, 0)
                term, edits = term.replaced(path, definite), (*edits, Edit(path, thing, definite, "determiner"))
    if edits:
        yield term, edits


def _corefer(search: EntailmentSearch, thing: Term, other: Term) -> bool:
    """Matching singular phrases name the same thing. Plural ones do so only in a scene."""
    noun, other_noun = t.head_noun(thing.core), t.head_noun(other.core)
    if quantifier(thing.word).kind != "existential" or not noun or not other_noun:
        return False
    if _OTHER in (*t.conjuncts(thing.core), *t.conjuncts(other.core)):
        return False
    spellings = (thing.look.text.lower(), other.look.text.lower())
    if thing.word in ("a", "1"):
        alike = other.word in ("a", "1", "the") and (search.is_scene or "some" not in spellings)
    else:
        alike = search.is_scene and other.word in (thing.word, "these") and not spellings[0].startswith("some")
    if not alike or noun == other_noun:
        return alike
    return search.is_scene and any(
        search.step("word", *pair, _TOP) for pair in ((noun, other_noun), (other_noun, noun))
    )
