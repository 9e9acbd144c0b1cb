import pytest

from natlog.features import lexemes
from natlog.features.lexemes import lexeme
from natlog.features.vocabulary import load_vocabulary


@pytest.mark.parametrize(
    ("first", "second", "pos", "relation"),
    [
        ("lorry", "camion", "n", lexemes.SYNONYM),
        ("spaniel", "animal", "n", lexemes.HYPERNYM),
        ("animal", "spaniel", "n", lexemes.HYPONYM),
        ("man", "woman", "n", lexemes.ANTONYM),
        ("person", "animal", "n", lexemes.UNRELATED),
        ("wet", "dry", "a", lexemes.ANTONYM),
        ("tested", "untested", "a", lexemes.ANTONYM),
        ("norway", "sweden", "n", lexemes.COHYPONYM),
        ("petal", "corolla", "n", lexemes.HOLONYM),
        ("corolla", "petal", "n", lexemes.MERONYM),
        ("snore", "sleep", "v", lexemes.ENTAILED),
        ("destroy", "destruction", "v", lexemes.DERIVATION),
        ("skateborder", "skateboarder", "n", lexemes.RESPELLING),
        ("pencil", "volcano", "n", lexemes.UNRELATED),
    ],
)
def test_kinship(first, second, pos, relation):
    assert lexeme(first, pos).kinship(lexeme(second, pos)).relation == relation


def test_a_hypernym_has_its_distance():
    spaniel = lexeme("spaniel", "n")
    assert 0 < spaniel.kinship(lexeme("dog", "n")).distance < spaniel.kinship(lexeme("mammal", "n")).distance


def test_vectors_rank_neighbours_and_keep_words_apart():
    vocabulary = load_vocabulary()
    dog, cat, treaty = (vocabulary.rows[word] for word in ("dog", "cat", "treaty"))
    [[itself, near, far, unknown]] = vocabulary.cosines([dog], [dog, cat, treaty, 0])
    assert itself == pytest.approx(1, abs=0.03)
    assert 0.95 > near > 0.5 > far
    assert unknown == 0
    assert vocabulary.rarity(treaty) > vocabulary.rarity(dog)
