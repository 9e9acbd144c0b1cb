"""All that a rule may consult while one pair is proved."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from natlog.lexicons.operators import REFERS_TO, quantifier
from natlog.lexicons.senses import is_a, is_person
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.clauses import abstract, negate
from natlog.prover.lexicon import Lexicon
from natlog.prover.marking import is_referential, scope_of_all
from natlog.prover.terms import Term

_PLURAL = frozenset({"some", "these", "several", "many", "both"})


class Knowledge:
    def __init__(
        self, premise: Term, hypothesis: Term, lexicon: Lexicon, *, strict: bool, fold: int | None = None
    ) -> None:
        self.premise = premise
        self.hypothesis = hypothesis
        self.lexicon = lexicon
        self.strict = strict
        self.fold = fold

    @cached_property
    def restrictors(self) -> frozenset[Term]:
        """Those that the two sentences mention. No other may be assumed to be non-empty."""
        terms = (*self.premise.walk(), *self.hypothesis.walk())
        # "There is no dog that barks" takes no such dog for granted.
        return frozenset(term.core for term in terms if term.kind == t.PHRASE and term.look.aux != "pivot")

    @cached_property
    def facts(self) -> dict[tuple[Term, Term], Term]:
        """What one premise lets the prover do to another: each pair x ⊏ y, with the premise that says so."""
        statements = t.conjuncts(self.premise)
        if len(statements) == 1:
            return {}
        if not self.hypothesis.word.startswith("past") and any(
            each.word == "past" and each.kids and each.core.kind != t.VERB for each in statements
        ):
            # What something was does not say what it is.
            statements = tuple(each for each in statements if each.kids and each.kids[0].kind != t.ARGUMENT)
        return {pair: each for each in statements if each.kind in (t.CLAUSE, t.OR) for pair in _inclusions(each)}

    @cached_property
    def contested(self) -> frozenset[Term | None]:
        """Nouns that the premise describes in two ways, so that "the light" may be the red one or the green one."""
        described = {
            term
            for term in self.premise.walk()
            if term.kind == t.PHRASE and term.word in ("the", "these") and term.core.kind == t.AND
        }
        nouns = Counter(t.head_noun(term.core) for term in described)
        return frozenset(noun for noun, count in nouns.items() if noun and count > 1)

    def is_mixed(self, word: Term) -> bool:
        """Whether a sentence conjoins a word with one that should exclude it, as of a flag that is red and white."""
        pos = t.WORDS[word.kind]
        for term in (*self.premise.walk(), *self.hypothesis.walk()):
            words = [kid.core.word if kid.kind == t.CLAUSE else kid.word for kid in term.kids if term.kind == t.AND]
            if word.word in words and any(self.lexicon.excludes(word.word, other, pos) for other in words):
                return True
        return False

    def referent(self, pronoun: str) -> Term | None:
        """The one thing in the premise that a pronoun can stand for."""
        sort = REFERS_TO.get(pronoun)
        if sort not in ("male", "female", "thing", "plural"):
            return None
        gendered = any(term.kind == t.PRONOUN and term.word in ("he", "she") for term in self.premise.walk())
        mentions = {_as_definite(term) for term in self.premise.walk() if _may_be(term, sort, gendered)}
        if len(mentions) != 1:
            return None
        (only,) = mentions
        for statement in t.conjuncts(self.premise):
            own = {filler: at for at, filler in t.fillers(statement)} if statement.kind == t.CLAUSE else {}
            if Term(t.PRONOUN, pronoun) in own:
                return None  # it comes first, or is another argument of the same verb
            for filler, at in own.items():
                if _may_be(filler, sort, gendered) and (is_referential(filler) or _is_asserted(statement, at)):
                    return only
        return None


def _is_asserted(statement: Term, index: int) -> bool:
    before = statement.kids[: index + 1]
    return (
        all(
            item.kind == t.ARGUMENT and (is_referential(item.core) or quantifier(item.core.word).kind == "existential")
            for item in before
        )
        and scope_of_all(before).direction > 0
    )


def _as_definite(term: Term) -> Term:
    return (
        t.phrase("these" if _is_plural(term) else "the", term.core)
        if term.kind == t.PHRASE and not is_referential(term)
        else term
    )


def _is_plural(term: Term) -> bool:
    meaning = quantifier(term.word).meaning
    return term.word in _PLURAL or bool(meaning and meaning.scale == "count" and meaning.low > 1)


def _may_be(term: Term, sort: str, gendered: bool) -> bool:
    if term.kind == t.NAME:
        impersonal = (
            term.look.text.isupper()
            or is_a(term.word, "location.n.01")
            or not word_class("company suffix").isdisjoint(term.word.split())
        )
        return sort == "thing" if impersonal else sort in ("male", "female") or (sort == "thing" and not gendered)
    noun = t.head_noun(term.core) if term.kind == t.PHRASE else None
    if noun is None or (sort == "plural") != (_is_plural(term) or term.word == "generic"):
        return False
    if sort in ("male", "female"):
        return is_person(noun.word) and noun.word not in word_class("female noun" if sort == "male" else "male noun")
    return sort == "plural" or not is_person(noun.word)


def _inclusions(statement: Term) -> Iterator[tuple[Term, Term]]:
    if statement.kind == t.OR:
        if len(statement.kids) == 2:
            one, other = statement.kids
            yield from ((negate(one), other), (negate(other), one))
        return
    first = statement.kids[0]
    if (
        first.kind == t.OPERATOR
        and first.word in ("if", "only if")
        and first.kids
        and first.core.kind in (t.CLAUSE, t.AND, t.OR)
    ):
        rest = statement.with_kid(0) if len(statement.kids) > 2 else statement.core
        condition, result = (first.core, rest) if first.word == "if" else (rest, first.core)
        yield from ((condition, result), (negate(result), negate(condition)))
    if first.kind != t.ARGUMENT or len(statement.kids) < 2:
        return
    subject, predicate = first.core, abstract(statement).core
    if subject.kind == t.PHRASE and subject.word in ("every", "regulated", "both"):
        yield from ((subject.core, predicate), (_lacking(predicate), _lacking(subject.core)))
    elif subject.kind == t.PHRASE and subject.word in ("no", "neither"):
        yield from ((subject.core, _lacking(predicate)), (predicate, _lacking(subject.core)))
    elif subject.kind == t.PHRASE and subject.word == "only":
        yield predicate, subject.core
    elif subject.kind in (t.NAME, t.PHRASE) and subject.word not in ("generic", "these") and is_referential(subject):
        described = statement.core if len(statement.kids) == 2 and statement.core.kind != t.VERB else predicate
        yield from ((subject, t.phrase("a", described)), (t.phrase("every", described), subject))


def _lacking(predicate: Term) -> Term:
    """The predicate of all that lacks a property."""
    if predicate.kind == t.CLAUSE and t.has_gap(predicate):
        return negate(predicate)
    return t.clause((t.argument(t.SUBJECT, t.THE_GAP), t.NEGATION), predicate)
