import math
from random import Random

import pytest

from natlog.errors import InputError
from natlog.features.families import FAMILIES, extract


@pytest.mark.parametrize(
    ("family", "premise", "hypothesis", "name"),
    [
        ("length", "A small dog barks at night.", "A dog barks.", "hypothesis is shorter by 2 words"),
        ("overlap", "A dog barks.", "A cat barks.", "hypothesis nouns: 0 in the premise, 1 new"),
        ("unigrams", "A dog barks.", "A cat naps.", 'hypothesis has "cat"'),
        ("bigrams", "A dog barks.", "A cat naps.", 'hypothesis has "cat naps"'),
        ("cross-unigrams", "The dog barked.", "The cat slept.", 'premise has "dog", hypothesis "cat"'),
        ("cross-bigrams", "The dog barked.", "The cat slept.", 'premise has "the dog", hypothesis "the cat"'),
        ("edit-distance", "The dog barked.", "The old cat barked.", "words to insert: 1, delete: 0, replace: 1"),
        ("wordnet", "The towel is wet.", "The towel is dry.", "antonym of a dropped word in the same role"),
        ("coverage", "The spaniel ate bread.", "The dog ate bread.", "subject supported, verb kept, object kept"),
        ("edits", "The dog ate bread.", "The dog ate paper.", '"bread" replaced by "paper"'),
        (
            "scales",
            "The trip was delightful.",
            "The trip was horrible.",
            "strongest tone of a changed word goes from good to bad",
        ),
        ("roles", "The pilot thanked the mayor.", "The mayor thanked the pilot.", "subject was its object"),
        (
            "roles",
            "They sell figs or dates.",
            "They sell dates.",
            "word is an alternative only in the premise, all words aligned",
        ),
        (
            "cohesion",
            "The baker who knows the pilot has sung.",
            "The pilot has sung.",
            "linked words are at most 3 dependencies apart in the premise",
        ),
        ("roles", "She sat on the wall.", "She sat under the wall.", 'preposition "on" becomes "under"'),
        (
            "names",
            "She joined the World Health Organization.",
            "She joined the IMF.",
            "names kept: 0, new: 1, dropped: 3 or more",
        ),
        (
            "minimal-pairs",
            "He sat in the kitchen.",
            "He sat in the dining room.",
            "the only edit is to a co-hyponym, in noun.artifact",
        ),
        (
            "minimal-pairs",
            "He came in third place.",
            "He came in 9th place.",
            "the only edit replaces an ordinal by an ordinal",
        ),
        ("names", "He met Gorbachev.", "He met Gorbachov.", "name respelled"),
        ("numbers", "Twelve ships sank.", "12 ships sank.", "number equals one of the same thing"),
        ("numbers", "Twelve ships sank.", "Five ships sank.", "number is below one of the same thing"),
        ("numbers", "Twelve ships sank.", "More than 5 ships sank.", "number follows from one of the same thing"),
        ("negation", "The bell rang.", "The bell didn't ring.", "same word as verb becomes negated"),
        ("natural-logic", "A spaniel barked.", "A dog barked.", "logic: proof of entailment"),
    ],
)
def test_a_family_finds_its_feature(case, family, premise, hypothesis, name):
    assert name in extract(case(premise, hypothesis), [family])


def test_a_passive_breaks_no_dependency(case):
    found = extract(case("The pilot was thanked by the mayor.", "The mayor thanked the pilot."), ["roles"])
    assert found["share of hypothesis dependencies in the premise"][0] == 1


def test_string_measures_have_their_textbook_values(case):
    found = extract(case("red fox runs home", "red fox sleeps"), ["strings", "bleu"])
    expected = {
        "Levenshtein similarity of words": 2 / 4,
        "Jaccard coefficient of words": 2 / 5,
        "Dice coefficient of words": 4 / 7,
        "matching coefficient of words": 2 / 3,
        "cosine similarity of words": 2 / math.sqrt(12),
        "Manhattan distance of words": 3 / 7,
        "Levenshtein similarity of words, best stretch": 2 / 3,
        "BLEU-1": 2 / 3 * math.exp(1 - 4 / 3),
    }
    assert {name: found[name][0] for name in expected} == pytest.approx(expected)


def test_hypothesis_features_ignore_the_premise(case):
    one, other = (extract(case(premise, "A cat naps."), ["unigrams", "bigrams"]) for premise in ("It rains.", "A cat."))
    assert one == other


def test_an_unknown_family_is_named():
    with pytest.raises(InputError, match=r"no feature family 'colour'; choose from bleu"):
        extract(None, ["colour"])


def test_any_text_gives_finite_features_on_real_tokens(case):
    random = Random(0)
    words = [
        "the",
        "not",
        "dog",
        "3",
        "$",
        "1,000.50",
        ".",
        ",",
        "?",
        '"',
        "<",
        "ran",
        "of",
        "and",
        "Zoë",
        "🙂",
        "never",
        "between",
        "who",
        "is",
        "-",
        "%",
        "0",
        "more",
        "than",
        "no",
        "her",
        "IBM",
    ]
    for _ in range(150):
        found = case(*(" ".join(random.choices(words, k=random.randint(1, 12))) for _ in range(2)))
        for value, premise, hypothesis in extract(found, FAMILIES).values():
            assert -1 <= value < 4
            assert all(0 <= i < len(found.premise.tokens) for i in premise)
            assert all(0 <= i < len(found.hypothesis.tokens) for i in hypothesis)
