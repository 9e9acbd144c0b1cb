"""Files as people save them give the pairs of the clean file, or a message that names the cause."""

import csv
import gzip
import io
import json
import os
import sys
import threading
import tracemalloc
from collections import namedtuple
from xml.sax.saxutils import escape

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from natlog.corpora import as_pairs, read_aligned, read_pairs
from natlog.corpora.records import MAX_ROW
from natlog.errors import InputError
from natlog.pairs import Pair

HEADER = ("id", "premise", "hypothesis", "label")
ROWS = [
    ("007", "A man in a café reads, slowly.", "A man reads.", "entailment"),
    ("008", '"Stop," she said; he didn’t.', 'She said "stop".', "neutral"),
    ("008", "No dog barks.", "null", "contradiction"),
    ("010", "The price is £5.", "n/a", "neutral"),
]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def table(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([header, *rows] if header else rows)
    return text.getvalue()


def bare(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def plain(pairs):
    return [pair.error or (pair.id, pair.premise, pair.hypothesis, pair.label) for pair in pairs]


@pytest.fixture
def read(tmp_path):
    def read(content, name="pairs.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pairs(tmp_path / name, **options)

    return read


JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)
XML = "<corpus>\n{}</corpus>".format(
    "".join(f'<pair id="{i}" entailment="{label}"><t>{escape(p)}</t>\n<h>{h}</h></pair>\n' for i, p, h, label in ROWS)
)
TEXTS = {
    "csv": table(),
    "semicolons": table(delimiter=";"),
    "pipes": table(delimiter="|"),
    "quoted tsv": table(delimiter="\t"),
    "bare tsv": bare([HEADER, *ROWS]),
    "all quoted": table(delimiter="\t", quoting=csv.QUOTE_ALL),
    "header case": table(header=(" Pair ID", "SENTENCE 1 ", "Sentence_2", "Gold Label")),
    "title": "My pairs, second try\n\n,,,\n" + table(),
    "blank rows": table().replace("\n", "\n\n,,,\n"),
    "no header": table(header=None),
    "no header, tsv": bare(ROWS),
    "repeated header": table(ROWS[:2]) + table(ROWS[2:]),
    "sorted header": table(ROWS[:2], None) + table(ROWS[2:]),
    "trailing separators": table().replace("\n", ",,\n"),
    "no final newline": table().rstrip(),
    "code block": f"```csv\n{table()}```\n",
    "jsonl": JSONL,
    "jsonl with comments": f"# mine\n\n{JSONL}// end\n",
    "json": json.dumps(OBJECTS),
    "indented json": json.dumps(OBJECTS, indent=2, ensure_ascii=False),
    "wrapped json": json.dumps({"version": 1, "data": OBJECTS}),
    "json by column": pd.DataFrame(OBJECTS).to_json(),
    "objects from jq": "\n".join(json.dumps(row, indent=2) for row in OBJECTS),
    "xml": XML,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("form", TEXTS)
def test_every_form_gives_the_clean_result(read, form, encoding):
    for newline in ("\n", "\r\n"):
        assert plain(read(TEXTS[form].replace("\n", newline).encode(encoding))) == ROWS


BINARIES = {
    "gzip": lambda: gzip.compress(JSONL.encode()),
    "xlsx": lambda: workbook(notes=[["Read me"]], pairs=[["A title"], [], HEADER, *ROWS]),
    "gzipped xlsx": lambda: gzip.compress(workbook(pairs=[HEADER, *ROWS])),
    "parquet": lambda: pd.DataFrame(OBJECTS).to_parquet(),
    "csv": lambda: table().encode(),
}


@pytest.mark.parametrize("form", BINARIES)
def test_file_standard_input_and_named_pipe(read, form, monkeypatch, tmp_path):
    data = BINARIES[form]()
    assert plain(read(data)) == ROWS
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert plain(read_pairs("-")) == ROWS
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[data], daemon=True).start()
    assert [row[:3] for row in plain(read_pairs(tmp_path / "pipe", gold=False))] == [row[:3] for row in ROWS]


def test_the_first_accent_may_come_late(read):
    rows = [("1", "A dog runs.", "A dog moves.", "neutral")] * 5_000 + ROWS
    for encoding in ("utf-8", "cp1252"):
        assert plain(read(table(rows).encode(encoding)))[-4:] == ROWS


def test_valid_utf8_is_never_taken_for_windows_1252(read):
    text = "A man in a café reads. 朵疙董耻 ½ ©®™"
    assert next(iter(read(XML.replace(ROWS[0][1], text)))).premise == text


def test_encoding_option_overrules(read):
    data = "premise,hypothesis\nHe met Dvořák today.,He met a man.\n".encode("cp1250")
    assert next(iter(read(data, encoding="cp1250"))).premise == "He met Dvořák today."
    assert "--encoding" in next(iter(read(data, encoding="utf-8"))).error
    with pytest.raises(InputError, match="Unknown encoding"):
        read(data, encoding="rot13")


@pytest.mark.parametrize("closing", ["", '"'])
@pytest.mark.parametrize("column", [1, 2])
def test_stray_quotes_in_a_tsv_merge_no_rows(read, closing, column):
    rows = [[str(n), f"Dog {n} runs.", "A dog moves.", "neutral"] for n in range(4)]
    rows[0][column] = '"' + rows[0][column]
    rows[2][column] += closing
    assert plain(read(bare([HEADER, *rows]))) == [tuple(row) for row in rows]


def test_stray_quotes_in_a_csv_merge_no_rows(read):
    pairs = read('id,premise,hypothesis\n1,"A dog runs.,It moves.\n2,A cat sits.,It rests.\n3,A nail of 5",A nail.\n')
    assert [(pair.id, bool(pair.error)) for pair in pairs] == [("1", True), ("2", False), ("3", False)]


def test_quotes_across_two_cells_of_a_tsv_are_text(read):
    rows = [("1", '"He left.', 'He went."', "neutral")]
    assert plain(read(bare([HEADER, *rows]))) == rows


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("header", [HEADER, None])
def test_quoted_newlines(read, delimiter, header):
    rows = [("1", "A dog runs.\n\nIt is wet, and cold.", "A dog\nmoves.", "neutral"), *ROWS]
    pairs = list(read(table(rows, header, delimiter=delimiter)))
    assert plain(pairs) == rows
    assert pairs[1].line == 5 + bool(header)


def test_bad_rows_keep_their_place(read):
    lines = ['1,"A dog runs.,It moves.,neutral', "2,A dog, wet, runs.,It moves.,neutral", "3,,It moves.,neutral"]
    lines += ["A dog runs.,It moves.,neutral", "5,A dog runs.,It moves.,nuetral", '6,"A dog, wet.",It is.,entailment']
    pairs = list(read("\n".join([",".join(HEADER), *lines])))
    causes = ["not closed", "6 cells", "premise is empty", "3 of the table's 4", "'nuetral'"]
    assert [cause in pair.error for cause, pair in zip(causes, pairs, strict=False)] == [True] * 5
    assert [pair.line for pair in pairs] == [2, 3, 4, 5, 6, 7]
    assert pairs[5].premise == "A dog, wet."


def test_bad_json_rows_keep_their_place(read):
    bad = ['{"premise": "A', "42", '{"premise": "A dog."}', "[" * 10**5, '{"premise": {"a": 1}, "hypothesis": "No."}']
    pairs = list(read("\n".join([*bad, json.dumps("x" * MAX_ROW), JSONL]), "pairs.jsonl"))
    causes = ["not valid JSON", "neither a pair", "hypothesis is missing", "nested", "type dict", "2,000,000"]
    assert [cause in pair.error for cause, pair in zip(causes, pairs, strict=False)] == [True] * 6
    assert plain(pairs[6:]) == ROWS


def test_a_bad_element_of_a_json_array_spoils_no_other(read):
    good = json.dumps(OBJECTS[0])
    pairs = list(read(f'[\n{good},\n{{"premise": oops}},\nnull,\n{good}\n]'))
    assert [(pair.line, bool(pair.error)) for pair in pairs] == [(2, False), (3, True), (4, True), (5, False)]


def test_lists_are_pairs_and_premises(read):
    assert plain(read('["A dog runs.", "It moves."]\n[["A is.", "B is."], "C is."]\n', "pairs.jsonl")) == [
        (None, "A dog runs.", "It moves.", None),
        (None, ("A is.", "B is."), "C is.", None),
    ]
    assert plain(read('[["A is.", "B is."], "C is."]\n', "pairs.jsonl")) == [(None, ("A is.", "B is."), "C is.", None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("left,right\nA dog runs.,It moves.\n", "--premise-column"),
        ("first long text,second long text,verdict\nA dog runs.,It moves.,neutral\n", "--premise-column"),
        ('{"a": "A dog runs.", "b": "It moves."}\n', "'a', 'b'"),
        ("A dog runs.\tA cat sits.\tA cow eats.\n", "--premise-column"),
        ("A dog runs.\tneutral\nA cat sits.\tentailment\n", "--premise-column"),
        ("A dog runs.\nA cat sits.\n", "--premise-column"),
        ("premise,Premise,hypothesis\na,b,c\n", "rename one"),
        ("premise,premise,hypothesis\na,b,c\n", "rename one"),
        (json.dumps(OBJECTS)[:-1], "cut short"),
        (json.dumps(OBJECTS) * 2, "More rows follow"),
        (gzip.compress(JSONL.encode())[:-20], "damaged or cut short"),
        (XML[:-20], "XML is broken on line"),
        ("," * 20_000, "16,384 columns"),
        ("x" * (MAX_ROW + 1), "2,000,000 characters"),
        ("[[" + '"a" ' * 100, "never closed"),
        (b"PK\x03\x04 not really", "no xlsx workbook"),
        (b"PAR1\x15 not really", "Parquet file is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx"),
        (bytes(range(256)), "--encoding"),
        (workbook(train=[HEADER, *ROWS], test=[HEADER, *ROWS]), "--sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_what_is_ambiguous_or_broken_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause) as raised:
        list(read(content))
    assert "pairs.txt: " in str(raised.value)
    assert "\n" not in str(raised.value)


def test_columns_by_name_or_number(read):
    text = table(header=("key", "left", "right", "mine"))
    assert plain(read(text, premise_column="Left", hypothesis_column=3, label_column="mine", id_column="key")) == ROWS
    assert plain(read(table(header=None), premise_column=2, hypothesis_column=3)) == ROWS
    assert plain(read("turtle\tanimal\n", header=False)) == [(None, "turtle", "animal", None)]
    with pytest.raises(InputError, match="no column 'gold'; give --label-column one of 'id'"):
        list(read(table(), label_column="gold"))


def test_workbook_cells_are_text(read):
    data = workbook(a=[HEADER, *ROWS], b=[HEADER, (1, "The year was", 1999, True), (2.0, "It rains.", "It is wet.")])
    assert plain(read(data, sheet="B")) == [
        ("1", "The year was", "1999", "entailment"),
        ("2", "It rains.", "It is wet.", None),
    ]


def test_xml_loads_nothing_from_outside(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    (tmp_path / "pairs.dtd").write_text('<!ENTITY defined "private">')
    declarations = f'<!ENTITY file SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY dog "A dog">'
    rows = "".join(f"<pair><t>&{name}; runs.</t><h>It moves.</h></pair>" for name in ("file", "defined", "dog"))
    pairs = list(read(f'<!DOCTYPE c SYSTEM "{tmp_path / "pairs.dtd"}" [{declarations}]><c>{rows}</c>'))
    assert [bool(pair.error) for pair in pairs] == [True, True, False]
    assert "private" not in repr(pairs)
    assert pairs[2].premise == "A dog runs."


@pytest.mark.parametrize(
    "content",
    ['<!DOCTYPE c [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><c>&b;</c>', "<c>" * 100, "<c a='" + "x" * 3 * 10**6],
    ids=["entities", "depth", "tag"],
)
def test_xml_limits(read, content):
    with pytest.raises(InputError, match="limit"):
        list(read(content))


def test_fracas_layout(read):
    [pair] = read(
        '<problems><comment class="section"> 1 QUANTIFIERS </comment><problem id="001" fracas_answer="no">'
        '<p idx="1">\n  All cats\n  purr.\n</p><p idx="2">Tom is a cat.</p>'
        "<h>Tom does not purr.</h></problem></problems>"
    )
    assert pair.premise == ("All cats purr.", "Tom is a cat.")
    assert (pair.label, pair.columns["section"]) == ("contradiction", "1 QUANTIFIERS")


def test_aligned_files(tmp_path):
    first, second = tmp_path / "p.txt", tmp_path / "h.txt"
    first.write_text('"A dog, wet.\n\nA cat\u2028sits.\nA cow.\n\n', encoding="utf-16")
    second.write_bytes(b"A dog.\r\n\r\n\r\nA caf\xe9.")
    assert plain(read_aligned(first, second)) == [
        ("1", '"A dog, wet.', "A dog.", None),
        "The hypothesis is empty; give a sentence.",
        ("4", "A cow.", "A café.", None),
    ]
    second.write_text("A dog.\n")
    with pytest.raises(InputError, match="have 4 and 1 lines; --premises"):
        next(iter(read_aligned(first, second)))


@pytest.mark.parametrize("form", ["csv", "jsonl", "json", "xml"])
def test_memory_does_not_grow_with_the_file(read, form):
    def peak(count):
        rows = [(str(n), f"Dog{n} runs {'far ' * 1_000}", "It moves.", "neutral") for n in range(count)]
        objects = [dict(zip(HEADER, row, strict=True)) for row in rows]
        text = {
            "csv": lambda: table(rows),
            "jsonl": lambda: "\n".join(map(json.dumps, objects)),
            "json": lambda: json.dumps(objects),
            "xml": lambda: "<c>" + "".join(f"<pair><t>{row[1]}</t><h>No.</h></pair>" for row in rows) + "</c>",
        }[form]()
        pairs = read(text, gold=False)
        tracemalloc.start()
        assert sum(1 for _ in pairs._source.records()) == count
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(7_500) < 1.2 * peak(2_500)


Named = namedtuple("Named", HEADER)


@pytest.mark.parametrize(
    "rows",
    [
        lambda: OBJECTS,
        lambda: iter(OBJECTS),
        lambda: [Named(*row) for row in ROWS],
        lambda: pd.DataFrame(OBJECTS),
        lambda: pd.DataFrame(OBJECTS).itertuples(),
        lambda: (row for _, row in pd.DataFrame(OBJECTS).iterrows()),
        lambda: pd.DataFrame(OBJECTS).to_dict("list"),
        lambda: [Pair(p, h, label, i) for i, p, h, label in ROWS],
    ],
)
def test_library_rows(rows):
    assert plain(as_pairs(rows())) == ROWS


def test_library_tuples_are_lazy_without_gold():
    endless = iter(lambda: ("A dog runs.", "It moves.", 2), None)
    assert next(iter(as_pairs(endless, gold=False))).hypothesis == "It moves."


def test_missing_values_of_pandas_are_empty_not_nan():
    frame = pd.DataFrame({"premise": ["A dog.", None], "hypothesis": ["It is."] * 2, "label": [None, "neutral"]})
    assert plain(as_pairs(frame)) == [(None, "A dog.", "It is.", None), "The premise is empty; give a sentence."]


@pytest.mark.parametrize("rows", ["pairs.csv", ("A dog runs.", "It moves."), 3])
def test_what_is_no_list_of_pairs(rows):
    with pytest.raises(InputError, match="pair"):
        list(as_pairs(rows))


def test_hugging_face_label_names(read):
    names = ["contradiction", "entailment", "neutral"]
    rows = [{"premise": "A dog.", "hypothesis": "It is.", "label": label} for label in (0, 1, -1)]

    class Dataset(list):
        features = {"label": namedtuple("ClassLabel", "names")(names)}  # noqa: RUF012

    stored, data = {"huggingface": json.dumps({"info": {"features": {"label": {"names": names}}}})}, io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(rows).replace_schema_metadata(stored), data)
    for pairs in (as_pairs(Dataset(rows)), read(data.getvalue())):
        assert [pair.label for pair in pairs] == ["contradiction", "entailment", None]
