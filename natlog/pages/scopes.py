"""The words that each quantifier and operator of a sentence governs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from natlog.lexicons.operators import quantifier
from natlog.prover import terms as t
from natlog.prover.marking import child_context, scope
from natlog.prover.projectivity import Projectivity
from natlog.prover.reading import read
from natlog.prover.terms import Term
from natlog.syntax import Sentence, Token

_PLAIN = ("existential", "referential")  # "a" and "the" change no mark, and would crowd the picture


class Scope(NamedTuple):
    operator: str
    part: str  # "restrictor" or "scope"
    context: Projectivity  # that the operator itself makes
    tokens: frozenset[int]

    def __str__(self) -> str:
        return f"{self.part} of “{self.operator}” {self.context.arrow}"


def scopes(sentence: Sentence, roots: Iterable[Token]) -> list[Scope]:
    """Those in the sentences with these roots."""
    return [each for term in read([sentence], [list(roots)]).term.walk() for each in _scopes(term) if each.tokens]


def _scopes(term: Term) -> Iterator[Scope]:
    if term.kind == t.PHRASE and _is_shown(term):
        yield Scope(_name(term), "restrictor", child_context(term, 0), _tokens(term.kids))
    elif term.kind == t.OPERATOR and term.kids and _is_shown(term):
        yield Scope(_name(term), "clause", child_context(term, 0), _tokens(term.kids))
    elif term.kind == t.CLAUSE:
        for at, item in enumerate(term.items):
            own = item.core if item.kind == t.ARGUMENT else item
            if own.kind in (t.PHRASE, t.OPERATOR) and _is_shown(own):
                yield Scope(_name(own), "scope", scope(item), _tokens(term.kids[at + 1 :]))


def _is_shown(term: Term) -> bool:
    if term.word.startswith("?") or not term.look.tokens:
        return False
    return quantifier(term.word).kind not in _PLAIN if term.kind == t.PHRASE else term.word not in ("will", "would")


def _name(term: Term) -> str:
    return (term.look.text or term.word).lower()


def _tokens(terms: Iterable[Term]) -> frozenset[int]:
    return frozenset(index for term in terms for part in term.walk() for index in part.look.tokens)
