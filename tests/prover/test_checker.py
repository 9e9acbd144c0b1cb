"""The checker refuses what the rules do not license, whoever proposes it."""

import pytest

from natlog.prover import ProofError
from natlog.prover.checker import check
from natlog.prover.judgement import Edit
from natlog.prover.knowledge import Knowledge
from natlog.prover.lexicon import load_lexicon
from natlog.prover.reading import read
from natlog.prover.terms import NOUN, Term
from natlog.prover.verification import verify

DOG, POODLE, CAT = (Term(NOUN, word) for word in ("dog", "poodle", "cat"))
RESTRICTOR = (0, 0, 0)


@pytest.fixture
def replay(parser):
    def replay(premise, hypothesis, *edits):
        terms = (read([parser.parse(text)]).term for text in (premise, hypothesis))
        return check(edits, Knowledge(*terms, load_lexicon(), strict=True))

    return replay


def test_the_same_edit_holds_in_one_context_and_not_in_another(replay):
    narrowing = Edit(RESTRICTOR, DOG, POODLE, "word", reverse=True)
    assert replay("No dog barked.", "No poodle barked.", narrowing)[-1].joined.entails
    for determiner in ("A", "Exactly one"):
        with pytest.raises(ProofError, match="decides nothing"):
            replay(f"{determiner} dog barked.", f"{determiner} poodle barked.", narrowing)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (Edit(RESTRICTOR, DOG, CAT, "word"), "does not license"),
        (Edit(RESTRICTOR, DOG, CAT, "wishful thinking"), "does not license"),
        (Edit(RESTRICTOR, POODLE, DOG, "word"), "does not have"),
        (Edit((9,), DOG, CAT, "word"), "does not have"),
        (Edit(RESTRICTOR, DOG, Term(NOUN, "animal"), "word"), "does not reach"),
    ],
)
def test_a_bad_step_is_refused(replay, edit, cause):
    with pytest.raises(ProofError, match=cause):
        replay("A dog barked.", "A cat barked.", edit)


def test_a_word_keeps_one_sense(attempt):
    assert attempt("A crane saw a crane.", "A bird saw a bird.").proof
    assert attempt("A crane saw a crane.", "A bird saw a device.").proof is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"label": "contradiction"}, "saved label"),
        ({"assumptions": []}, "saved assumptions"),
        ({"premises": ["No poodle barked."]}, "Step|decides nothing|reach"),
        ({"hypothesis": "The cat barked."}, "reach"),
        ({"strict": True}, "license"),
        ({"edits": [{"rule": "word"}]}, "not a proof"),
        ({"format": 99}, "format 99"),
    ],
)
def test_a_tampered_proof_is_refused(attempt, parser, change, cause):
    saved = attempt("A poodle barked.", "The dog barked.").proof.to_dict()
    assert verify(saved, parser, load_lexicon()).label == "entailment"
    with pytest.raises(ProofError, match=cause):
        verify(saved | change, parser, load_lexicon())
