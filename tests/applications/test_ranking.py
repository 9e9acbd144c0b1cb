import pytest

import natlog
from natlog.errors import InputError

PASSAGES = [
    "Bananas are yellow.",
    "Ida Marsh never won a medal.",
    "Ida Marsh hoped to win a medal.",
    "The games were held in Turin. Ida Marsh won a gold medal there. It snowed.",
    "Der Hund ist nicht mit dem Mann auf der Wiese.",
]


def test_the_entailing_passage_comes_first_and_none_is_lost():
    ranked = natlog.rank("Ida Marsh won a medal.", iter(PASSAGES))
    assert [each.index for each in ranked[:2]] == [3, 2]
    assert sorted(each.passage for each in ranked) == sorted(PASSAGES)
    assert ranked[0].assessment.passages[0].text == "Ida Marsh won a gold medal there."
    by_index = {each.index: each for each in ranked}
    assert [by_index[at].label for at in (1, 2, 3)] == ["contradiction", "neutral", "entailment"]
    assert (by_index[4].support, by_index[4].reason) == (0, "The passage is not English.")


def test_a_passage_scores_the_same_in_any_company():
    (alone,) = natlog.rank("Ida Marsh won a medal.", PASSAGES[3:4])
    assert alone.support == natlog.rank("Ida Marsh won a medal.", PASSAGES)[0].support


def test_ties_keep_their_order():
    assert [each.index for each in natlog.rank("A dog ran.", ["A dog ran."] * 3)] == [0, 1, 2]
    assert natlog.rank("A dog ran.", []) == []


def test_one_string_is_not_taken_for_its_letters():
    with pytest.raises(InputError, match="list of strings"):
        natlog.rank("A dog ran.", "A dog ran.")
