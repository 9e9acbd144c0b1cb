import numpy as np
import pytest

from natlog.classifiers.generated import generate
from natlog.errors import InputError
from natlog.features.analyser import Analyser, Problem
from natlog.features.batches import batches, map_batches
from natlog.features.families import extract
from natlog.features.vectorizer import table_of, vectorize


def test_rows_hold_each_pairs_features_across_batches(case):
    pairs, analyser, families = generate(300, seed=2), Analyser(), ("overlap", "edits")
    table = vectorize(analyser, analyser.problems(pairs), families)
    for at in (0, 255, 256, 299):
        row = table.matrix[at]
        expected = extract(case(pairs[at].premise, pairs[at].hypothesis), families)
        found = {table.names[column]: value for column, value in zip(row.indices, row.data, strict=True)}
        assert found == pytest.approx({name: anchor[0] for name, anchor in expected.items()})


def test_batches_of_long_documents_are_small_unless_the_document_repeats():
    distinct = [Problem((f"{number} " + "word " * 15_000,), "A claim.") for number in range(9)]
    assert [len(batch) for batch in batches(distinct)] == [3, 3, 3]
    assert [len(batch) for batch in batches(distinct[:1] * 9)] == [9]


@pytest.mark.parametrize("jobs", [0, 1.5, None])
def test_a_bad_number_of_jobs_is_refused_at_once(jobs):
    with pytest.raises(InputError, match="number of jobs"):
        map_batches(len, [], jobs)


def test_words_can_be_hidden_in_some_rows():
    row = dict.fromkeys(['adds "cat"', "adds a word like <dog>", "longer"], (1.0, (), ()))
    table = table_of([(row, None)] * 2, ())
    assert table.without_words(np.array([1])).matrix.toarray().tolist() == [[1, 1, 1], [0, 0, 1]]
