"""How a context passes on the relation between two expressions: Icard's projectivity classes."""

from enum import Enum

from natlog.errors import InputError
from natlog.prover.relations import FORWARD, INDEPENDENT, REVERSE, Relation


class Projectivity(Enum):
    """The value is the name that the lexicon tables use."""

    UPWARD = "upward"
    ADDITIVE = "additive"
    MULTIPLICATIVE = "multiplicative"
    BOTH = "both"
    DOWNWARD = "downward"
    ANTI_ADDITIVE = "anti-additive"
    ANTI_MULTIPLICATIVE = "anti-multiplicative"
    BOTH_ANTI = "both anti"
    NON_MONOTONE = "non-monotone"

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.value

    def project(self, relation: Relation) -> Relation:
        return _PROJECTIONS[self][relation]

    def around(self, inner: "Projectivity") -> "Projectivity":
        """The context of a place that stands in `inner`, which stands in this context."""
        return _COMPOSITIONS[self, inner]

    def meet(self, other: "Projectivity") -> "Projectivity":
        """What holds of both contexts."""
        return _MEETS[self, other]

    @property
    def direction(self) -> int:
        """1 if upward, -1 if downward, else 0."""
        return _DIRECTIONS[self]

    @property
    def monotonicity(self) -> str:
        return ("non-monotone", "upward", "downward")[self.direction]

    @property
    def arrow(self) -> str:
        return "=↑↓"[self.direction]


UPWARD, ADDITIVE, MULTIPLICATIVE, BOTH, DOWNWARD, ANTI_ADDITIVE, ANTI_MULTIPLICATIVE, BOTH_ANTI, NON_MONOTONE = (
    Projectivity
)
BY_NAME = {context.value: context for context in Projectivity}

# What becomes of ≡ ⊏ ⊐ ^ | ‿ #.
_TABLE = {
    UPWARD: "≡⊏⊐####",
    ADDITIVE: "≡⊏⊐‿#‿#",
    MULTIPLICATIVE: "≡⊏⊐||##",
    BOTH: "≡⊏⊐^|‿#",
    DOWNWARD: "≡⊐⊏####",
    ANTI_ADDITIVE: "≡⊐⊏|#|#",
    ANTI_MULTIPLICATIVE: "≡⊐⊏‿‿##",
    BOTH_ANTI: "≡⊐⊏^‿|#",
    NON_MONOTONE: "≡######",
}
_PROJECTIONS = {context: dict(zip(Relation, map(Relation, row), strict=True)) for context, row in _TABLE.items()}
_DIRECTIONS = {context: {FORWARD: 1, REVERSE: -1}.get(row[FORWARD], 0) for context, row in _PROJECTIONS.items()}


def _strongest(allowed: dict[Relation, Relation]) -> Projectivity:
    """The most telling class that claims no more than `allowed`."""
    sound = [
        context for context, row in _PROJECTIONS.items() if all(row[r] in (allowed[r], INDEPENDENT) for r in Relation)
    ]
    return min(sound, key=lambda context: _TABLE[context].count("#"))


_COMPOSITIONS = {
    (outer, inner): _strongest({r: outer.project(inner.project(r)) for r in Relation})
    for outer in Projectivity
    for inner in Projectivity
}
_MEETS = {
    (one, other): _strongest(
        {r: one.project(r) if one.project(r) is other.project(r) else INDEPENDENT for r in Relation}
    )
    for one in Projectivity
    for other in Projectivity
}


def project(relation: Relation, *contexts: Projectivity | str) -> Relation:
    """The relation between two sentences that differ by `relation` in one place, in contexts given outermost first.

    >>> project(Relation.FORWARD_ENTAILMENT, "downward")
    <Relation.REVERSE_ENTAILMENT: '⊐'>
    """
    for context in reversed(contexts):
        if str(context) not in BY_NAME:
            raise InputError(f"Unknown context {context!r}; use one of {', '.join(BY_NAME)}.")
        relation = BY_NAME[str(context)].project(relation)
    return relation
