import contextlib
import csv
import io
import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import natlog
from natlog.cli import prediction
from natlog.corpora import as_pairs
from natlog.corpora.journal import Journal, journal_path
from natlog.corpora.writers import to_json
from natlog.texts import CONTROLS

NATLOG = [sys.executable, "-m", "natlog"]
PAIRS = """id,premise,hypothesis,label,note
007,Every reptile danced.,Every turtle moved.,2,=1+1
008,,A dog barks.,0,empty
009,Some turtles walk.,No turtles move.,1,café
010,他给妈妈打了电话。,他打了电话。,0,Chinese
"""


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS, encoding="utf-8")
    return tmp_path / "pairs.csv"


def listing():
    return sorted(path.name for path in Path().iterdir())


def many(path, count):
    """Pairs, of which every seventh has no hypothesis."""
    lines = (f"The {n} dogs bark.\t{'Some animals bark.' * bool(n % 7)}\n" for n in range(count))
    path.write_text("premise\thypothesis\n" + "".join(lines))
    return path


def test_one_line_for_each_row_in_order(cli, pairs):
    status, out, err = cli("predict", pairs)
    rows = [json.loads(line) for line in out.splitlines()]
    assert list(rows[0]) == ["id", "label", "probabilities", "decided_by", "relation"]
    assert [(row["id"], row["label"], row.get("line")) for row in rows] == [
        ("007", "entailment", None),
        ("008", None, 3),
        ("009", "contradiction", None),
        ("010", None, 5),
    ]
    assert "not English" in rows[3]["error"]
    assert (status, "4 rows" in err, "2 with an error" in err) == (3, True, True)


def test_explain_and_kept_columns(cli, pairs):
    first, bad, *_ = map(json.loads, cli("predict", pairs, "--explain", "--keep-columns").out.splitlines())
    assert first["proof"]["steps"]
    assert {"evidence", "phenomena"} <= first.keys()
    assert (first["label"], first["input_label"], first["note"]) == ("entailment", "2", "=1+1")
    assert list(bad) == [*first, "error", "line"]


def test_tables(cli, pairs):
    cli("predict", pairs, "--keep-columns", "-o", "out.xlsx")
    cli("predict", pairs, "--keep-columns", "-o", "out.csv")
    piped = cli("predict", pairs, "--keep-columns", "--format", "csv").out
    assert piped.encode() == Path("out.csv").read_bytes()
    header, first, *_ = csv.reader(io.StringIO(piped))
    sheet = list(openpyxl.load_workbook("out.xlsx").active.values)
    assert list(sheet[0]) == header
    assert (first[0], first[header.index("note")]) == ("007", "'=1+1")
    assert (sheet[1][0], sheet[1][header.index("note")]) == ("007", "=1+1")
    assert listing() == ["out.csv", "out.xlsx", "pairs.csv"]


def test_aligned_files(cli):
    Path("p.txt").write_text("A poodle barked.\n")
    Path("h.txt").write_text("A dog barked.\n")
    status, out, _ = cli("predict", "--premises", "p.txt", "--hypotheses", "h.txt")
    assert (status, json.loads(out)["id"], json.loads(out)["label"]) == (0, "1", "entailment")


