"""Sentences as the prover sees them: clauses with roles, in surface scope order.

A clause's children are its items and then its core. Each item takes scope over those after it. A core that is not
a verb is a predicate of the `subj` item, and a clause with a gap is itself a predicate:

    Every old sailor owns a boat
    clause(argument subj(phrase every(and(adjective old, noun sailor))), argument obj(phrase a(noun boat)), verb own)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

CLAUSE = "clause"  # word: the tense
# Items.
ARGUMENT = "argument"  # word: the role or preposition; its phrase takes scope
ADJUNCT = "adjunct"  # narrows the event, and its child stays inside it; mark: the child's context
COMPLEMENT = "complement"  # like an adjunct, but the verb needs it
OPERATOR = "operator"  # not, a modal, a control verb, "if" with its clause
# Phrases.
PHRASE = "phrase"  # word: the determiner; child: the restrictor
NAME = "name"
PRONOUN = "pronoun"
GAP = "gap"
AMOUNT = "amount"  # word: an interval
ONLY = "only"
GROUP = "group"  # coordinated phrases that act as one
# Words and predicates.
NOUN = "noun"
VERB = "verb"
ADJECTIVE = "adjective"  # mark: the noun that a subsective adjective is relative to
ADVERB = "adverb"
COMPOUND = "compound"  # a noun that modifies a noun
MODIFIED = "modified"  # word: a modifier that is not intersective; mark: its class
ANYTHING = "anything"  # the predicate of "there is"
OPAQUE = "opaque"  # words that were not understood, and match only themselves
# At any level.
AND = "and"
OR = "or"
NOT = "not"

SUBJECT, OBJECT = "subj", "obj"
WORDS = {NOUN: "n", COMPOUND: "n", VERB: "v", ADJECTIVE: "a", ADVERB: "r"}  # with WordNet's part of speech
Path = tuple[int, ...]


class Look(NamedTuple):
    """How a term was written. It never bears on what the term means."""

    text: str = ""
    tokens: tuple[int, ...] = ()
    aux: str = ""
    passive: bool = False


_NO_LOOK = Look()
_HASH = attrgetter("_hash")


class Term:
    """An immutable tree. Equality ignores `look`."""

    __slots__ = ("_hash", "kids", "kind", "look", "mark", "word")

    def __init__(
        self, kind: str, word: str = "", kids: tuple[Term, ...] = (), mark: str = "", look: Look = _NO_LOOK
    ) -> None:
        self.kind = kind
        self.word = word
        self.kids = kids
        self.mark = mark
        self.look = look
        self._hash: int = hash((kind, word, mark, *map(_HASH, kids)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Term
            and self._hash == other._hash
            and self.word == other.word
            and self.kind == other.kind
            and self.mark == other.mark
            and self.kids == other.kids
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.kind, self.word, self.kids, self.mark, self.look)  # hashes differ between processes

    def __repr__(self) -> str:
        label = " ".join(filter(None, (self.kind, self.word, self.mark and f"[{self.mark}]")))
        return f"{label}({', '.join(map(repr, self.kids))})" if self.kids else label

    @property
    def items(self) -> tuple[Term, ...]:
        return self.kids[:-1]

    @property
    def core(self) -> Term:
        """A clause's core, the only child of another term, or a leaf itself."""
        return self.kids[-1] if self.kids else self

    def with_kids(self, kids: Iterable[Term]) -> Term:
        return Term(self.kind, self.word, tuple(kids), self.mark, self.look)

    def with_kid(self, index: int, *kids: Term) -> Term:
        """A copy with one child replaced by any number."""
        index %= len(self.kids)
        return self.with_kids((*self.kids[:index], *kids, *self.kids[index + 1 :]))

    def with_word(self, word: str, look: Look | None = None) -> Term:
        return Term(self.kind, word, self.kids, self.mark, look or self.look)

    def with_look(self, **changes: Any) -> Term:
        return self.with_word(self.word, self.look._replace(**changes))

    def at(self, path: Path) -> Term:
        term = self
        for index in path:
            term = term.kids[index]
        return term

    def replaced(self, path: Path, new: Term) -> Term:
        return self.with_kid(path[0], self.kids[path[0]].replaced(path[1:], new)) if path else new

    def walk(self) -> list[Term]:
        """This term and all below it."""
        found = [self]
        for term in found:
            found += term.kids
        return found

    def to_json(self) -> list[Any]:
        return [self.kind, self.word, self.mark, self.look.text, self.look.aux, self.look.passive] + [
            kid.to_json() for kid in self.kids
        ]

    @staticmethod
    def from_json(data: Sequence[Any]) -> Term:
        kind, word, mark, text, aux = map(str, data[:5])
        return Term(kind, word, tuple(map(Term.from_json, data[6:])), mark, Look(text, (), aux, bool(data[5])))


NEGATION = Term(OPERATOR, "not", look=Look("not"))
THE_GAP = Term(GAP)
BE = Term(VERB, "be")
EXISTS = Term(ANYTHING)
# Stands for a modifier that a conjunct may share with its neighbour: "old men and women".
UNCERTAIN = "~"


def clause(items: Iterable[Term], core: Term, tense: str = "", look: Look = _NO_LOOK) -> Term:
    return Term(CLAUSE, tense, (*items, core), look=look)


def argument(role: str, filler: Term, look: Look = _NO_LOOK) -> Term:
    return Term(ARGUMENT, role, (filler,), look=look)


def phrase(determiner: str, restrictor: Term, look: Look | None = None) -> Term:
    return Term(PHRASE, determiner, (restrictor,), look=look or Look(determiner))


def coordinate(connective: str, parts: Iterable[Term]) -> Term:
    """One flat conjunction or disjunction; a single part stands for itself."""
    flat = tuple(kid for part in parts for kid in (part.kids if part.kind == connective else (part,)))
    return flat[0] if len(flat) == 1 else Term(connective, kids=flat)


def conjuncts(term: Term) -> tuple[Term, ...]:
    return term.kids if term.kind == AND else (term,)


def prepositional(role: str, filler: Term, look: Look = _NO_LOOK) -> Term:
    """The predicate "is in the park"."""
    return clause((argument(SUBJECT, THE_GAP), argument(role, filler, look)), BE)


def is_possessor(part: Term) -> bool:
    """Whether a predicate was written as a possessive: Ida's, her."""
    return (
        part.kind == CLAUSE and len(part.kids) == 3 and part.kids[1].kind == ARGUMENT and part.kids[1].look.aux == "'s"
    )


def find_role(term: Term, role: str) -> int | None:
    """The index of a clause's argument with this role."""
    return next((at for at, item in enumerate(term.kids) if item.kind == ARGUMENT and item.word == role), None)


def fillers(term: Term) -> Iterator[tuple[int, Term]]:
    """The phrase of each of a clause's arguments, with the argument's index."""
    return ((at, item.core) for at, item in enumerate(term.kids) if item.kind == ARGUMENT)


def has_gap(term: Term) -> bool:
    """Whether a clause is a predicate, and no statement."""
    return any(filler.kind == GAP for _, filler in fillers(term))


def head_noun(predicate: Term) -> Term | None:
    for part in conjuncts(predicate):
        if part.kind == NOUN:
            return part
        if part.kind == MODIFIED and (noun := head_noun(part.core)):
            return noun
    return None
