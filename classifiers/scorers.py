"""From a pair's features to a score for each label, and back to the reasons for those scores.

Scores are calibrated logits. Scoring needs NumPy alone.
"""

from __future__ import annotations

import lzma
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from natlog.features.case import Features

Floats = NDArray[np.floating[Any]]
Arrays = Mapping[str, NDArray[Any]]


class Reason(NamedTuple):
    """One term of the scores: a feature, the bias, or a kernel's support pair."""

    text: str
    terms: Floats  # what it adds to each label's score
    feature: str | None = None


def softmax(scores: Floats) -> Floats:
    exponentials = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = exponentials / exponentials.sum(axis=-1, keepdims=True)
    return probabilities


def hash_names(names: Collection[str]) -> NDArray[np.uint64]:
    """64-bit MurmurHash, as in spaCy's string store."""
    from spacy.strings import hash_string  # type: ignore[attr-defined]

    return np.fromiter(map(hash_string, names), np.uint64, len(names))


@dataclass(frozen=True, eq=False)
class FeatureIndex:
    """Finds a feature's row by the hash of its name, so that loading a model need not unpack the names."""

    keys: NDArray[np.uint64]  # ascending
    packed_names: NDArray[np.uint8]

    @staticmethod
    def of(names: Sequence[str]) -> tuple[FeatureIndex, NDArray[np.intp]]:
        """The index, and for each of its rows the place in `names`."""
        keys, order = np.unique(hash_names(names), return_index=True)
        packed = lzma.compress("\0".join(sorted(names[at] for at in order.tolist())).encode(), preset=2)
        return FeatureIndex(keys, np.frombuffer(packed, np.uint8)), order

    @cached_property
    def names(self) -> list[str]:
        """By row."""
        names = lzma.decompress(self.packed_names.tobytes()).decode().split("\0") if len(self.keys) else []
        return [names[at] for at in hash_names(names).argsort().tolist()]

    @cached_property
    def _buckets(self) -> tuple[np.uint64, NDArray[np.int32], NDArray[np.int32]]:
        """The first row for each value of a hash's top bits. A binary search would miss the cache at every step."""
        bits = len(self.keys).bit_length()
        sizes = np.bincount((self.keys >> np.uint64(64 - bits)).astype(np.intp), minlength=2**bits)
        return np.uint64(64 - bits), (sizes.cumsum() - sizes).astype(np.int32), np.arange(sizes.max(), dtype=np.int32)

    def find(self, names: Collection[str]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The rows of the known names, and which of the names are known."""
        if not len(self.keys):
            return np.zeros(0, np.intp), np.zeros(len(names), np.bool_)
        keys = hash_names(names)
        shift, starts, offsets = self._buckets
        first = starts.take((keys >> shift).astype(np.intp))
        rows = first + (self.keys.take(first[:, None] + offsets, mode="clip") < keys[:, None]).sum(axis=1)
        known = self.keys.take(rows, mode="clip") == keys
        return rows[known], known

    def vector(self, features: Features) -> tuple[NDArray[np.intp], Floats, NDArray[np.bool_]]:
        """As `find`, with the values of the known features."""
        rows, known = self.find(features)
        return rows, np.array([anchor[0] for anchor in features.values()], np.float64)[known], known


@dataclass(frozen=True, eq=False)
class Linear:
    """A weight for each feature and label."""

    index: FeatureIndex
    weights: Floats
    bias: Floats

    def scores(self, features: Features) -> Floats:
        rows, values, _ = self.index.vector(features)
        scores: Floats = values.dot(self.weights.take(rows, axis=0).astype(np.float64)) + self.bias
        return scores

    def reasons(self, features: Features) -> list[Reason]:
        """Their terms add up to the scores."""
        rows, values, known = self.index.vector(features)
        names = [name for name, is_known in zip(features, known, strict=True) if is_known]
        terms = self.weights[rows] * values[:, None]
        return [*map(Reason, names, terms, names), Reason("bias", self.bias)]

    def arrays(self) -> Arrays:
        return {"weights": self.weights, "bias": self.bias}

    @staticmethod
    def read(index: FeatureIndex, arrays: Arrays, labels: int) -> Linear:
        _require(arrays["weights"].shape == (len(index.keys), labels) and arrays["bias"].shape == (labels,))
        return Linear(index, arrays["weights"], arrays["bias"])


@dataclass(frozen=True, eq=False)
class Kernel:
    """A weighted sum of Gaussian similarities to support pairs, whose features are stored column by column."""

    index: FeatureIndex
    scales: Floats  # of each feature; they include the kernel's width
    ends: NDArray[np.int64]  # of each feature's run in `supports` and `values`
    supports: NDArray[np.int32]
    values: Floats
    weights: Floats  # of each support pair, for each label
    bias: Floats
    packed_texts: NDArray[np.uint8]  # the support pairs in words

    @cached_property
    def _squares(self) -> Floats:
        return np.bincount(self.supports, self.values.astype(np.float64) ** 2, len(self.weights)).astype(np.float64)

    def _similarities(self, features: Features) -> Floats:
        rows, values, _ = self.index.vector(features)
        values = values * self.scales[rows]
        starts, sizes = self.ends[rows], self.ends[rows + 1] - self.ends[rows]
        cells = np.repeat(starts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        products = np.bincount(self.supports[cells], self.values[cells] * np.repeat(values, sizes), len(self.weights))
        similarities: Floats = np.exp(2 * products - self._squares - values.dot(values))
        return similarities

    def scores(self, features: Features) -> Floats:
        scores: Floats = self._similarities(features).dot(self.weights) + self.bias
        return scores

    def reasons(self, features: Features) -> list[Reason]:
        """The support pairs, nearest first."""
        similarities = self._similarities(features)
        texts = self.texts
        return [
            Reason(f"similarity {similarities[at]:.2f} to {texts[at]}", similarities[at] * self.weights[at])
            for at in np.argsort(-similarities, kind="stable").tolist()
        ] + [Reason("bias", self.bias)]

    @cached_property
    def texts(self) -> list[str]:
        return self.packed_texts.tobytes().decode().split("\0")

    def arrays(self) -> Arrays:
        return {name: getattr(self, name) for name in _KERNEL_ARRAYS}

    @staticmethod
    def read(index: FeatureIndex, arrays: Arrays, labels: int) -> Kernel:
        kernel = Kernel(index, *(arrays[name] for name in _KERNEL_ARRAYS))
        _require(kernel.weights.shape == (len(kernel.texts), labels) and kernel.bias.shape == (labels,))
        _require(len(kernel.scales) == len(kernel.ends) - 1 == len(index.keys))
        _require(len(kernel.supports) == len(kernel.values) == kernel.ends[-1] and (np.diff(kernel.ends) >= 0).all())
        _require(((kernel.supports >= 0) & (kernel.supports < len(kernel.weights))).all())
        return kernel


_KERNEL_ARRAYS = ("scales", "ends", "supports", "values", "weights", "bias", "packed_texts")


def _require(condition: bool | np.bool_) -> None:
    if not condition:
        raise ValueError("its arrays do not fit together")
