import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from natlog.errors import InputError
from natlog.integrations.estimators import NatlogClassifier, PairFeaturizer

ENDINGS = {"entailment": "sang.", "neutral": "sang to win a large prize.", "contradiction": "never sang."}
PEOPLE = ["baker", "tailor", "pilot", "nurse", "farmer", "judge", "miner", "clerk", "poet", "sailor", "guard", "coach"]
X = [(f"The {person} sang loudly.", f"The {person} {ending}") for person in PEOPLE for ending in ENDINGS.values()]
Y = list(ENDINGS) * len(PEOPLE)


def test_the_featurizer_works_in_a_grid_search():
    pipeline = make_pipeline(PairFeaturizer(), LogisticRegression())
    search = GridSearchCV(
        pipeline, {"pairfeaturizer__preset": ["overlap", "hypothesis-only"]}, cv=2, error_score="raise"
    )
    assert search.fit(X, Y).best_score_ == 1


def test_columns_keep_their_names_for_new_pairs():
    featurizer = PairFeaturizer(families=["unigrams"])
    assert (featurizer.fit_transform(X) != featurizer.transform(X)).nnz == 0
    row = featurizer.transform([("A wren sang.", "A wren never sang.")])
    names = set(featurizer.get_feature_names_out()[row.indices])
    assert names == {'hypothesis has "a"', 'hypothesis has "never"', 'hypothesis has "sang"'}


@pytest.mark.parametrize("form", [list, np.array, lambda x: pd.DataFrame(x, columns=["premise", "hypothesis"])])
def test_the_classifier_takes_lists_arrays_and_tables(form):
    scores = cross_val_score(NatlogClassifier(preset="overlap", C=1), form(X), Y, cv=2, error_score="raise")
    assert scores.tolist() == [1, 1]


def test_the_classifier_clones_pickles_and_explains():
    search = GridSearchCV(clone(NatlogClassifier()), {"C": [0.1, 1]}, cv=2, scoring="neg_log_loss", error_score="raise")
    fitted = pickle.loads(pickle.dumps(search.fit(X, Y).best_estimator_))
    probabilities = fitted.predict_proba(X[:3])
    assert fitted.classes_[probabilities.argmax(axis=1)].tolist() == fitted.predict(X[:3]).tolist() == Y[:3]
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert fitted.explain(X[:1])[0].decided_by == "proof"


def test_predictions_are_spelled_as_the_training_labels():
    numbers = [list(ENDINGS).index(label) for label in Y]
    fitted = NatlogClassifier(preset="overlap", labels=list(ENDINGS)).fit(X, numbers)
    assert fitted.predict(X[:3]).tolist() == [0, 1, 2]


def test_misuse_is_refused():
    with pytest.raises(NotFittedError):
        NatlogClassifier().predict(X)
    with pytest.raises(NotFittedError):
        PairFeaturizer().transform(X)
    with pytest.raises(InputError, match="36 pairs and 3 labels"):
        NatlogClassifier().fit(X, Y[:3])
    with pytest.raises(InputError, match="Pair 2: The hypothesis is empty"):
        NatlogClassifier().fit([X[0], ("A dog.", ""), X[2]], Y[:3])
