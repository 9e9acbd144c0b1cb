"""Joins and projections against set semantics."""

from itertools import product

import pytest

from natlog.errors import InputError
from natlog.lexicons.operators import quantifier
from natlog.prover import Projectivity, Relation, join, project


def relation(x, y, everything):
    disjoint, exhaustive = not x & y, x | y == everything
    if x == y or x & y in (x, y):
        return Relation("≡" if x == y else "⊏" if x & y == x else "⊐")
    return Relation(
        {(True, True): "^", (True, False): "|", (False, True): "‿", (False, False): "#"}[disjoint, exhaustive]
    )


def holds(claim, x, y, everything):
    """The weak reading, which the empty and the universal set can meet too."""
    disjoint, exhaustive = not x & y, x | y == everything
    truths = {
        "≡": x == y,
        "⊏": x & y == x,
        "⊐": x & y == y,
        "^": disjoint and exhaustive,
        "|": disjoint,
        "‿": exhaustive,
    }
    return truths.get(claim.value, True)


def test_every_join_is_what_sets_allow():
    everything = 0b11111
    outcomes = {}
    for x, y, z in product(range(1, everything), repeat=3):
        outcomes.setdefault((relation(x, y, everything), relation(y, z, everything)), set()).add(
            relation(x, z, everything)
        )
    assert len(outcomes) == 49
    assert sum(len(found) == 1 for found in outcomes.values()) == 32
    for (left, right), found in outcomes.items():
        assert join(left, right) == (found.pop() if len(found) == 1 else Relation.INDEPENDENCE)


def is_of_class(name, f, sets, top):
    pairs = list(product(sets, sets))
    additive = all(f[x | y] == f[x] | f[y] for x, y in pairs) and f[max(sets)] == top
    multiplicative = all(f[x & y] == f[x] & f[y] for x, y in pairs) and f[0] == 0
    anti_additive = all(f[x | y] == f[x] & f[y] for x, y in pairs) and f[max(sets)] == 0
    anti_multiplicative = all(f[x & y] == f[x] | f[y] for x, y in pairs) and f[0] == top
    return {
        "upward": all(f[x & y] & f[x] == f[x & y] for x, y in pairs),
        "downward": all(f[x & y] & f[x] == f[x] for x, y in pairs),
        "additive": additive,
        "multiplicative": multiplicative,
        "both": additive and multiplicative,
        "anti-additive": anti_additive,
        "anti-multiplicative": anti_multiplicative,
        "both anti": anti_additive and anti_multiplicative,
        "non-monotone": True,
    }[name]


@pytest.mark.parametrize("context", Projectivity)
def test_every_projection_is_the_strongest_that_its_functions_allow(context):
    sets = range(8)
    functions = [f for f in product((0, 1), repeat=8) if is_of_class(context.value, f, sets, 1)]
    for given in Relation:
        images = {(f[x], f[y]) for f in functions for x, y in product(sets, sets) if holds(given, x, y, 7)}
        valid = [claim for claim in Relation if all(holds(claim, x, y, 1) for x, y in images)]
        strongest = min(valid, key=lambda claim: sum(holds(claim, x, y, 1) for x, y in product((0, 1), repeat=2)))
        assert project(given, context) == strongest


def test_composing_contexts_is_projecting_twice():
    for outer, inner, given in product(Projectivity, Projectivity, Relation):
        assert outer.around(inner).project(given) == project(given, outer, inner)


@pytest.mark.parametrize(
    "name", ["a", "every", "no", "not every", "most", "several", "at most half", "2", "=2", "count 0 1", "share 0.4 1"]
)
def test_a_determiner_has_the_contexts_that_its_meaning_gives(name):
    row = quantifier(name)
    scale, low, high = row.meaning

    def truth(restrictor, scope):
        inside, size = (restrictor & scope).bit_count(), restrictor.bit_count()
        return int(low <= {"count": inside, "rest": size - inside, "share": inside / max(size, 1)}[scale] <= high)

    sets = range(16)
    for other in range(1, 15):
        assert is_of_class(row.restrictor, [truth(x, other) for x in sets], sets, 1)
        assert is_of_class(row.scope, [truth(other, x) for x in sets], sets, 1)


def test_an_unknown_context_is_named():
    with pytest.raises(InputError, match="sideways"):
        project(Relation.COVER, "sideways")
