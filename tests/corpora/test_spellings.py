import pytest

from natlog.corpora import as_pairs
from natlog.errors import InputError

E, N, C, NE, P, NP = "entailment", "neutral", "contradiction", "not_entailment", "paraphrase", "not_paraphrase"


def labelled(labels, /, column="label", **options):
    return as_pairs(
        [{"premise": "A dog runs.", "hypothesis": "It moves.", column: label} for label in labels], **options
    )


@pytest.mark.parametrize(
    ("labels", "options", "scheme", "names"),
    [
        (["ENTAILMENT", " Neutral", "contradictory"], {}, "three-way", [E, N, C]),
        (["YES", "UNKNOWN", "NO", "undef"], {}, "three-way", [E, N, C, None]),
        (["e", "n", "c"], {}, "three-way", [E, N, C]),
        (["YES", "NO"], {}, "two-way", [E, NE]),
        (["Y", "N"], {}, "two-way", [E, NE]),
        ([True, "FALSE"], {}, "two-way", [E, NE]),
        (["entails", "neutral"], {}, "two-way", [E, NE]),
        (["entailment", "non-entailment", "not_entailment", "NO ENTAILMENT"], {}, "two-way", [E, NE, NE, NE]),
        (["entailment", "-", -1, "-1.0", "", None, "n/a"], {}, "three-way", [E] + [None] * 6),
        (["YES", "NO"], {"labels": "three-way"}, "three-way", [E, C]),
        (["entailment", "neutral"], {"labels": "3-way"}, "three-way", [E, N]),
        ([E, N, C, NE], {"labels": "two-way"}, "two-way", [E, NE, NE, NE]),
        ([0, 1.0, "2", -1], {"labels": "contradiction,entailment,neutral"}, "three-way", [C, E, N, None]),
        ([0, 1], {"labels": [E, N, C]}, "three-way", [E, N]),
        ([1, 0, -1], {"labels": "1=entailment,0=neutral,-1=contradiction"}, "three-way", [E, N, C]),
        (["Good", "bad"], {"labels": {"good": E, "bad": NE}}, "two-way", [E, NE]),
        ([1, 0], {"column": "is_duplicate"}, "paraphrase", [P, NP]),
        ([1, 0], {"labels": "paraphrase"}, "paraphrase", [P, NP]),
        (["-", -1], {}, None, [None, None]),
    ],
)
def test_spellings(labels, options, scheme, names):
    pairs = labelled(labels, **options)
    assert (pairs.scheme, [pair.error or pair.label for pair in pairs]) == (scheme, names)
    assert (scheme or "no labels") in pairs.describe()


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ([0, 1, 2], {}, "integers .* --labels"),
        ([0, 1], {}, "integers .* --labels"),
        ([0, 1, 2], {"labels": "three-way"}, "integers .* --labels"),
        (["good", "bad"], {}, "Unknown labels 'bad', 'good'"),
        ([NE, C], {}, "--labels two-way"),
        ([0, 1], {"labels": "entailment,nuetral"}, "'nuetral'"),
    ],
)
def test_an_order_is_never_guessed(labels, options, cause):
    with pytest.raises(InputError, match=cause):
        list(labelled(labels, **options))


def test_annotators_show_that_a_file_without_contradictions_is_three_way():
    rows = [{"premise": "A.", "hypothesis": "B.", "gold_label": label, "label1": C} for label in (E, N)]
    assert as_pairs(rows).scheme == "three-way"
