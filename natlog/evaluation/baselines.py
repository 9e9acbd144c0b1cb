"""natlog's presets, trained for one comparison: on the user's training pairs, or by cross-validation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold

from natlog.classifiers.fitting import Fitter
from natlog.classifiers.presets import find_preset
from natlog.classifiers.proof_policy import fit_policy
from natlog.classifiers.scorers import Linear, softmax
from natlog.classifiers.training import examples_of, outcomes
from natlog.corpora.columns import plain
from natlog.errors import InputError
from natlog.evaluation.gold import Gold
from natlog.evaluation.predictions import Predictions, check_schemes
from natlog.evaluation.running import Track
from natlog.features.analyser import Analyser, Problem
from natlog.features.batches import map_batches
from natlog.features.families import NATURAL_LOGIC
from natlog.features.vectorizer import Table, concatenate, tabulate

Rows = NDArray[np.intp]

FOLDS = 5
_QUICK = 1_000  # pairs above which a fold or a point of the curve is tuned on one held-out part, not on five
_HELD_OUT = 10  # one premise in so many
_CURVE_STEP = 3
_CURVE_POINTS = 5
_FEWEST = 30  # pairs at a point of the curve


class Point(NamedTuple):
    """Of a learning curve."""

    training_pairs: int
    accuracy: float


def can_cross_validate(gold: Gold) -> bool:
    return len({plain(pair.premise_text) for pair in gold.pairs}) >= 2 * FOLDS


class Baselines:
    """Every pair is parsed once, whatever the number of presets and folds."""

    def __init__(
        self,
        presets: Sequence[str],
        gold: Gold,
        training: Gold | None,
        analyser: Analyser,
        *,
        seed: int,
        n_jobs: int,
        track: Track,
    ) -> None:
        if training:
            check_schemes(training.scheme, gold.scheme, "The training labels")
        elif not can_cross_validate(gold):
            raise InputError(
                f"Cross-validation needs {2 * FOLDS} different premises; give training pairs with --train."
            )
        self._gold, self._seed, self._track, self._given = gold, seed, track, training is not None
        sets = [gold, replace(training, scheme=gold.scheme)] if training else [gold]
        labels = gold.scheme.labels
        self._pairs = [
            replace(pair, label=labels[label]) for own in sets for pair, label in zip(own.pairs, own.truth, strict=True)
        ]
        # Each premise's place in a random order. Pairs of one premise always stay together.
        _, groups = np.unique([plain(pair.premise_text)[:200] for pair in self._pairs], return_inverse=True)
        self._ranks = np.random.RandomState(seed).permutation(groups.max() + 1)[groups]
        rows, size = np.arange(len(self._pairs)), len(gold.pairs)
        self._splits: list[tuple[Rows, Rows]] = (
            [(rows[size:], rows[:size])] if training else list(GroupKFold(FOLDS).split(rows, groups=self._ranks))
        )
        families = [find_preset(preset).families for preset in presets]
        problems = track(map(analyser.problem_of, self._pairs), "Featurizing for the baselines", len(rows))
        batches = list(map_batches(partial(_tables, analyser, families), problems, n_jobs))
        self._tables = {
            preset: concatenate((batch[at] for batch in batches), families[at]) for at, preset in enumerate(presets)
        }
        self._found: dict[str, Predictions] = {}

    @property
    def method(self) -> str:
        if self._given:
            return f"trained on {len(self._splits[0][0]):,} pairs"
        return f"{FOLDS}-fold cross-validation, grouped by premise"

    def majority(self) -> float:
        """The accuracy of the commonest training label."""
        labels = np.array([self._gold.scheme.labels.index(str(pair.label)) for pair in self._pairs])
        right = sum(int((labels[test] == np.bincount(labels[train]).argmax()).sum()) for train, test in self._splits)
        return right / len(self._gold.pairs)

    def predict(self, preset: str) -> Predictions:
        if preset not in self._found:
            shares = np.zeros((len(self._gold.pairs), len(self._gold.scheme.labels)))
            for train, test in self._track(self._splits, f"Training {preset}", len(self._splits)):
                shares[test] = self._probabilities(preset, train, test, quick=not self._given)
            self._found[preset] = Predictions(self._gold.scheme, shares.argmax(axis=1), shares)
        return self._found[preset]

    def curve(self, preset: str) -> list[Point]:
        """Accuracy with ever more of the training pairs. Under cross-validation it is that of the first fold."""
        train, test = self._splits[0]
        train = train[np.argsort(self._ranks[train], kind="stable")]
        sizes = [len(train) // _CURVE_STEP**step for step in reversed(range(_CURVE_POINTS))]
        sizes = [size for size in sizes if size >= _FEWEST]
        points = []
        for size in self._track(sizes, "Learning curve", len(sizes)):
            choices = self._probabilities(preset, train[:size], test, quick=True).argmax(axis=1)
            points.append(Point(size, float((choices == self._gold.truth[test]).mean())))
        return points

    def _probabilities(self, preset: str, train: Rows, test: Rows, *, quick: bool) -> NDArray[np.float64]:
        table, scheme = self._tables[preset], self._gold.scheme
        held = (self._ranks[train] % _HELD_OUT == 0) & (quick and len(train) > _QUICK)
        held &= 2 * held.sum() < len(train)
        train = np.concatenate([train[~held], train[held]])
        examples = examples_of(table.rows(train), [self._pairs[at] for at in train], scheme, int((~held).sum()))
        if len(set(examples.gold)) == 1:
            return np.tile(np.eye(len(scheme.labels))[examples.gold[0]], (len(test), 1))
        result = Fitter(examples, "svm", seed=self._seed).fit()
        assert isinstance(result.scorer, Linear)
        rows, known = result.scorer.index.find(table.names)
        scores = table.matrix[test][:, np.flatnonzero(known)] @ result.scorer.weights[rows].astype(np.float64)
        shares: NDArray[np.float64] = np.array([softmax(row) for row in scores + result.scorer.bias])
        if find_preset(preset).proofs_decide:
            policy = fit_policy(scheme, outcomes(examples, result))
            for at, proved in enumerate(table.rows(test).proofs):
                if proved and (rule := policy.rule(proved)) and rule[1].decides:
                    shares[at] = rule[1].probabilities
        return shares


def _tables(analyser: Analyser, families: Sequence[tuple[str, ...]], problems: list[Problem]) -> list[Table]:
    analyses = list(analyser.analyse(problems, prove=any(NATURAL_LOGIC in own for own in families)))
    return [tabulate(analyses, own) for own in families]
