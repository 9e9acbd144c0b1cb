import pytest

import natlog
from natlog.errors import InputError

REFERENCE = "The council closed the bridge after engineers found cracks in it."


def test_a_paraphrase_is_proved_both_ways():
    result = natlog.paraphrase("Two sisters bought the bakery.", "The bakery was bought by two sisters.")
    assert (result.label, result.decided_by, bool(result)) == ("paraphrase", "proof", True)
    assert result.forward.proof.label == result.backward.proof.label == "entailment"


def test_entailment_one_way_is_no_paraphrase():
    result = natlog.paraphrase("A poodle barked.", "A dog barked.")
    assert (result.label, result.forward.label, result.backward.label) == ("not_paraphrase", "entailment", "neutral")


def test_scores_fall_with_the_meaning_and_are_symmetric():
    texts = [
        REFERENCE,
        "The council shut the bridge after engineers discovered cracks in it.",
        "The council did not close the bridge after engineers found cracks in it.",
        "Copper conducts electricity.",
    ]
    scores = [result.score for result in natlog.paraphrase_many((REFERENCE, text) for text in texts)]
    assert 1 == scores[0] > scores[1] > scores[2] > scores[3] >= 0
    assert scores[3] < 0.3
    assert [natlog.paraphrase(text, REFERENCE).score for text in texts] == pytest.approx(scores)


@pytest.mark.parametrize(
    ("a", "b"), [("Anna sued Tom.", "Tom sued Anna."), ("It costs $5.", "It costs $6."), ("!!!", "???")]
)
def test_the_same_words_are_not_enough(a, b):
    assert not natlog.paraphrase(a, b)


@pytest.mark.parametrize("b", ["", None, "x " * 6_000])
def test_a_bad_text_is_refused(b):
    with pytest.raises(InputError):
        natlog.paraphrase("It rains.", b)


def test_a_model_without_entailment_is_sent_to_predict():
    rows = [("A dog runs.", "A dog is running.", "paraphrase"), ("A dog runs.", "A cat sleeps.", "not_paraphrase")]
    engine = natlog.load(natlog.train(rows * 3, preset="overlap"))
    with pytest.raises(InputError, match="natlog predict"):
        natlog.paraphrase("A dog runs.", "A dog is running.", engine=engine)
