import csv
import json

import pytest
from typer.testing import CliRunner

from natlog.classifiers.generated import generate
from natlog.classifiers.model import load_model
from natlog.cli.app import build_app


def run(*arguments):
    return CliRunner().invoke(build_app(["infer", "train", "model"]), list(map(str, arguments)))


def write(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("premise", "hypothesis", "label"), *rows])
    return path


@pytest.fixture
def pairs(tmp_path):
    return write(tmp_path / "pairs.csv", [(pair.premise, pair.hypothesis, pair.label) for pair in generate(60)])


def test_infer_prints_the_proof():
    lines = run("infer", "No animal escaped.", "No zebra escaped.").stdout.splitlines()
    assert lines[0] == "entailment, by proof"
    assert any("“animal” → “zebra”" in line and "WordNet" in line for line in lines)


def test_infer_prints_json():
    found = json.loads(run("infer", "A man naps on a bench.", "A man dreams of his wedding.", "--json").stdout)
    assert (found["decided_by"], found["relation"], found["proof"]) == ("classifier", None, None)
    assert found["evidence"][0].keys() >= {"text", "weight", "premise_tokens", "hypothesis_tokens"}


def test_a_trained_model_judges_and_lists_its_features(pairs, tmp_path):
    model = tmp_path / "mine.natlog"
    result = run("train", pairs, "-o", model, "--features", "overlap, negation")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "held-out accuracy" in result.stderr
    assert "by the classifier" in run("infer", "A dog barks.", "A dog barks.", "--model", model).stdout
    assert "For contradiction:" in run("model", model).stdout
    described = json.loads(run("model", model, "--json", "--top", 2).stdout)
    assert list(described["families"]) == ["overlap", "negation"]
    assert described["about"]["training"]["sources"] == ["pairs.csv"]
    assert len(described["top_features"]["neutral"]) == 2


def test_three_way_and_two_way_files_train_a_two_way_model(pairs, tmp_path):
    other = write(tmp_path / "rte.csv", [("A dog runs.", "A dog wins.", "not_entailment")])
    assert run("train", pairs, other, "-o", tmp_path / "m", "--preset", "overlap").exit_code == 0
    assert load_model(tmp_path / "m").scheme == "two-way"


def test_a_bad_row_is_reported_and_the_rest_are_used(pairs, tmp_path):
    pairs.write_text(pairs.read_text() + "A dog runs.,,neutral\n")
    result = run("train", pairs, "-o", tmp_path / "m", "--preset", "overlap")
    assert result.exit_code == 3
    assert "line 62: The hypothesis is empty" in result.stderr
    assert load_model(tmp_path / "m").about["training"]["pairs"] == 60


def test_the_training_file_is_never_overwritten(pairs):
    before = pairs.read_bytes()
    assert "also an input" in run("train", pairs, "-o", pairs).stderr
    assert pairs.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["infer", "", "A dog."], "The premise is empty"),
        (["infer", "A dog.", "A dog.", "--model", "{pairs}"], "is damaged or is no natlog model"),
        (["train", "{pairs}", "-o", "{pairs}.natlog", "--preset", "best"], "no preset 'best'"),
        (["train", "{pairs}", "-o", "{pairs}.natlog", "--from", "absent"], "does not exist"),
    ],
)
def test_a_mistake_gets_one_line(pairs, arguments, message):
    result = run(*(argument.format(pairs=pairs) for argument in arguments))
    assert result.exit_code == 1
    assert message in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
