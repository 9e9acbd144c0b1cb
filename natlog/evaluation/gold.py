"""The pairs that can be scored."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from natlog.corpora import Pairs, as_pairs, read_pairs
from natlog.errors import InputError
from natlog.files import StrPath
from natlog.labels import Scheme
from natlog.pairs import Pair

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

    def sample(self, size: int | None, seed: int = 0) -> "Gold":
        """A random part, in the original order. With one seed, a smaller sample is part of a larger one."""
        if size is not None and size < 1:
            raise InputError("A sample needs at least one pair.")
        if size is None or size >= len(self.places):
            return self
        # The legacy generator is the one whose stream NumPy keeps the same in every version.
        chosen = np.random.RandomState(seed).permutation(self.places)[:size]
        return replace(self, places=sorted(chosen.tolist()), sampled_from=self.sampled_from or len(self.places))

    def two_way(self) -> "Gold":
        if self.scheme is Scheme.PARAPHRASE:
            raise InputError("--two-way merges neutral and contradiction, and these are paraphrase labels; omit it.")
        return replace(self, scheme=Scheme.TWO_WAY)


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
