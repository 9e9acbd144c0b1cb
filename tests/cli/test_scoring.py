"""`natlog evaluate`, `compare` and `data`."""

import json
from pathlib import Path

import pytest

GOLD = """id,premise,hypothesis,label
a,A poodle barked.,A dog barked.,0
b,No dog barked.,A poodle barked.,2
c,A dog barked.,A poodle barked.,0
d,A dog barked.,A cat slept.,-1
"""
LABELS = ("--labels", "entailment,neutral,contradiction", "--model", "prover")


@pytest.fixture(autouse=True)
def gold(tmp_path):
    (tmp_path / "gold.csv").write_text(GOLD)


def test_json_and_files(cli):
    status, out, err = cli("evaluate", "gold.csv", *LABELS, "--json", "-o", "a.md", "-o", "a.tex", "--html", "a.html")
    found = json.loads(out)
    assert (status, found["accuracy"], found["scored"], found["unlabelled"]) == (0, pytest.approx(2 / 3), 3, 1)
    assert "three-way labels" in err
    for name in ("a.md", "a.tex", "a.html"):
        assert "66.7" in Path(name).read_text(encoding="utf-8")


def test_several_files_and_a_bad_row(cli):
    Path("more.csv").write_text(GOLD + "e,A dog barked.,,1\n")
    status, out, err = cli("evaluate", "gold.csv", "more.csv", *LABELS, "--json")
    assert (status, json.loads(out)["scored"], len(json.loads(out)["files"])) == (3, 6, 2)
    assert "more.csv, line 6: The hypothesis is empty" in err
    assert "All files" in cli("evaluate", "gold.csv", "more.csv", *LABELS).out


def test_compare_with_what_predict_wrote(cli):
    cli("predict", "gold.csv", "--model", "prover", "-o", "same.csv")
    Path("other.txt").write_text("2\n0\n2\n1\n")
    order = ("--label-order", "contradiction,neutral,entailment")
    against = ("--against", "same.csv", "--against", "mine=other.txt")
    found = json.loads(cli("compare", "gold.csv", *LABELS, *against, *order, "--json").out)
    assert [(system["name"], round(system["accuracy"], 2)) for system in found["systems"]] == [
        ("natlog prover", 0.67),
        ("same.csv", 0.67),
        ("mine", 1.0),
    ]
    assert [each["id"] for each in found["disagreements"]] == ["c"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["evaluate", "gold.csv"], "--labels"),
        (["evaluate", "gold.csv", *LABELS, "--by", "genre"], "give --by one of id, premise"),
        (["evaluate", "gold.csv", *LABELS, "--html", "gold.csv"], "also an input"),
        (["evaluate", "gold.csv", *LABELS, "--format", "pdf"], "markdown"),
        (["evaluate", "snli:test"], "natlog data snli"),
        (["compare", "gold.csv", *LABELS, "--against", "absent.txt"], "hf:NAME"),
        (["compare", "gold.csv", *LABELS, "--against", "overlap"], "--train"),
        (["data", "snli"], "NATLOG_OFFLINE"),
    ],
)
def test_mistakes(cli, monkeypatch, arguments, cause):
    monkeypatch.setenv("NATLOG_DATA", "data")
    monkeypatch.setenv("NATLOG_OFFLINE", "1")
    status, out, err = cli(*arguments)
    assert (status, out) == (1, "")
    assert cause in err.splitlines()[-1]


def test_data_lists_licences(cli):
    assert any("sick" in line and "CC BY-NC-SA" in line for line in cli("data").out.splitlines())
