"""One system's answers for a list of pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from natlog.corpora.spellings import Labelling, LabelOption, find_labelling, parse_labels, spelling
from natlog.errors import InputError
from natlog.labels import Scheme


@dataclass(frozen=True)
class Predictions:
    """`choices` and the columns of `probabilities` follow `scheme.labels`."""

    scheme: Scheme
    choices: NDArray[np.intp]
    probabilities: NDArray[np.float64] | None = None
    cpu_seconds: float | None = None  # without loading the model
    truncated: int | None = None

    @classmethod
    def from_scores(cls, scores: NDArray[np.float64], names: Sequence[str]) -> "Predictions":
        """From one row of logits or probabilities for each pair, whose columns are called `names`."""
        labelling = labelling_of(names)
        columns = [labelling.name(name) for name in names]
        if sorted(map(str, columns)) != sorted(labelling.scheme.labels):
            raise InputError(f"The labels {', '.join(names)} do not make up a scheme; correct --label-order.")
        if scores.ndim != 2 or scores.shape[1] != len(names) or not np.isfinite(scores).all():
            raise InputError(f"Each row needs {len(names)} finite scores, for {', '.join(names)}; check --label-order.")
        if (scores < 0).any() or not np.allclose(scores.sum(axis=1), 1, atol=0.02):
            scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        scores = (scores / scores.sum(axis=1, keepdims=True))[
            :, [columns.index(name) for name in labelling.scheme.labels]
        ]
        return cls(labelling.scheme, scores.argmax(axis=1), scores)

    @property
    def labels(self) -> list[str]:
        return [self.scheme.labels[choice] for choice in self.choices]

    def in_scheme(self, scheme: Scheme) -> "Predictions":
        """Three-way answers become two-way by merging neutral and contradiction."""
        if scheme is self.scheme:
            return self
        if (self.scheme, scheme) != (Scheme.THREE_WAY, Scheme.TWO_WAY):
            raise InputError(
                f"The predictions are {self.scheme} and the gold labels {scheme}; use a model trained on such labels."
            )
        merged = None
        if self.probabilities is not None:
            merged = np.column_stack([self.probabilities[:, 0], self.probabilities[:, 1:].sum(axis=1)])
        return replace(self, scheme=scheme, choices=np.minimum(self.choices, 1), probabilities=merged)


def labelling_of(names: Sequence[str]) -> Labelling:
    """The labelling that a model's own label names imply."""
    return find_labelling({spelling(name) for name in names}) or Labelling(Scheme.THREE_WAY)


def label_order(option: LabelOption) -> list[str]:
    """The names that `--label-order` gives to 0, 1, 2."""
    _, aliases = parse_labels(option, "--label-order")
    keys = [str(at) for at in range(len(aliases))]
    if len(aliases) < 2 or set(aliases) != set(keys):
        raise InputError("--label-order needs the names of 0, 1, ..., as in contradiction,neutral,entailment.")
    return [aliases[key] for key in keys]


def stack_scores(rows: Sequence[Mapping[str, float]]) -> Predictions:
    """From each pair's scores by label name."""
    names = list(rows[0])
    try:
        scores = np.array([[row[name] for name in names] for row in rows], dtype=np.float64)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"Each row needs a number for each of {', '.join(map(str, names))}.") from error
    return Predictions.from_scores(scores, [str(name) for name in names])
