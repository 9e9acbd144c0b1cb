"""The pairs that can be scored."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from natlog.corpora import Pairs, as_pairs, read_pairs
from natlog.corpora.columns import plain
from natlog.errors import InputError
from natlog.files import StrPath
from natlog.labels import Scheme
from natlog.pairs import Pair

T = TypeVar("T")
Data = StrPath | Iterable[object]


@dataclass(frozen=True)
class Gold:
    """Every row of a data set, and the places of those that are scored."""

    name: str
    scheme: Scheme
    rows: Sequence[Pair]
    places: Sequence[int]
    aliases: Mapping[str, str]  # the data's own spellings of labels
    sampled_from: int | None = None

    @cached_property
    def pairs(self) -> list[Pair]:
        return [self.rows[at] for at in self.places]

    @cached_property
    def truth(self) -> NDArray[np.intp]:
        """Each scored pair's label, as its place in `scheme.labels`."""
        places: dict[str | None, int] = {label: at for at, label in enumerate(self.scheme.labels)}
        return np.array([places.get(pair.label, 1) for pair in self.pairs], dtype=np.intp)  # two-way merges the rest

    @cached_property
    def bad_rows(self) -> list[Pair]:
        """Rows with an error, but for those that only lack a hypothesis and a label, as four of FraCaS do."""
        return [row for row in self.rows if row.error and (row.label or row.hypothesis or not row.premise)]

    @property
    def unlabelled(self) -> int:
        return len(self.rows) - (self.sampled_from or len(self.places)) - len(self.bad_rows)

    @cached_property
    def digest(self) -> str:
        """A hash of the scored texts and labels, which is the same in every file format."""
        digest = hashlib.sha256()
        for pair, label in zip(self.pairs, self.truth.tolist(), strict=True):
            digest.update(json.dumps([pair.premise, pair.hypothesis, self.scheme.labels[label]]).encode())
        return digest.hexdigest()[:12]

    def id_of(self, at: int) -> str:
        """The id of the scored pair `at`: its own, or else its row's number."""
        return self.pairs[at].id or str(self.places[at] + 1)

    @property
    def fingerprint(self) -> str:
        """A hash of the scheme and the labelled hypotheses, by which a corpus is known in any order and layout."""
        texts = sorted(f"{plain(row.hypothesis)} {row.label}" for row in self.rows if row.label)
        return hashlib.sha256(json.dumps([self.scheme, texts]).encode()).hexdigest()[:12]

    def select(self, values: Sequence[T]) -> list[T]:
        """The scored pairs' values, from one value for each row, each labelled row or each scored pair."""
        labelled = [at for at, row in enumerate(self.rows) if row.label]
        for places in (range(len(self.rows)), labelled, self.places):
            if len(values) == len(places):
                by_place = dict(zip(places, values, strict=True))
                return [by_place[at] for at in self.places]
        raise InputError(
            f"There are {len(values):,} predictions for {len(self.rows):,} rows, of which {len(labelled):,} are"
            " labelled; give one for each, in order, or with their ids."
        )

    def prepared(self, *, two_way: bool = False, sample: int | None = None, seed: int = 0) -> "Gold":
        """With neutral and contradiction merged, or cut to a random part. A smaller sample is part of a larger one."""
        if two_way and self.scheme is Scheme.PARAPHRASE:
            raise InputError("--two-way merges neutral and contradiction, and these are paraphrase labels; omit it.")
        if (sample is not None and sample < 1) or not 0 <= seed < 2**32:
            raise InputError(f"A sample needs at least one pair, and a seed from 0 to {2**32 - 1}.")
        gold = replace(self, scheme=Scheme.TWO_WAY) if two_way else self
        if sample is None or sample >= len(self.places):
            return gold
        # The legacy generator is the one whose stream NumPy keeps the same in every version.
        chosen = np.random.RandomState(seed).permutation(self.places)[:sample]
        return replace(gold, places=sorted(chosen.tolist()), sampled_from=self.sampled_from or len(self.places))

    def describe(self) -> str:
        sampled = f", a random sample of {self.sampled_from:,}" if self.sampled_from else ""
        errors = f", {len(self.bad_rows):,} with an error" * bool(self.bad_rows)
        return (
            f"{len(self.places):,} pairs scored {self.scheme}{sampled}"
            f" ({len(self.rows):,} rows, {self.unlabelled:,} unlabelled{errors})."
        )

    def to_dict(self) -> dict[str, object]:
        return {
            "data": self.name,
            "scheme": str(self.scheme),
            "rows": len(self.rows),
            "scored": len(self.places),
            "sampled_from": self.sampled_from,
            "unlabelled": self.unlabelled,
            "errors": [{"id": row.id, "line": row.line, "error": row.error} for row in self.bad_rows],
        }


def load_gold(data: Data | Gold) -> Gold:
    """From a path, a corpus name, the result of `read_pairs`, or anything that `as_pairs` takes."""
    if isinstance(data, Gold):
        return data
    source = (
        data if isinstance(data, Pairs) else read_pairs(data) if isinstance(data, str | os.PathLike) else as_pairs(data)
    )
    rows = list(source)
    places = [at for at, row in enumerate(rows) if row.label and not row.error]
    name = source.name or "pairs"
    if bad := not places and next((row for row in rows if row.error), None):
        raise InputError(f"{name}: No pair can be scored. Line {bad.line}: {bad.error}")
    if source.labelling is None or not places:
        raise InputError(f"{name}: No pair has a gold label; name their column with --label-column.")
    return Gold(name, source.labelling.scheme, rows, places, source.labelling.aliases)