def test_a_premise_of_several_pages(cli):
    filler = " ".join(f"The committee met in room {n} and discussed the budget for the year." for n in range(200))
    Path("long.jsonl").write_text(json.dumps([f"{filler} A poodle barked.", "A dog barked."]))
    assert json.loads(cli("predict", "long.jsonl").out)["label"] == "entailment"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "absent.csv: There is no such file"),
        (["."], "folder"),
        ([], "Give one FILE"),
        (["empty.csv"], "no pairs"),
        (["pairs.csv", "-o", "./pairs.csv"], "also an input"),
        (["pairs.csv", "-o", "out.docx"], ".xlsx"),
        (["pairs.csv", "-o", "nowhere/out.csv"], "does not exist"),
        (["pairs.csv", "--premise-column", "\x1b[2J"], "no column '\\x1b[2J'"),
        (["pairs.csv", "--resume"], "--output"),
        (["pairs.csv", "--format", "xlsx"], "--output"),
        (["pairs.csv", "--model", "pairs.csv"], "no natlog model"),
        (["pairs.csv", "--jobs", "0", "-o", "out.csv"], "number of jobs"),
    ],
)
def test_a_mistake_gets_one_line(cli, pairs, arguments, cause):
    Path("empty.csv").touch()
    status, out, err = cli("predict", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert (listing(), pairs.read_text(encoding="utf-8")) == (["empty.csv", "pairs.csv"], PAIRS)


@pytest.fixture
def broken_run(cli, tmp_path, monkeypatch):
    """A run that Ctrl-C ended after 20 of its 40 rows."""
    many(tmp_path / "many.tsv", 40)
    Path("out.csv").write_text("old")
    judge = prediction.judge

    def interrupted(*arguments):
        yield from islice(judge(*arguments), 20)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(prediction, "judge", interrupted)
        status, _, err = cli("predict", "many.tsv", "-o", "out.csv")
    assert (status, "--resume" in err, Path("out.csv").read_text()) == (130, True, "old")
    return journal_path(tmp_path / "out.csv")


@pytest.mark.parametrize("cut", [0, 1, 30, 10**6])
def test_resume_gives_the_output_of_an_unbroken_run(cli, broken_run, cut):
    os.truncate(broken_run, max(0, broken_run.stat().st_size - cut))
    resumed = cli("predict", "many.tsv", "-o", "out.csv", "--resume")
    unbroken = cli("predict", "many.tsv", "-o", "whole.csv")
    assert Path("out.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert (resumed.status, resumed.err.splitlines()[1:]) == (unbroken.status, unbroken.err.splitlines())
    assert not broken_run.exists()


def test_resume_refuses_other_options_and_other_rows(cli, broken_run):
    assert "other options" in cli("predict", "many.tsv", "-o", "out.csv", "--resume", "--explain").err
    Path("other.tsv").write_text(Path("many.tsv").read_text().replace("The 3 dogs", "The 3 cats"))
    assert "Row 4 has changed" in cli("predict", "other.tsv", "-o", "out.csv", "--resume").err
    assert "after row 20" in cli("predict", "many.tsv", "-o", "out.csv", "--resume").err


def test_two_runs_do_not_share_an_output(cli, pairs):
    with Journal(Path("out.csv"), {}):
        assert "Another run" in cli("predict", pairs, "-o", "out.csv").err


def test_resume_after_a_full_disk_and_a_kill(cli, tmp_path):
    command = [*NATLOG, "predict", many(tmp_path / "many.tsv", 1_200), "-o", "out.jsonl", "--resume"]
    journal = journal_path(tmp_path / "out.jsonl")
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9_000, 9_000))  # noqa: E731
    full = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
    assert (full.returncode, "--resume" in full.stderr, "Traceback" in full.stderr) == (1, True, False)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        while journal.stat().st_size < 20_000:
            assert run.poll() is None
            time.sleep(0.005)
        run.kill()
    assert (run.returncode, Path("out.jsonl").exists()) == (-signal.SIGKILL, False)
    assert "Going on after row" in cli(*command[3:]).err
    assert Path("out.jsonl").read_text() == cli("predict", "many.tsv").out


def test_a_closed_pipe_is_quiet(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        many(tmp_path / "many.tsv", 5_000).open() as source,
        subprocess.Popen([*NATLOG, "predict", "-"], stdin=source, **pipes) as run,
    ):
        assert json.loads(run.stdout.readline())["id"] == "1"
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_a_terminal_gets_a_table_in_any_locale(tmp_path):
    (tmp_path / "pairs.jsonl").write_text(json.dumps(["A café \x1b]0;title\x07 [red]opens.", "A café opens."]))
    ours, theirs = pty.openpty()
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "COLUMNS": "150"}
    shown = b""
    with subprocess.Popen([*NATLOG, "predict", tmp_path / "pairs.jsonl"], stdout=theirs, env=environment):
        os.close(theirs)
        with contextlib.suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
            while more := screen.read(4096):
                shown += more
    assert "Hypothesis" in shown.decode()
    assert "A café \\x1b]0;title\\x07 [red]opens." in shown.decode()


def test_help_imports_nothing_heavy():
    run = subprocess.run([sys.executable, "-X", "importtime", *NATLOG[1:], "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "predict" in run.stdout
    assert not imported & {"spacy", "sklearn", "numpy", "torch"}


def test_a_long_run_of_bad_rows_is_not_held_back(monkeypatch):
    monkeypatch.setattr(prediction, "_MOST_WAITING", 5)
    endless = as_pairs(iter(lambda: ("A dog barks.", ""), None), gold=False)
    assert len(list(islice(prediction.judge(natlog.load().infer_many, iter(endless)), 12))) == 12


WORDS = st.sampled_from(["No", "dog", "that", "barks", "is", "not", "every", "3", "and", "if", "'s", ".", ",", "\n"])
TEXTS = st.lists(WORDS | st.text(max_size=6), max_size=10).map(" ".join)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=5, max_size=10))
def test_any_unicode_gets_a_verdict_or_an_error(rows):
    results = list(prediction.judge(natlog.load().infer_many, iter(as_pairs(rows, gold=False))))
    assert [pair.line for pair, _ in results] == list(range(1, len(rows) + 1))
    for pair, verdict in results:
        assert (verdict is None) == bool(pair.error)
        if verdict:
            assert sum(json.loads(to_json(verdict.to_dict(explain=True)))["probabilities"].values()) == pytest.approx(1)
            assert not CONTROLS.search(str(verdict).replace("\n", ""))
