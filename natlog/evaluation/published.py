"""Other systems' published accuracies on well-known test sets."""

import csv
from pathlib import Path
from typing import NamedTuple

from natlog.evaluation.gold import Gold

_TABLE = Path(__file__).parent / "data" / "published.csv"
# A corpus is known by `Gold.fingerprint`, so under any file name and in any order.
_CORPORA = {
    "60105d6fbb09": "snli_test",
    "cd68e4ee01e6": "mnli_matched",
    "b1fb6c7eb42a": "mnli_mismatched",
    "5a216c3accd6": "sick_test",
}
NOTE = "As published, not run here. Each system was trained on the full corpus; natlog's bundled models were not."
_MNLI_NOTE = " For MultiNLI, papers mostly report the hidden test set of the same genres as this file."


class Published(NamedTuple):
    system: str
    family: str
    source: str
    accuracy: float


class PublishedResults(NamedTuple):
    corpus: str
    note: str
    systems: list[Published]


def published(gold: Gold) -> PublishedResults | None:
    corpus = _CORPORA.get(gold.fingerprint)
    if corpus is None:
        return None
    rows = (row for row in csv.DictReader(_TABLE.read_text(encoding="utf-8").splitlines()) if row[corpus])
    found = [Published(row["system"], row["family"], row["source"], round(float(row[corpus]) / 100, 4)) for row in rows]
    note = NOTE + _MNLI_NOTE * corpus.startswith("mnli") + " They are for all its pairs." * bool(gold.sampled_from)
    return PublishedResults(corpus, note, sorted(found, key=lambda each: each.accuracy))
