"""A parsed text as immutable plain data."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Token(NamedTuple):
    """One word or punctuation mark. White space is never a token."""

    i: int
    text: str
    norm: str  # lower case, straight quotes, contractions spelled out: "n't" is "not"
    lemma: str
    tag: str  # Penn Treebank
    pos: str  # Universal Dependencies
    dep: str  # spaCy's English labels; a root has "ROOT"
    head: int  # a root is its own head
    start: int  # offset in Sentence.text


@dataclass(frozen=True)
class Sentence:
    """A text and its dependency parse. A text of several sentences has several roots."""

    text: str
    tokens: tuple[Token, ...]

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def children(self) -> tuple[tuple[Token, ...], ...]:
        """Each token's dependents, left to right."""
        children: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.i:
                children[token.head].append(token)
        return tuple(map(tuple, children))

    @cached_property
    def roots(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.head == token.i)

    def subtree(self, token: Token) -> list[Token]:
        """The token and all that depends on it, left to right."""
        found = [token]
        for parent in found:
            found.extend(self.children[parent.i])
        return sorted(found)
