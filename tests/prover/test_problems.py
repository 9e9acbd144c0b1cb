"""The problems in problems.tsv, from text to verdict."""

import json
from pathlib import Path

import pytest

from natlog.prover.lexicon import load_lexicon
from natlog.prover.verification import verify

LINES = Path(__file__).with_name("problems.tsv").read_text(encoding="utf-8").splitlines()
LABELS = {"e": "entailment", "c": "contradiction", "n": None}


@pytest.mark.parametrize(("label", "premise", "hypothesis"), [line.split("\t") for line in LINES if line[0] != "#"])
def test_problem(attempt, parser, label, premise, hypothesis):
    result = attempt(premise, hypothesis)
    assert (result.proof and result.proof.label) == LABELS[label], str(result.proof or result.blocker)
    if result.proof:
        assert verify(json.loads(json.dumps(result.proof.to_dict())), parser, load_lexicon()).label == LABELS[label]
    else:
        assert result.blocker
