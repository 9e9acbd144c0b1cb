"""One system's answers for a list of pairs."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from natlog.corpora.records import cell_text
from natlog.corpora.spellings import Labelling, LabelOption, find_labelling, is_label, parse_labels, spelling
from natlog.errors import InputError
from natlog.evaluation.gold import Gold
from natlog.labels import Scheme
from natlog.texts import excerpt

_AS_TYPED = str.maketrans(",−", ".-")  # a decimal comma and a minus sign
_ORDER_NEEDED = (
    "The predictions are integers or lists of scores, and models order their labels differently; say how, as in"
    " --label-order contradiction,neutral,entailment."
)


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
        check_schemes(self.scheme, scheme)
        if scheme is self.scheme:
            return self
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


def check_schemes(own: Scheme, gold: Scheme, what: str = "The predictions") -> None:
    if own is not gold and (own, gold) != (Scheme.THREE_WAY, Scheme.TWO_WAY):
        merges = (own, gold) == (Scheme.TWO_WAY, Scheme.THREE_WAY)
        fix = "give --two-way" if merges else f"use a model that `natlog train` made from {gold} labels"
        raise InputError(f"{what} are {own} and the gold labels {gold}; {fix}.")


def from_answers(answers: Sequence[Any], gold: Gold, order: Sequence[str] | None) -> Predictions:
    """From a label, an integer, a list of scores or a dict of scores for each scored pair."""
    if len(answers) != len(gold.pairs):
        raise InputError(f"There are {len(answers):,} answers for {len(gold.pairs):,} pairs; give one for each.")
    answers = [_unwrapped(answer) for answer in answers]
    for at, answer in enumerate(answers):
        values = answer.values() if isinstance(answer, dict) else answer if isinstance(answer, list) else [answer]
        if not values or not all(map(cell_text, values)):
            raise InputError(f"There is no prediction for the pair {gold.id_of(at)!r}; give one for each.")
    if isinstance(answers[0], dict | list):
        return _from_score_rows(answers, gold, order).in_scheme(gold.scheme)
    names = [_named(answer, order) for answer in answers]
    found = labelling_of(list({*names, *(order or ())}))
    # Names that are all valid in the gold labels' scheme mean what they mean there.
    if {spelling(name) for name in names} <= set(gold.scheme.labels) or gold.scheme is Scheme.PARAPHRASE:
        found = Labelling(gold.scheme)
    choices = np.array([found.scheme.labels.index(str(found.name(name))) for name in names])
    return Predictions(found.scheme, choices).in_scheme(gold.scheme)


def _unwrapped(answer: Any) -> Any:
    """Arrays as lists, a verdict as its label, and what a Hugging Face pipeline returns as a label or scores."""
    answer = answer.tolist() if hasattr(answer, "tolist") else getattr(answer, "label", answer)
    if isinstance(answer, str) and answer.startswith(("[", "{")):  # in a cell of a table
        with suppress(ValueError, RecursionError):
            answer = json.loads(answer)
        answer = answer.strip("[]").split() if isinstance(answer, str) else answer  # as NumPy prints it
    if isinstance(answer, list | tuple) and len(answer) == 1:
        return _unwrapped(answer[0])
    if isinstance(answer, list | tuple):
        ranked = all(isinstance(each, Mapping) and {"label", "score"} <= each.keys() for each in answer)
        return {each["label"]: each["score"] for each in answer} if ranked else list(answer)
    return answer.get("label", dict(answer)) if isinstance(answer, Mapping) else answer


def _named(answer: object, order: Sequence[str] | None) -> str:
    key = spelling(answer).removeprefix("label")
    if not key.isdecimal():
        if not is_label(answer):
            raise InputError(
                f"The prediction {excerpt(answer)} is no label; use names such as entailment, or integers."
            )
        return cell_text(answer)
    if order is None:
        raise InputError(_ORDER_NEEDED)
    if int(key) >= len(order):
        raise InputError(f"A prediction is {key}, and --label-order names only 0 to {len(order) - 1}; correct it.")
    return order[int(key)]


def _from_score_rows(rows: Sequence[Any], gold: Gold, order: Sequence[str] | None) -> Predictions:
    keys = list(rows[0]) if isinstance(rows[0], dict) else list(range(len(rows[0])))
    names = [_named(key, order) for key in keys]
    if order and not is_label(keys[0]) and len(keys) != len(order):
        raise InputError(f"There are {len(keys)} scores for each pair and {len(order)} names in --label-order.")
    scores = np.full((len(rows), len(keys)), np.nan)
    for at, row in enumerate(rows):
        with suppress(LookupError, TypeError, ValueError):
            scores[at] = [float(cell_text(row[key]).translate(_AS_TYPED)) for key in keys]
        if not np.isfinite(scores[at]).all() or len(row) != len(keys):
            raise InputError(f"The pair {gold.id_of(at)!r} has {excerpt(row, 80)}; give {len(keys)} finite scores.")
    return Predictions.from_scores(scores, names)
