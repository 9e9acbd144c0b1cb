import random
import textwrap
from itertools import pairwise

import pytest

from natlog.applications.blocks import MAX_SENTENCE
from natlog.applications.documents import Document


def statements(text):
    return [passage.statement for passage in Document(text).claims]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Adeyemi met Mr. J. K. Olsen at 3 p.m. on Friday.", "They spoke for 2.5 hours."],
        ["It was sold by Acme Inc.", "The buyer is Bolt Ltd. of Leeds."],
        ["See fig. 4 for details, e.g. the valve.", "Is it open?", "No!"],
        ["“We are done,” she said.", "“Go home.”", "Nobody moved."],
        ["the pump was replaced.", "it works now."],
        ["He moved to the U.S.", "The job was in the U.S. Navy."],
    ],
)
def test_sentences(sentences):
    assert statements(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "You may not:\n- keep pets;\n- smoke; or\n- sublet.",
            ["You may not keep pets.", "You may not smoke.", "You may not sublet."],
        ),
        ("You may not:\n\n1. Keep pets\n2. Smoke", ["You may not keep pets.", "You may not smoke."]),
        ("The box contains the following:\n• A base\n• A lid", ["The box contains a base.", "The box contains a lid."]),
        ("Do not do any of the following:\n* Drop it\n* Wet it", ["Do not drop it.", "Do not wet it."]),
        ("## Not covered\n- Water damage\n- Theft", ["Water damage is not covered.", "Theft is not covered."]),
        ("To reset it:\n1. Hold the button.\n2. Wait.", ["To reset it, hold the button.", "To reset it, wait."]),
        ("Here is a summary:\n- The rent is high.\n- Pets are banned.", ["The rent is high.", "Pets are banned."]),
        (
            "It is void if:\n(a) you drop it; or\n(b) you wet it.",
            ["It is void if you drop it.", "It is void if you wet it."],
        ),
        ("You qualify if:\n(a) you work; and\n(b) you are ill.", ["You qualify if you work and you are ill."]),
        ("You must:\n- pay; or\n- leave.", ["You must pay or leave."]),
        (
            "Guests may not:\n- bring:\n  - dogs\n  - cats\n- smoke",
            ["Guests may not bring dogs.", "Guests may not bring cats.", "Guests may not smoke."],
        ),
        (
            "4.1 You shall not:\n(a) sing;\n(b) dance.\n4.2 You may sleep.",
            ["You shall not sing.", "You shall not dance.", "You may sleep."],
        ),
    ],
)
def test_a_list_keeps_its_lead_in(text, expected):
    assert statements(text) == expected


def test_a_table_row_says_what_its_headings_say():
    text = "| Model | Weight | Details |\n|---|--:|---|\n| K2 | 1 kg | blue |"
    assert statements(text) == ["The Weight of K2 is 1 kg.", "K2 is blue."]


def test_markup_and_code_are_not_judged():
    text = "# Title\n\n> The **rent** is [due](a.b) on `day 1`.\n\n```python\nx = 1\n```\n\nA_b is 2 * 3."
    assert statements(text) == ["The rent is due on day 1.", "A_b is 2 * 3."]


@pytest.mark.parametrize("heading", ["## 2. Repairs", "Repairs\n-------", "2. Repairs", "Repairs", "**Repairs**"])
def test_a_heading_is_not_joined_to_its_text(heading):
    (passage,) = Document(f"{heading}\nThe owner mends the roof.").claims
    assert (passage.statement, passage.heading) == ("The owner mends the roof.", "Repairs")


@pytest.mark.parametrize("first", ["Nobody died", "Firefighters rescued forty people", "The rent is free"])
def test_a_claim_without_a_full_stop_is_not_lost_as_a_heading(first):
    assert statements(f"{first}\nThe bridge was closed on Tuesday.") == [first, "The bridge was closed on Tuesday."]


def test_lines_without_stops_are_separate():
    assert statements("the rent is high\nthe roof leaks") == ["the rent is high", "the roof leaks"]


@pytest.mark.parametrize("width", [60, 72, 80, 100])
def test_wrapping_changes_nothing(width):
    sentences = ["The Tenant shall pay Harbour Lane Housing the rent on the first Monday of March."] * 3
    assert statements(textwrap.fill(" ".join(sentences), width)) == sentences


def test_tokenized_text_is_put_back_together():
    text = "The 9 - year - old fund ( in Leeds ) holds $ 3, 800. It grew by 1. 5 percent."
    assert statements(text) == ["The 9-year-old fund (in Leeds) holds $3,800.", "It grew by 1.5 percent."]


def test_text_without_stops_is_cut():
    passages = Document("word " * 5_000).passages
    assert max(len(each.text) for each in passages) <= MAX_SENTENCE
    assert sum(each.text.count("word") for each in passages) == 5_000


def test_offsets_hold_in_any_text():
    pieces = ["\n", "\n\n", "\r\n", " ", "- ", "1. ", "(a) ", "# ", "> ", "|", "|---|\n", "**", "```", ":", ".", ";"]
    pieces += ["The dog", "may not", "barks", "é", "Mr.", "3", "or", "the following", "\t", "\f", "if", "\u200b"]
    generator = random.Random(0)
    for _ in range(1_500):
        text = "".join(generator.choices(pieces, k=generator.randrange(30)))
        passages = Document(text).passages
        assert all(text[each.start : each.end] == each.text for each in passages), text
        spans = sorted({(each.start, each.end) for each in passages})
        assert all(first[1] <= second[0] for first, second in pairwise(spans)), text
