import json

import numpy as np
import pytest

from natlog.errors import InputError
from natlog.evaluation.gold import load_gold
from natlog.evaluation.prediction_files import read_predictions

E, N, C = "entailment", "neutral", "contradiction"
ORDER = [C, N, E]
LOGITS = [[-1.5, 0.1, 2.0], [0.5, 0.25, 0.0], [0.0, 3.0, -1.0], [4.0, 0.5, 1.0]]


def gold(ids="abcd", labels=(E, "-", N, C)):
    rows = enumerate(zip(ids, labels, strict=True))
    return load_gold([{"id": i, "premise": f"Dog {n}.", "hypothesis": "It is.", "label": y} for n, (i, y) in rows])


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


@pytest.fixture
def read(tmp_path):
    def read(text, data=None, order=ORDER, name="answers.txt"):
        (tmp_path / name).write_text(text)
        return read_predictions(tmp_path / name, data or gold(), order)

    return read


FORMS = {
    "names for each row": "ENTAILMENT\nneutral\nneutral\ncontradictory\n",
    "names for each labelled row": f"{E}\n{N}\n{C}\n",
    "a header": f"prediction\n{E}\n{N}\n{C}\n",
    "integers": "2\n0\n1\n0\n",
    "LABEL_n": "LABEL_2\nLABEL_1\nLABEL_0\n",
    "a JSON list": "[2, 1, 0]",
    "an indented JSON list": json.dumps([E, N, C], indent=1),
    "GLUE": f"index\tprediction\n0\t{E}\n1\t{E}\n2\t{N}\n3\t{C}\n",
    "ids in any order": f"pairID,gold_label\nd,{C}\na,{E}\nc,{N}\n",
    "ids without a header": "d\t0\na\t2\nc\t1\n",
    "gold beside the prediction": f"id,label,pred\na,{C},{E}\nc,{C},{N}\nd,{E},{C}\n",
    "logits by spaces": "".join(" ".join(map(str, row)) + "\n" for row in LOGITS),
    "logits by commas": "".join(",".join(map(str, row)) + "\n" for row in LOGITS),
    "logits by id": "".join(f"{i},{row[0]},{row[1]},{row[2]}\n" for i, row in zip("abcd", LOGITS, strict=True)),
    "lines of logits": lines(LOGITS),
    "a matrix of logits": json.dumps(LOGITS),
    "objects with logits": lines({"label": 0, "logits": row} for row in LOGITS),
    "logits in a cell": "logits\n" + "".join(f'"{row}"\n' for row in LOGITS),
    "logit columns": "logit_0,logit_1,logit_2\n" + "".join(",".join(map(str, row)) + "\n" for row in LOGITS),
    "decimal commas": "p0;p1;p2\n−1,5;0,1;2\n0;3,5;1\n4,5;0;1\n",
    "named scores": f"{N},{E},{C}\n0.1,0.8,0.1\n0.8,0.1,0.1\n0.1,0.1,0.8\n",
    "a pipeline's output": lines({"label": label.upper(), "score": 0.9} for label in (E, N, C)),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(read, form):
    assert read(FORMS[form]).labels == [E, N, C]


def test_numpy_and_softmax(tmp_path):
    np.save(tmp_path / "logits.npy", LOGITS)
    found = read_predictions(tmp_path / "logits.npy", gold(), ORDER)
    np.testing.assert_allclose(found.probabilities[0], (np.exp(LOGITS[0]) / np.exp(LOGITS[0]).sum())[::-1])


def test_three_way_answers_on_two_way_gold(read):
    data = gold(labels=(E, "-", "not_entailment", "not_entailment"))
    for form in ("integers", "lines of logits", "a header"):
        assert read(FORMS[form], data).labels == [E, "not_entailment", "not_entailment"]


def test_answers_without_a_contradiction_are_still_three_way(read):
    assert read(f"{E}\n{N}\n{N}\n", order=None).labels == [E, N, N]


def test_repeated_ids_need_their_order(read):
    assert read(f"id,label\na,{E}\nb,{E}\na,{N}\nd,{C}\n", gold("abad")).labels == [E, N, C]
    with pytest.raises(InputError, match="'a' repeats"):
        read(f"id,label\nd,{C}\na,{E}\na,{N}\n", gold("abad"))


@pytest.mark.parametrize(
    ("text", "order", "cause"),
    [
        ("2\n1\n0\n", None, "--label-order"),
        (lines(LOGITS), None, "--label-order"),
        ("3\n1\n0\n", ORDER, "only 0 to 2"),
        (lines(row[:2] for row in LOGITS), ORDER, "2 scores for each pair and 3 names"),
        ("nan 0.1 0.2\n" * 3, ORDER, "'a' has .* finite"),
        (f"{E}\n{N}\n", None, "2 predictions for 4 rows"),
        (f"id,label\na,{E}\nc,{N}\n", None, "no prediction for the id 'd'"),
        (f"id,label\na,{E}\nc,{N}\nz,{C}\n", None, "'z' is on line 4 and is not in"),
        (f"id,label\na,{E}\nc,{N}\nd,{C}\nd,{E}\n", None, "more often"),
        (f"id,label\na,{E}\nc,\nd,{C}\n", None, "no prediction for the pair 'c'"),
        (f"{E}\nperhaps\n{C}\n", None, "'perhaps' is no label"),
        (f"{E}\nnot_entailment\n{E}\n", None, "--two-way"),
        (lines({"premise": "Other.", "hypothesis": "It is.", "label": E} for _ in range(3)), None, "another pair"),
        (lines([{"id": "a", "guess": E}]), None, "No column holds predictions"),
        ("", None, "no rows"),
    ],
    ids=range(15),
)
def test_mismatches_are_refused(read, text, order, cause):
    with pytest.raises(InputError, match=cause):
        read(text, order=order)
