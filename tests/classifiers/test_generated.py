from collections import Counter

import pytest

import natlog
from natlog.classifiers.generated import generate
from natlog.classifiers.generated.words import past, sentence, with_s


def test_a_seed_gives_the_same_distinct_pairs():
    pairs = generate(3_000, seed=3)
    assert pairs == generate(3_000, seed=3) != generate(3_000, seed=4)
    assert len({(pair.premise, pair.hypothesis) for pair in pairs}) == 3_000
    assert all("{" not in pair.premise + pair.hypothesis for pair in pairs)
    assert min(Counter(pair.label for pair in pairs).values()) > 100


def test_the_grammars_labels_agree_with_the_provers():
    pairs = generate(600, seed=1)
    verdicts = natlog.load("prover").infer_many(pairs)
    agreements = [verdict.label == pair.label for pair, verdict in zip(pairs, verdicts, strict=True) if verdict.proof]
    assert len(agreements) > 120
    assert sum(agreements) / len(agreements) > 0.93


@pytest.mark.parametrize(
    ("word", "third", "preterite"),
    [
        ("carry", "carries", "carried"),
        ("pray", "prays", "prayed"),
        ("push", "pushes", "pushed"),
        ("use", "uses", "used"),
    ],
)
def test_regular_inflection(word, third, preterite):
    assert (with_s(word), past(word)) == (third, preterite)


def test_a_sentence_is_tidied():
    assert sentence(" if a  editor waited , a cook left ") == "If an editor waited, a cook left."
