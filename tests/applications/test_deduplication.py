import random
from itertools import product

import natlog
from natlog.applications import deduplication


def test_the_most_specific_sentence_is_kept_and_support_is_counted():
    result = natlog.dedupe(
        ["An animal barked.", "A poodle barked loudly.", "A dog barked.", "a dog  barked", "It rained."]
    )
    assert result.kept == ["A poodle barked loudly.", "It rained."]
    assert [each.dropped_for for each in result.statements] == [1, None, 1, 1, None]
    assert [each.support for each in result.statements] == [4, 1, 3, 3, 1]
    assert [each.text for each in result.summary(2)] == ["An animal barked.", "A dog barked."]
    assert {(1, 2, "proof"), (2, 3, "duplicate")} <= {each[:3] for each in result.entailments}
    assert result.complete


def test_under_negation_the_general_sentence_is_kept():
    assert natlog.dedupe(["No dogs barked.", "No animals barked."]).kept == ["No animals barked."]


def test_of_equivalent_sentences_the_first_stays():
    result = natlog.dedupe(["The bakery was bought by two sisters.", "Two sisters bought the bakery."])
    assert result.kept == [each.text for each in result.summary()] == ["The bakery was bought by two sisters."]


def test_sentences_that_only_look_alike_all_stay():
    sentences = ["The screen is bright.", "The screen is not bright.", "Anna sued Tom.", "Tom sued Anna."]
    sentences += [
        "It costs $5.",
        "It costs $50.",
        "The fan may be loud.",
        "The lid leaks if it is loose.",
        "The lid leaks.",
    ]
    assert natlog.dedupe(sentences).kept == sentences


def test_what_cannot_be_judged_is_kept():
    sentences = ["A dog barked.", "", "Der Hund ist nicht mit dem Mann auf der Wiese."]
    result = natlog.dedupe(sentences)
    assert result.kept == sentences
    assert [bool(each.error) for each in result.statements] == [False, True, True]
    assert natlog.dedupe([]).kept == []


def test_few_pairs_are_judged_and_every_dropped_sentence_has_a_kept_one(monkeypatch):
    monkeypatch.setattr(deduplication, "_LEAST_PAIRS", 0)
    parts = ["An animal", "A dog", "A poodle", "A brown poodle", "A pilot"], ["slept", "swam", "sneezed"]
    sentences = [f"{who} {did}{where}." for who, did, where in product(*parts, ["", " in a park", " in a large park"])]
    random.Random(0).shuffle(sentences)
    result = natlog.dedupe(sentences, require_proof=True)
    assert result.pairs_judged <= 3 * len(sentences) and not result.complete
    assert len(result.dropped) > len(sentences) / 2
    for each in result.dropped:
        assert result.statements[each.dropped_for].kept
        assert natlog.prove(sentences[each.dropped_for], each.text).label == "entailment"
