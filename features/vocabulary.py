"""What the features know of each word: its vector, its rarity and its distributional classes."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TABLE = Path(__file__).parent / "data" / "words.npz"
VECTOR_SCALE = 300  # of unit vectors, stored as bytes
RARITY_SCALE = 20
_COMMON = 2_000
_NEIGHBOURHOOD = 15_000


class Vocabulary:
    """The table that `build_vocabulary` writes. Row 0 stands for every unknown word."""

    def __init__(self) -> None:
        with np.load(TABLE) as table:
            self.words = table["words"].tobytes().decode().split("\n")
            self._vectors: NDArray[np.int8] = table["vectors"]
            self._rarity: NDArray[np.uint8] = table["rarity"]
            self._classes: NDArray[np.uint16] = table["classes"]
        self.rows = dict(zip(self.words, range(len(self.words)), strict=True))

    def rarity(self, row: int) -> float:
        """Inverse document frequency, in nats."""
        return int(self._rarity[row]) / RARITY_SCALE

    def classes(self, row: int) -> list[str]:
        """A broad, a middling and a narrow cluster, each named after its commonest word."""
        return [self.words[exemplar] for exemplar in self._classes[row].tolist()]

    def axis(self, high: Iterable[str], low: Iterable[str]) -> NDArray[np.float64]:
        """The direction from one set of words to another. Common words spread along it with a deviation of 1."""
        ends = [self._vectors[[self.rows[word] for word in sorted(words)]].mean(axis=0) for words in (high, low)]
        direction: NDArray[np.float64] = ends[0] - ends[1]
        return direction / float((self._vectors[:_COMMON] @ direction).std())

    def position(self, row: int, axis: NDArray[np.float64]) -> float:
        return round(float(axis.dot(self._vectors[row])), 3)

    @cached_property
    def _common(self) -> NDArray[np.float32]:
        return self._vectors[:_NEIGHBOURHOOD].astype(np.float32)

    def neighbours(self, row: int, number: int) -> list[tuple[str, float]]:
        """The nearest of the commonest words, with their cosines."""
        cosines = self._common @ self._vectors[row].astype(np.float32) / VECTOR_SCALE**2
        close = np.flatnonzero(cosines > 0.3)
        nearest = close[np.argsort(-cosines[close], kind="stable")][: number + 1].tolist()
        return [(self.words[other], float(cosines[other])) for other in nearest if other != row]

    def cosines(self, rows: list[int], columns: list[int]) -> list[list[float]]:
        """Each pair's similarity. The sums are of small integers, so they are the same on every machine."""
        vectors = self._vectors.take(rows + columns, axis=0).astype(np.float32)
        products = vectors[: len(rows)].dot(vectors[len(rows) :].T)
        cosines: list[list[float]] = (products / VECTOR_SCALE**2).tolist()
        return cosines


@cache
def load_vocabulary() -> Vocabulary:
    """The table, read once."""
    return Vocabulary()
