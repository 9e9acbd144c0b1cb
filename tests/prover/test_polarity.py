import re

import pytest

from natlog.prover import Projectivity, polarity


@pytest.mark.parametrize(
    "marked",
    [
        "Every↑ wolf↓ howled↑",
        "No↑ wolf↓ that↓ hunts↓ deer↓ howled↓",
        "Most↑ wolves= howled↑",
        "Exactly↑ two↑ wolves= howled=",
        "At↑ most↑ two↑ wolves↓ howled↓",
        "Not↑ every↑ wolf↑ howled↓",
        "Every↑ wolf↓ that↓ saw↑ no↓ deer↑ howled↑",
        "Ida↑ did↓ not↑ leave↓ without↓ a↑ coat↑",
        "Ida↑ refused↑ to↓ eat↓ meat↓",
        "If↑ a↓ wolf↓ howled↓ , Ida↑ woke↑",
    ],
)
def test_marks(parser, marked):
    assert str(polarity(parser.parse(re.sub("[↑↓=]", "", marked)))) == marked


def test_tokens_carry_signatures_and_offsets(parser):
    _, noun, _, _ = polarity(parser.parse("Every wolf howled."))
    assert (noun.text, noun.start, noun.mark, noun.signature) == ("wolf", 6, "downward", Projectivity.ANTI_ADDITIVE)
