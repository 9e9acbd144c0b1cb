import random

import pytest

from natlog.errors import InputError
from natlog.lexicons.morphology import lemmatize
from natlog.lexicons.numbers import read_number, read_quantity
from natlog.lexicons.operators import FRAMES
from natlog.lexicons.senses import is_idiom, main_senses
from natlog.lexicons.tables import rows
from natlog.lexicons.user import read_lexicon
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import Projectivity


def test_wordnet_relations():
    wordnet = load_wordnet()
    assert wordnet.ancestors(wordnet.named("poodle.n.01"))[wordnet.named("dog.n.01")] == 1
    assert "sofa" in wordnet.lemmas(wordnet.senses("couch", "n")[0].synset)
    assert [wordnet.word_of(i) for i in wordnet.linked("antonyms", wordnet.senses("hot", "a")[0].id)] == [("cold", "a")]
    assert wordnet.named("hand.n.01") in wordnet.linked("part_holonyms", wordnet.named("finger.n.01"))
    assert wordnet.named("sleep.v.01") in wordnet.linked("entailments", wordnet.named("snore.v.01"))
    assert wordnet.senses("zorp", "n") == ()


def test_the_cycle_among_verbs_is_harmless():
    wordnet = load_wordnet()
    assert all(len(wordnet.ancestors(sense.synset)) < 20 for sense in wordnet.senses("restrain", "v"))


def test_untagged_senses_tie_and_rare_ones_are_left_out():
    names = {
        word: {load_wordnet().name(sense.synset) for sense in main_senses(word, "n")} for word in ("turtle", "dog")
    }
    assert names == {"turtle": {"turtleneck.n.01", "turtle.n.02"}, "dog": {"dog.n.01"}}
    assert [is_idiom(term) for term in ("hot dog", "sea lion", "tennis ball", "black cat")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("mice", "NNS", "mouse"),
        ("capes", "NNS", "cape"),
        ("boxes", "NNS", "box"),
        ("people", "NNS", "person"),
        ("zorps", "NNS", "zorp"),
        ("singing", "VBG", "sing"),
        ("hoping", "VBG", "hope"),
        ("hopping", "VBG", "hop"),
        ("stared", "VBD", "stare"),
        ("happier", "JJR", "happy"),
        ("saw", "NN", "saw"),
    ],
)
def test_lemmas(word, tag, lemma):
    assert lemmatize(word, tag) == lemma


def spell(number):
    words = {int(value): cell.split(",")[0] for kind, value, cell in rows("numbers") if kind != "scale"}
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            return f"{spell(number // size)} {name}" + (f" {spell(number % size)}" if number % size else "")
    return words.get(number) or f"{words[number - number % 10]} - {words[number % 10]}"


def test_any_number_reads_the_same_in_words_and_digits():
    rng = random.Random(0)
    for number in (rng.randint(1, 10 ** rng.randint(1, 8)) for _ in range(300)):
        words = spell(number).split()
        assert read_number(words, 0) == (number, len(words))
        assert read_number([f"{number:,}"], 0) == (number, 1)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("at least 3", 3, float("inf")),
        ("fewer than ten", 0, 9),
        ("2.5 million", 2.5e6, 2.5e6),
        ("between 2 and 4", 2, 4),
    ],
)
def test_bounds(text, low, high):
    assert read_quantity(text.split()).interval("count", whole=True)[1:] == (low, high)


def test_the_verb_table_has_all_nine_signatures_and_known_contexts():
    assert {frame.signature for frame in FRAMES.values()} == {f"{a}/{b}" for a in "+-o" for b in "+-o"} | {"report"}
    assert {frame.context for frame in FRAMES.values()} <= {context.value for context in Projectivity}
    assert FRAMES["forget", "to"].signature == "-/+"
    assert FRAMES["forget", "that"].signature == "+/+"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_lexicon_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes(
        '# drinks\r\n\r\ncafé crème < Drinks  # hot\r\n"tea",">","green\u00a0tea"\r\nC#\t=\tc sharp\r\n'.encode(
            encoding
        )
    )
    assert [fact[:3] for fact in read_lexicon(path)] == [
        ("café crème", "<", "drink"),
        ("green tea", "<", "tea"),
        ("c#", "=", "c sharp"),
    ]


@pytest.mark.parametrize("line", ["just words", "a < b < c", "< b", "a <= b", "a, b < c"])
def test_a_bad_lexicon_row_is_named(line):
    with pytest.raises(InputError, match="line 2: cannot read"):
        read_lexicon(["a < b", line])


def test_a_missing_or_empty_lexicon_is_named(tmp_path):
    with pytest.raises(InputError, match="no lexicon file"):
        read_lexicon(tmp_path / "none.txt")
    (tmp_path / "empty.txt").touch()
    with pytest.raises(InputError, match="no rows"):
        read_lexicon(tmp_path / "empty.txt")
