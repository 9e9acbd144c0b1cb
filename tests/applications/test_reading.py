import gzip

import pytest

import natlog
from natlog.applications import reading
from natlog.applications.entries import read_entries
from natlog.applications.reading import read_document
from natlog.errors import InputError

TEXT = "The café opens at nine.\nIt’s closed on Sundays.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "a.txt").write_text(TEXT, encoding=encoding, newline=newline)
    assert read_document(tmp_path / "a.txt").text == TEXT


def test_gzip(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    assert read_document(tmp_path / "a.txt.gz").text == TEXT


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04", "Office"),
        (b"<!DOCTYPE html><p>Hi", "web page"),
        (b"One\ntwo\0 three", "Line 2 has a NUL"),
    ],
)
def test_what_is_not_text_is_named(tmp_path, content, cause):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"a.txt: .*{cause}"):
        read_document(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("source", "claims", "cause"),
    [
        ("lease.md", ["It rains."], "pathlib.Path"),
        ("It rains.", "claims.txt", "pathlib.Path"),
        (" \n", ["It rains."], "has no text"),
        ([], ["It rains."], "has no text"),
        (None, ["It rains."], "source is missing"),
        (b"It rains.", ["It rains."], "of type bytes"),
        ("It rains.", "# Summary", "has no claims"),
        ("It rains.", ["It rains.", " "], "claim at index 1 is empty"),
        ("It rains.", ["It rains.", 3], "claim at index 1 is of type int"),
        ("Der Hund ist nicht mit dem Mann auf der Wiese.", ["It rains."], "not English"),
        ("It rains.", ["It rains."] * 5_001, "limit is 5,000"),
    ],
)
def test_bad_input_names_its_cause(source, claims, cause):
    with pytest.raises(InputError, match=cause):
        natlog.check(source, claims)


def test_a_source_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CHARACTERS", 40)
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    for source in (TEXT, tmp_path / "a.txt"):
        with pytest.raises(InputError, match="limit"):
            natlog.check(source, ["It opens."])


def test_entries_are_lines_or_paragraphs(tmp_path):
    (tmp_path / "a.txt").write_text("- One dog\nbarks.\n\n2. -5 is cold.\n")
    assert read_entries(tmp_path / "a.txt") == [(1, "One dog"), (2, "barks."), (4, "-5 is cold.")]
    assert read_entries(tmp_path / "a.txt", paragraphs=True) == [(1, "One dog\nbarks."), (4, "-5 is cold.")]


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.csv", 'id,Review\n1,"Good, cheap."\n2,It broke.\n', None),
        ("a.csv", "id;body\n1;Good, cheap.\n2;It broke.\n", "body"),
        ("a.csv", '"Good, cheap."\nIt broke.\n', None),
        ("a.csv", 'id,body\n1,"Good, cheap."\n2,It broke.\n', "2"),
        ("a.csv", '1,"Good, cheap."\n2,It broke.\n', "2"),
        ("a.jsonl", '{"text": "Good, cheap."}\n{"text": "It broke."}\n', None),
        ("a.json", '["Good, cheap.", "It broke."]', None),
    ],
)
def test_entries_from_a_table(tmp_path, name, content, column):
    (tmp_path / name).write_text(content)
    assert [entry.text for entry in read_entries(tmp_path / name, column=column)] == ["Good, cheap.", "It broke."]


def test_an_unknown_column_is_not_guessed(tmp_path):
    (tmp_path / "a.csv").write_text("title,body\nGood,It works well.\n")
    with pytest.raises(InputError, match="--column"):
        read_entries(tmp_path / "a.csv")
