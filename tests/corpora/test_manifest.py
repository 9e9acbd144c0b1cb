"""Every public corpus reads as its manifest says, checked against a naive reader that is told the format."""

import csv
import gzip
import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from natlog.corpora import read_pairs

DATA = Path(os.environ.get("NATLOG_DATA", "absent"))
MANIFEST = DATA / "manifest.tsv"
FILES = list(csv.DictReader(MANIFEST.read_text().splitlines(), delimiter="\t")) if MANIFEST.exists() else []


def expected_texts(entry):
    path, names = DATA / entry["path"], (entry["premise"], entry["hypothesis"])
    if entry["format"] == "xml":
        rows = [row for row in ElementTree.parse(path).getroot() if row.tag != "comment"]
        return [[" ".join(part.text or "" for part in row.findall(name)) for name in names] for row in rows]
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
        if entry["format"] == "jsonl":
            rows = map(json.loads, file)
        else:
            quoting = csv.QUOTE_NONE if entry["format"] == "bare tsv" else csv.QUOTE_MINIMAL
            rows = csv.DictReader(file, delimiter="," if entry["format"] == "csv" else "\t", quoting=quoting)
        return [[row[name] for name in names] for row in rows]


@pytest.mark.corpora
@pytest.mark.parametrize("entry", FILES, ids=lambda entry: entry["path"])
def test_file_reads_as_the_manifest_says(entry):
    source = read_pairs(DATA / entry["path"])
    pairs = list(source)
    assert (source.scheme or "none") == entry["scheme"]
    assert len(pairs) == int(entry["rows"])
    assert sum(pair.label is not None for pair in pairs) == int(entry["labelled"])
    for pair, (premise, hypothesis) in zip(pairs, expected_texts(entry), strict=True):
        joined = pair.premise if isinstance(pair.premise, str) else " ".join(pair.premise)
        assert (joined.split(), pair.hypothesis.split()) == (premise.split(), hypothesis.split())
    errors = [pair.error for pair in pairs if pair.error and pair.hypothesis]
    if "_zh_" in entry["path"]:
        assert len(errors) == len(pairs)
        assert all("not English" in error for error in errors)
    else:  # the MultiNLI subset has one row of 105,868 characters and two French premises
        assert len(errors) == (3 if entry["path"] == "mnli/train_subset.jsonl.gz" else 0)
