from natlog.pairs import Pair
from natlog.prover import fold_of
from natlog.prover.learning import gather, table

PEOPLE = ["man", "woman", "boy"]


def rows(label):
    pairs = [Pair(f"A {who} fed a dog.", f"A {who} fed a sausage.", label) for who in PEOPLE]
    lines = table(gather(pairs, "tiny")).splitlines()
    return pairs, [line.split("\t") for line in lines if not line.startswith("#")]


def test_a_relation_is_learned_from_entailments_but_never_for_their_own_folds():
    pairs, [(pos, word, implied, folds, source)] = rows("entailment")
    assert (pos, word, implied, source) == ("n", "dog", "sausage", "learned from tiny: 3 of 3 pairs")
    assert set(folds) == {"*", *"01234"} - {str(fold_of(pair.premise)) for pair in pairs}


def test_nothing_is_learned_from_neutral_pairs():
    assert rows("neutral")[1] == []
