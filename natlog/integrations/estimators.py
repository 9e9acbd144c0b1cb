"""scikit-learn estimators. X is a list or an array of (premise, hypothesis) pairs, or a table with such columns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d

from natlog.classifiers.labelled import Labelled
from natlog.classifiers.presets import find_preset
from natlog.classifiers.training import train
from natlog.corpora import as_pairs
from natlog.engine import Engine
from natlog.errors import InputError
from natlog.features.analyser import Analyser
from natlog.features.vectorizer import Table, vectorize
from natlog.pairs import Pair
from natlog.verdict import Verdict


class _TakesPairs(BaseEstimator):  # type: ignore[misc]
    strict: bool
    lexicon: Any
    parser: Any

    def _analyser(self) -> Analyser:
        return Analyser(parser=self.parser, strict=self.strict, lexicon=self.lexicon)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags


class PairFeaturizer(TransformerMixin, _TakesPairs):  # type: ignore[misc]
    """Turns pairs into a sparse matrix with readable column names.

    `families` replaces the preset's. A feature gets a column if `min_count` training pairs have it.

    >>> pairs = [("A dog runs.", "A dog moves."), ("A cat naps.", "A cat moves.")]
    >>> PairFeaturizer(families=["unigrams"]).fit(pairs).get_feature_names_out().tolist()
    ['hypothesis has "a"', 'hypothesis has "moves"']
    """

    def __init__(
        self,
        *,
        preset: str = "full",
        families: Sequence[str] | None = None,
        min_count: int = 2,
        strict: bool = False,
        lexicon: Any = None,
        parser: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.preset, self.families, self.min_count = preset, families, min_count
        self.strict, self.lexicon, self.parser, self.n_jobs = strict, lexicon, parser, n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> csr_matrix:
        self.families_ = tuple(find_preset(self.preset).families if self.families is None else self.families)
        table = self._table(X).recurring(self.min_count)
        self.vocabulary_ = {name: column for column, name in enumerate(table.names)}
        return table.matrix.sorted_indices()

    def transform(self, X: Any) -> csr_matrix:
        check_is_fitted(self, "vocabulary_")
        table = self._table(X)
        columns = np.array([self.vocabulary_.get(name, -1) for name in table.names], np.int32)
        known = np.flatnonzero(columns >= 0)
        matrix = table.matrix[:, known]
        shape = matrix.shape[0], len(self.vocabulary_)
        return csr_matrix((matrix.data, columns[known][matrix.indices], matrix.indptr), shape=shape).sorted_indices()

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        check_is_fitted(self, "vocabulary_")
        return np.array(list(self.vocabulary_), dtype=object)

    def _table(self, X: Any) -> Table:
        analyser = self._analyser()
        return vectorize(analyser, analyser.problems(_rows(X)), self.families_, n_jobs=self.n_jobs or 1)


class NatlogClassifier(ClassifierMixin, _TakesPairs):  # type: ignore[misc]
    """`natlog.train` and the engine as a classifier. `C` is tuned if it is None, and `model_` is the trained model.

    Predictions are spelled as in `y`. `labels` says what integers or unusual spellings stand for, as in `as_pairs`.
    """

    def __init__(
        self,
        *,
        preset: str = "full",
        classifier: str = "svm",
        families: Sequence[str] | None = None,
        base: Any = None,
        C: float | None = None,
        labels: Any = None,
        strict: bool = False,
        lexicon: Any = None,
        parser: Any = None,
        n_jobs: int | None = None,
        random_state: int = 0,
    ) -> None:
        self.preset, self.classifier, self.families, self.base = preset, classifier, families, base
        self.C, self.labels, self.random_state = C, labels, random_state
        self.strict, self.lexicon, self.parser, self.n_jobs = strict, lexicon, parser, n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_, gold = np.unique(column_or_1d(y), return_inverse=True)
        spelled = as_pairs(
            [("A premise.", "A hypothesis.", label) for label in self.classes_.tolist()], labels=self.labels
        )
        self.names_ = [pair.label for pair in spelled]
        if spelled.scheme is None or None in self.names_ or len(set(self.names_)) < len(self.names_):
            raise InputError(
                f"The classes {self.classes_.tolist()} are not distinct labels; say which they are with `labels`."
            )
        pairs = list(as_pairs(_rows(X), gold=False))
        if len(pairs) != len(gold):
            raise InputError(f"There are {len(pairs):,} pairs and {len(gold):,} labels; give one label for each pair.")
        if bad := next(((number, pair) for number, pair in enumerate(pairs, start=1) if pair.error), None):
            raise InputError(f"Pair {bad[0]}: {bad[1].error}")
        rows = [
            Pair(p.premise, p.hypothesis, self.names_[at], columns=p.columns) for p, at in zip(pairs, gold, strict=True)
        ]
        self.model_ = train(
            Labelled(rows, spelled.scheme, [], []),
            preset=self.preset,
            classifier=self.classifier,
            families=self.families,
            base=self.base,
            c=self.C,
            seed=self.random_state or 0,
            n_jobs=self.n_jobs or 1,
            strict=self.strict,
            lexicon=self.lexicon,
            parser=self.parser,
        )
        return self

    def explain(self, X: Any) -> list[Verdict]:
        """The verdicts, with their proofs and evidence."""
        check_is_fitted(self, "model_")
        return list(Engine(self.model_, self._analyser()).infer_many(_rows(X), self.n_jobs or 1))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Columns are in the order of `classes_`."""
        rows = [[verdict.probabilities[str(name)] for name in self.names_] for verdict in self.explain(X)]
        probabilities = np.array(rows).reshape(-1, len(self.names_))
        return np.asarray(probabilities / probabilities.sum(axis=1, keepdims=True))

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


def _rows(X: Any) -> Any:
    return X.tolist() if isinstance(X, np.ndarray) else X
