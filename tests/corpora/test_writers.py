import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from natlog.corpora import read_pairs, writers
from natlog.corpora.writers import Format, to_json, write_file
from natlog.errors import InputError
from natlog.texts import CONTROLS

AWKWARD = st.sampled_from([*"\"',;|\t\n=+-@#{[<\\ ", "null", "_x0041_", "\x1b[2J", "\ufeff", "\x00"])
TEXT = st.lists(AWKWARD | st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=5), max_size=8).map(
    lambda parts: "".join(parts).strip()
)


def write(rows, path):
    write_file(lambda: rows, path, Format.of(path))
    return path


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv", "a.tsv", "a.xlsx", "a.csv.gz"])
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(texts=st.lists(st.tuples(TEXT, TEXT, TEXT), min_size=1, max_size=4))
def test_what_is_written_reads_back(tmp_path_factory, name, texts):
    rows = [{"id": i, "label": "neutral", "decided_by": "none", "premise": p, "hypothesis": h} for i, p, h in texts]
    pairs = read_pairs(write(rows, tmp_path_factory.getbasetemp() / name))
    assert [(pair.id or "", pair.premise, pair.hypothesis) for pair in pairs] == texts


FORMULAS = ["=1+1", "+1 for that", "-2 degrees", "@home", " =A1", "#N/A"]


def test_formulas_stay_text_in_csv(tmp_path):
    path = write([{"=name": text, "number": -1} for text in FORMULAS[:-1]], tmp_path / "a.csv")
    assert list(csv.reader(io.StringIO(path.read_text()))) == [
        ["'=name", "number"],
        *([f"'{text}", "-1"] for text in FORMULAS[:-1]),
    ]


def test_formulas_stay_text_in_a_workbook(tmp_path):
    sheet = openpyxl.load_workbook(write([{"text": text} for text in FORMULAS], tmp_path / "a.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [(text, "s") for text in FORMULAS]


def test_a_workbook_loses_nothing_at_its_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(writers, "_SHEET_ROWS", 3)
    long = "A dog runs. " * 8_000
    book = openpyxl.load_workbook(write([{"text": long}, {"text": "b"}, {"text": "c"}], tmp_path / "a.xlsx"))
    first, second = (list(sheet.values) for sheet in book)
    assert "".join(first[1]) == long
    assert (first[2][0], second[0], second[1][0]) == ("b", first[0], "c")


def test_columns_of_all_rows_are_kept(tmp_path):
    rows = [{"id": 1, "probabilities": None, "error": "bad"}, {"id": 2, "probabilities": {"neutral": 1.0}, "x": [1]}]
    assert write(rows, tmp_path / "a.csv").read_text().splitlines() == ["id,p_neutral,x,error", "1,,,bad", "2,1.0,[1],"]


@settings(derandomize=True, database=None)
@given(st.text(st.characters(max_codepoint=0x2100)))
def test_json_holds_no_raw_control(text):
    assert json.loads(to_json(text)) == text
    assert not CONTROLS.search(to_json(text))


def test_unknown_extension():
    with pytest.raises(InputError, match=r"\.xlsx"):
        Format.of("out.docx")
