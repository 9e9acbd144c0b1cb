import pytest

import natlog


@pytest.mark.parametrize(
    ("premise", "hypothesis", "kind"),
    [
        ("A girl grins at her brother.", "The girl is happy.", "emotion"),
        ("A nurse and a doctor are talking.", "Two people are talking.", "quantity"),
        ("A man reads in a meadow.", "A man reads outdoors.", "spatial"),
        ("A woman is scrubbing a pan.", "A woman has finished dinner.", "event"),
        ("A violinist holds a violin.", "A violinist holds an instrument.", "hypernymy"),
        ("Every reptile sleeps.", "Every turtle sleeps.", "hypernymy"),
        ("A boy sleeps on a couch.", "A boy sleeps on a sofa.", "synonymy"),
        ("She touched his finger.", "She touched his hand.", "meronymy"),
        ("An old farmer feeds a goat at dawn.", "A farmer feeds a goat.", "ellipsis"),
        ("A green boat crosses the lake.", "The boat is green.", "extraction"),
        ("A pilot repairs the engine.", "The engine is repaired by a pilot.", "syntactic transformation"),
    ],
)
def test_kinds(premise, hypothesis, kind):
    verdict = natlog.infer(premise, hypothesis)
    assert kind in verdict.phenomena
    assert len(verdict.phenomena) <= 2
    assert kind in str(verdict)


def test_a_repeated_sentence_needs_no_inference():
    assert natlog.infer("Two happy dogs play outside.", "Two happy dogs play outside.").phenomena == ()
