"""What every part of the reader shares: the parse, and what has been noted about it so far."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from natlog.lexicons.operators import OPERATORS
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.terms import Look, Term
from natlog.syntax import Sentence, Token
from natlog.syntax.multiwords import FIXED

COORDINATION = frozenset({"conj", "cc", "preconj"})
IGNORED = frozenset({"punct", FIXED, "case"}) | COORDINATION
_CONNECTIVES = {"and": t.AND, "but": t.AND, "yet": t.AND, "&": t.AND, "as well as": t.AND, "or": t.OR, "nor": "nor"}


class Conjunct(NamedTuple):
    """A member of a coordination, with the word that comes before it ("" for the first, "," for none)."""

    token: Token
    connective: str


class Reader(ABC):
    """Turns one parsed text into terms."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.tokens = sentence.tokens
        self.children = sentence.children
        self.normalisations: dict[str, None] = {}  # the names of those used, in order
        self.asides: list[Term] = []  # what appositions and non-restrictive clauses assert
        self.antecedent: Term | None = None  # the last clause, which an ellipsis may repeat
        self.gaps: set[int] = set()  # relative pronouns
        self.used: set[int] = set()  # words that were read with another than their head

    @abstractmethod
    def noun_phrase(self, head: Token) -> Term: ...

    @abstractmethod
    def statement(self, head: Token) -> Term: ...

    @abstractmethod
    def verb_phrase(self, head: Token) -> Term: ...

    @abstractmethod
    def preposition(self, head: Token) -> list[Term]: ...

    def note(self, normalisation: str) -> None:
        self.normalisations[normalisation] = None

    def child(self, head: Token, *deps: str) -> Token | None:
        for child in self.children[head.i]:
            if child.dep in deps:
                return child
        return None

    def dependents(self, head: Token) -> list[Token]:
        return [child for child in self.children[head.i] if child.dep not in IGNORED]

    def unit(self, token: Token) -> Sequence[Token]:
        """The token, after the earlier words of its fixed phrase."""
        start = token.i
        while start and self.tokens[start - 1].dep == FIXED and self.tokens[start - 1].head == token.i:
            start -= 1
        return self.tokens[start : token.i + 1]

    def words(self, token: Token) -> str:
        """A token's spelling, with the rest of its fixed phrase."""
        if not token.i or self.tokens[token.i - 1].dep != FIXED:
            return token.norm
        return " ".join(part.norm for part in self.unit(token))

    def look(self, *tokens: Token) -> Look:
        if len(tokens) == 1 and (token := tokens[0]).i and self.tokens[token.i - 1].dep != FIXED:
            return Look(token.text if token.text.isalpha() and token.pos != "AUX" else token.norm, (token.i,))
        parts = sorted(part for token in tokens for part in self.unit(token))
        text = " ".join(part.text if part.pos == "PROPN" or part.text == "I" else part.norm for part in parts)
        return Look(text.replace(" - ", "-").replace("$ ", "$"), tuple(part.i for part in parts))

    def after_comma(self, head: Token) -> bool:
        first = head
        while (left := self.children[first.i]) and left[0].i < first.i and left[0].dep != "punct":
            first = left[0]
        return first.i > 0 and self.tokens[first.i - 1].norm in (",", "(", "-", "--", "—", ";", ":")

    def opaque(self, *heads: Token) -> Term:
        """Words that are not understood. They are marked if one of them could reverse an inference."""
        tokens = [token for head in heads for token in self.sentence.subtree(head) if token.dep != "punct"]
        dangerous = not word_class("licensing").isdisjoint(token.lemma for token in tokens)
        look = Look(" ".join(token.text for token in tokens), tuple(token.i for token in tokens))
        return Term(t.OPAQUE, " ".join(token.norm for token in tokens), mark="negative" * dangerous, look=look)

    def unknown_operator(self, *heads: Token) -> Term:
        """An item that blocks every edit in its scope."""
        words = self.opaque(*heads)
        return Term(t.OPERATOR, f"?{words.word}", look=words.look)

    def conjuncts(self, head: Token) -> list[Conjunct]:
        """The head and all that is coordinated with it, left to right."""
        members = [head]
        links: list[Token] = []
        for member in members:
            for child in self.children[member.i]:
                if child.dep == "conj":
                    members.append(child)
                elif child.dep == "cc":
                    links.append(child)
        if len(members) == 1:
            return [Conjunct(head, "")]
        members.sort()
        links.sort(reverse=True)
        found = [Conjunct(members[0], "")]
        for member in members[1:]:
            between = self.tokens[found[-1].token.i : member.i]
            unlinked = member.tag == "VBD" and not links and all(token.dep != "punct" for token in between)
            word = "?" if unlinked else ","  # "the horse raced past the barn fell"
            while links and links[-1].i < member.i:
                link = links.pop()
                if link.i > found[-1].token.i:
                    word = self.words(link)
            found.append(Conjunct(member, word))
        return found

    def connect(self, connectives: Iterable[str], parts: Sequence[Term]) -> Term:
        """Parts under their connective. A mixture, whose grouping is unknown, allows no edits."""
        words = [word for word in connectives if word not in ("", ",")]
        kinds = {_CONNECTIVES.get(word, word) for word in words} or {t.AND}
        if len(parts) == 1 or kinds in ({t.AND}, {t.OR}):
            return t.coordinate(kinds.pop(), parts)
        if kinds == {"nor"}:
            return Term(t.NOT, kids=(t.coordinate(t.OR, parts),))
        text = " ".join(words)
        return Term(t.ONLY, text, (Term(t.AND, kids=tuple(parts)),), "mixed")

    def leftover(self, child: Token) -> Term:
        """Words after a verb that are not understood. They can be left out unless they hedge or deny."""
        whole = self.opaque(child)
        words = whole.word.split()
        hedges = any(word in OPERATORS or word in word_class("hedging") for word in words[:1]) or "if" in words[2:]
        if child.i < child.head or whole.mark or (hedges and words[0] not in ("as", "so", "where", "when")):
            return self.unknown_operator(child)
        return Term(t.ADJUNCT, "?", (whole,))

    def is_licensed(self, token: Token) -> bool:
        """Whether something before a negative-polarity item, in its sentence, licenses it."""
        for earlier in reversed(self.tokens[: token.i]):
            if earlier.lemma in word_class("licensing"):
                return True
            if earlier.tag == "." or earlier.norm == "than":
                break
        return self.tokens[-1].norm == "?"
