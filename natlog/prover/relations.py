"""MacCartney's seven relations and their join."""

from enum import Enum
from functools import reduce


class Relation(Enum):
    """How two sets, neither empty nor universal, can stand to each other. The value is the usual symbol."""

    EQUIVALENCE = "≡"
    FORWARD_ENTAILMENT = "⊏"
    REVERSE_ENTAILMENT = "⊐"
    NEGATION = "^"
    ALTERNATION = "|"
    COVER = "‿"
    INDEPENDENCE = "#"

    __hash__ = object.__hash__  # Enum's own is slow, and relations key the prover's hottest tables

    def __str__(self) -> str:
        return self.value

    @property
    def words(self) -> str:
        """The name in words: "forward entailment"."""
        return self.name.lower().replace("_", " ")

    @property
    def converse(self) -> "Relation":
        """The relation of y to x, where this is that of x to y."""
        return FORWARD if self is REVERSE else REVERSE if self is FORWARD else self

    @property
    def entails(self) -> bool:
        return self is EQUIVALENT or self is FORWARD

    @property
    def contradicts(self) -> bool:
        return self is NEGATION or self is ALTERNATION


EQUIVALENT, FORWARD, REVERSE, NEGATION, ALTERNATION, COVER, INDEPENDENT = Relation

# Rows and columns are in the order of Relation. A join that is a union of relations counts as #.
_TABLE = (
    "≡ ⊏ ⊐ ^ | ‿ #",
    "⊏ ⊏ # | | # #",
    "⊐ # ⊐ ‿ # ‿ #",
    "^ ‿ | ≡ ⊐ ⊏ #",
    "| # | ⊏ # ⊏ #",
    "‿ ‿ # ⊐ ⊐ # #",
    "# # # # # # #",
)
_JOINS = {
    (left, right): Relation(symbol)
    for left, row in zip(Relation, _TABLE, strict=True)
    for right, symbol in zip(Relation, row.split(), strict=True)
}


def join(*relations: Relation) -> Relation:
    """The relation of the first term of a chain to the last, given that of each term to the next.

    >>> join(Relation.FORWARD_ENTAILMENT, Relation.NEGATION)
    <Relation.ALTERNATION: '|'>
    """
    return reduce(lambda left, right: _JOINS[left, right], relations, EQUIVALENT)
