import csv
import io
import json
from pathlib import Path

import pytest

LEASE = Path(__file__).parents[2] / "examples" / "lease.md"
TRUE, FALSE, UNSAID = "The rent is $1,200.", "The monthly rent is $900.", "Volcanoes spew lava."


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def test_check_reports_each_claim(cli):
    status, out, _ = cli("check", LEASE, write("claims.txt", f"{TRUE} {FALSE}", UNSAID), "--html", "page.html")
    assert status == 0
    assert "✗ contradicted" in out and "lease.md:7: The monthly rent is $1,200." in out
    assert "3 claims: 1 supported, 1 contradicted, 1 not stated" in out
    assert Path("page.html").read_text(encoding="utf-8").count("<mark") == 1


def test_check_prints_json_for_several_sources(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{TRUE} A dog barked.".encode())))
    first, second = json.loads(cli("check", LEASE, write("b.txt", "A poodle barked."), "-", "--json").out)["findings"]
    assert (first["label"], first["evidence"][0]["file"], first["start"]) == ("supported", str(LEASE), 0)
    assert (second["decided_by"], second["proof"]["label"]) == ("proof", "entailment")
    assert {"file": "b.txt", "start": 0, "end": 16}.items() <= second["evidence"][0].items()


@pytest.mark.parametrize(("claim", "statuses"), [(TRUE, [0, 0, 0]), (UNSAID, [0, 4, 4]), (FALSE, [4, 4, 4])])
def test_fail_on(cli, claim, statuses):
    write("claims.csv", "id,claim", f'1,"{claim}"')
    levels = ("contradicted", "unsupported", "not_stated")
    assert [cli("check", LEASE, "claims.csv", "--fail-on", level).status for level in levels] == statuses


def test_require_proof(cli):
    arguments = "check", LEASE, write("c.txt", "The tenant pays for electricity."), "--fail-on", "unsupported"
    assert (cli(*arguments).status, cli(*arguments, "--require-proof").status) == (0, 4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "a.txt"], "sources and then the claims"),
        (["check", "nope.txt", "a.txt"], "nope.txt: There is no such file"),
        (["check", "a.txt", "empty.txt"], "empty.txt has no claims"),
        (["check", "empty.txt", "a.txt"], "(empty.txt) has no text"),
        (["check", LEASE, "a.txt", "--html", "a.txt"], "also an input"),
        (["dedupe", "a.txt", "-o", "a.txt"], "also an input"),
        (["rank", " ", "a.txt"], "hypothesis is empty"),
        (["rank", "It rains.", "empty.txt"], "There is no text"),
        (["paraphrase"], "--references and --translations"),
        (["infer", "A dog ran.", "A dog ran.", "--html", "no/page.html"], "does not exist"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(cli, arguments, cause):
    write("a.txt", TRUE)
    write("empty.txt")
    status, out, err = cli(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err
    assert Path("a.txt").read_text() == f"{TRUE}\n"


def test_paraphrase_keeps_a_bad_row_in_its_place(cli):
    write("p.tsv", "sentence1\tsentence2", "A dog ran.\tA dog ran.", "A dog ran.\t", "A poodle ran.\tA dog ran.")
    status, out, err = cli("paraphrase", "p.tsv", "--explain")
    same, bad, one_way = map(json.loads, out.splitlines())
    assert (status, same["label"], same["score"], bad["label"], bad["line"]) == (3, "paraphrase", 1, None, 3)
    assert (one_way["forward"], one_way["backward"], one_way["forward_proof"]["label"]) == (
        "entailment",
        "neutral",
        "entailment",
    )
    assert "1 of 2 pairs are paraphrases, mean score" in err


def test_paraphrase_scores_translations(cli):
    files = write("ref.txt", "A dog ran.", "It rains."), write("mt.txt", "A dog ran.", "Copper melts.")
    assert cli("paraphrase", "--references", files[0], "--translations", files[1], "-o", "out.csv").status == 0
    good, bad = (float(row["score"]) for row in csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert good == 1 and bad < 0.5


def test_paraphrase_reads_columns_named_for_translation(cli):
    write("p.csv", "source,reference,translation", "Es regnet.,It rains.,It rains.")
    assert json.loads(cli("paraphrase", "p.csv").out)["score"] == 1


def test_rank(cli):
    write("p.txt", "A dog barked.", "", "A robin sang.")
    assert cli("rank", "A bird sang.", "p.txt", "--top", 1).out.split()[1:] == ["entailment", "A", "robin", "sang."]
    assert [each["line"] for each in json.loads(cli("rank", "A bird sang.", "p.txt", "--json").out)] == [3, 1]


def test_dedupe(cli):
    write("s.txt", "A dog barked.", "A poodle barked.", "It rained.\x1b[2J")
    status, out, err = cli("dedupe", "s.txt", "-o", "kept.txt")
    assert (status, out) == (0, "A poodle barked.\nIt rained.\\x1b[2J\n") and "Kept 2 of 3" in err
    assert Path("kept.txt").read_text() == "A poodle barked.\nIt rained.\x1b[2J\n"
    assert cli("dedupe", "s.txt", "--summary", 1).out.split() == ["2", "A", "dog", "barked."]
    assert "entails (proof): A dog barked." in cli("dedupe", "s.txt", "--explain").out
    found = json.loads(cli("dedupe", "s.txt", "--json").out)
    assert found["entailments"] == [{"premise": 1, "hypothesis": 0, "decided_by": "proof"}]


def test_infer_writes_a_page(cli):
    assert cli("infer", "A poodle barked.", "A dog barked.", "--html", "page.html").status == 0
    assert "forward entailment" in Path("page.html").read_text(encoding="utf-8")
