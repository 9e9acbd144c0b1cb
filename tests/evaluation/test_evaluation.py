import json

import pytest

import natlog
from natlog.errors import InputError

E, N, C = "entailment", "neutral", "contradiction"
COLUMNS = ("id", "premise", "hypothesis", "label", "genre", "annotator_labels")
ROWS = [
    dict(zip(COLUMNS, row, strict=True))
    for row in [
        ("a", "A poodle barked.", "An animal barked.", E, "crowd:up", [E, E, E]),
        ("b", "No dog barked.", "A poodle barked.", C, "crowd:down", [C, C, C]),
        ("c", "A man sings.", "A man sings in the rain.", C, "paper:up", [C, C, N]),
        ("d", "A tall woman runs.", "A woman runs.", N, "", [N]),
        ("e", "A dog barked.", "A cat slept.", "-", "paper:up", [E, N, C]),
    ]
]


def evaluate(rows=ROWS, **options):
    return natlog.evaluate(rows, "prover", **options)


def sliced(found, name):
    return {value: (each.scored, each.accuracy) for value, each in found.slices[name].items()}


def test_scores_and_counts():
    found = json.loads(json.dumps(evaluate().to_dict(), allow_nan=False))
    assert (found["accuracy"], found["scored"], found["unlabelled"], found["errors"]) == (0.5, 4, 1, [])
    assert found["majority"] == {"label": C, "accuracy": 0.5}
    assert (found["proofs"]["coverage"], found["proofs"]["precision"]) == (0.75, pytest.approx(2 / 3))
    assert found["confusion"] == [[1, 0, 0], [1, 0, 0], [0, 1, 1]]
    assert found["agreement"]["pairs"] == 4
    assert found["agreement"]["pairwise"] == pytest.approx((1 + 1 + 1 / 3 + 0) / 4)
    assert found["agreement"]["with_gold"] == pytest.approx(8 / 9)


def test_two_way():
    merged = [row | {"label": row["label"] if row["label"] in (E, "-") else "not_entailment"} for row in ROWS]
    for found in (evaluate(two_way=True), evaluate(merged)):
        assert (found.accuracy, list(found.scores.per_class)) == (0.75, [E, "not_entailment"])


def test_a_paraphrase_is_entailment_both_ways():
    rows = [
        ("A pilot repaired the engine.", "The engine was repaired by a pilot.", "paraphrase"),
        ("A poodle barked.", "A dog barked.", "not_paraphrase"),
        ("A dog barked.", "A poodle barked.", "not_paraphrase"),
    ]
    found = evaluate(rows)
    assert (found.accuracy, found.proofs.pairs) == (1, 1)
    assert "both ways" in str(found)


def test_the_signature_follows_data_and_options():
    own = evaluate().signature
    assert all(f"{part}:" in own for part in ("natlog", "model", "parser", "lexicon", "data"))
    assert evaluate([(row["premise"], row["hypothesis"], row["label"].upper()) for row in ROWS]).signature == own
    assert evaluate(ROWS[1:]).signature != own
    assert natlog.evaluate(ROWS, natlog.load("prover", strict=True)).signature != own


def test_slices():
    found = evaluate(by=["Genre", "phenomenon", "label"])
    tags = {"crowd": (2, 1), "down": (1, 1), "paper": (1, 0), "up": (2, 0.5), "(none)": (1, 0)}
    assert sliced(found, "Genre") == tags
    assert sliced(found, "phenomenon")["hypernymy"] == (2, 1)
    assert sliced(found, "label")[C] == (2, 0.5)
    assert "By phenomenon" in str(found)


def test_annotations_by_id(tmp_path):
    (tmp_path / "kinds.csv").write_text("id,kind\na,lexical\nb,lexical\nb,negation\nz,other\n")
    found = evaluate(annotations=tmp_path / "kinds.csv")
    assert sliced(found, "kind") == {"lexical": (2, 1), "negation": (1, 1), "(none)": (2, 0)}
    assert "1 rows of" in found.remarks[0]


def test_metals_is_joined_by_text(tmp_path):
    (tmp_path / "metals.tsv").write_text(
        "\tpremise\thypothesis\tCR\tLP\tSS\nd\ta poodle barked\tAn animal barked.\t\tB1\tC1\n"
    )
    found = evaluate(annotations=tmp_path / "metals.tsv")
    assert sliced(found, "category")["hypernymy"] == sliced(found, "category")["ellipsis"] == (1, 1)


@pytest.mark.parametrize(("text", "cause"), [("id,kind\nz,other\n", "No row matches"), ("a,b\nc,d\n", "an id column")])
def test_annotations_that_do_not_fit(tmp_path, text, cause):
    (tmp_path / "kinds.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        evaluate(annotations=tmp_path / "kinds.csv")


def test_samples_repeat_and_nest():
    two, three = (set(evaluate(sample=size, seed=1).gold.places) for size in (2, 3))
    assert two < three
    assert (len(two), evaluate(sample=2, seed=1).gold.unlabelled) == (2, 1)
