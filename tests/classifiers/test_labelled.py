from random import Random

from natlog.classifiers.labelled import groups_of
from natlog.pairs import Pair


def test_pairs_that_share_a_text_are_in_one_group():
    draw = Random(0)
    pairs = [Pair(f"Premise {draw.randrange(900)}", f"Claim {draw.randrange(300)}") for _ in range(300)]
    groups, seen = groups_of(pairs), {}
    for pair, group in zip(pairs, groups, strict=True):
        assert seen.setdefault(pair.premise, group) == seen.setdefault(pair.hypothesis, group) == group
    assert len(set(groups)) > 50


def test_a_few_recurring_hypotheses_leave_the_split_to_the_premises():
    pairs = [Pair(f"Review {n // 2}", f"It is {'good' if n % 2 else 'bad'}.") for n in range(100)]
    assert len(set(groups_of(pairs))) == 50
