"""Pairs as a sparse matrix whose columns have names."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from natlog.features.analyser import Analyser, Analysis, Problem, Proved
from natlog.features.batches import map_batches
from natlog.features.case import Features
from natlog.features.families import NATURAL_LOGIC, extract, family


@dataclass(frozen=True)
class Table:
    """A row for each pair and a column for each feature."""

    matrix: csr_matrix
    names: list[str]
    families: tuple[str, ...]
    proofs: list[Proved | None]

    def columns(self, kept: NDArray[np.intp]) -> Table:
        names = [self.names[column] for column in kept.tolist()]
        return Table(self.matrix[:, kept], names, self.families, self.proofs)

    def rows(self, kept: NDArray[np.intp]) -> Table:
        proofs = [self.proofs[row] for row in kept.tolist()]
        return Table(self.matrix[kept], self.names, self.families, proofs)

    def without_words(self, rows: NDArray[np.intp]) -> Table:
        """With no feature that names a word left in these rows."""
        matrix, lexical = self.matrix.copy(), names_words(self.names)
        for row in rows.tolist():
            cells = slice(matrix.indptr[row], matrix.indptr[row + 1])
            matrix.data[cells] *= ~lexical[matrix.indices[cells]]
        matrix.eliminate_zeros()
        return Table(matrix, self.names, self.families, self.proofs)

    def recurring(self, least: int) -> Table:
        """Without the features that fewer than `least` pairs have."""
        return self.columns(np.flatnonzero(np.bincount(self.matrix.indices, minlength=len(self.names)) >= least))


def names_words(names: Sequence[str]) -> NDArray[np.bool_]:
    """Which features name a word, or a cluster of words."""
    return np.array(['"' in name or "<" in name for name in names], np.bool_)


def vectorize(
    analyser: Analyser,
    problems: Iterable[Problem],
    families: Sequence[str],
    *,
    n_jobs: int = 1,
) -> Table:
    """Parses, proves and featurizes."""
    families = tuple(family(name).name for name in families)
    return concatenate(map_batches(partial(_analyse, analyser, families), problems, n_jobs), families)


def _analyse(analyser: Analyser, families: tuple[str, ...], problems: list[Problem]) -> Table:
    return tabulate(analyser.analyse(problems, prove=NATURAL_LOGIC in families), families)


def tabulate(analyses: Iterable[Analysis], families: tuple[str, ...]) -> Table:
    """The table of pairs that are already parsed."""
    return table_of(
        ((extract(each.case(), families) if families else {}, each.proved()) for each in analyses), families
    )


def table_of(rows: Iterable[tuple[Features, Proved | None]], families: tuple[str, ...]) -> Table:
    columns: dict[str, int] = defaultdict(count().__next__)
    indices, values, ends = array("i"), array("f"), [0]
    proofs = []
    for found, proved in rows:
        indices.extend(map(columns.__getitem__, found))
        values.extend([anchor[0] for anchor in found.values()])
        ends.append(len(indices))
        proofs.append(proved)
    matrix = csr_matrix((np.array(values), np.array(indices), ends), shape=(len(proofs), len(columns)))
    return Table(matrix, list(columns), families, proofs)


def concatenate(tables: Iterable[Table], families: tuple[str, ...]) -> Table:
    """The rows of all the tables, with the columns in the order of their first appearance."""
    columns: dict[str, int] = defaultdict(count().__next__)
    indices, values, ends = array("i"), array("f"), array("q", [0])
    proofs: list[Proved | None] = []
    for table in tables:
        places = np.fromiter(map(columns.__getitem__, table.names), np.int32, len(table.names))
        ends.extend((table.matrix.indptr[1:].astype(np.int64) + len(indices)).tolist())
        indices.frombytes(places[table.matrix.indices].tobytes())
        values.frombytes(table.matrix.data.tobytes())
        proofs += table.proofs
    parts = np.frombuffer(values, np.float32), np.frombuffer(indices, np.int32), np.frombuffer(ends, np.int64)
    return Table(csr_matrix(parts, shape=(len(proofs), len(columns))), list(columns), families, proofs)
