import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from thinc.api import get_current_ops

from natlog.errors import InputError, ResourceError
from natlog.syntax import Parser, load_parser
from natlog.syntax.grafting import grafted_pairs
from natlog.syntax.resources import find_parser


def arcs(sentence):
    return {(token.text, token.dep, sentence.tokens[token.head].text) for token in sentence.tokens}


def test_tokens_have_lemmas_and_offsets(parser):
    sentence = parser.parse("The geese  can’t\nfly.")
    assert [token.lemma for token in sentence.tokens] == ["the", "goose", "can", "not", "fly", "."]
    assert [token.start for token in sentence.tokens] == [0, 4, 11, 13, 17, 20]


@pytest.mark.parametrize(
    ("text", "arc"),
    [
        ("Few wolves that hunt deer howl loudly", ("wolves", "nsubj", "howl")),
        ("Not every cook who drinks sings", ("cook", "nsubj", "sings")),
        ("At most ten of the lamps broke.", ("lamps", "nsubj", "broke")),
        ("Most old bridges collapsed.", ("Most", "amod", "bridges")),
        ("EVERY PILOT WORE A CAP", ("CAP", "dobj", "WORE")),
        ("Because the pilots stopped the clerks left.", ("clerks", "nsubj", "left")),
        ("A girl in a hat holding flowers.", ("holding", "acl", "girl")),
    ],
)
def test_what_spacy_misreads_is_repaired(parser, text, arc):
    assert arc in arcs(parser.parse(text))


def test_a_caption_stays_a_noun_phrase(parser):
    assert parser.parse("Two men at a bus stop.").roots[0].text == "men"


def test_a_parse_is_carried_over(parser):
    longer, shorter = parser.parse("Ida saw a very old ship."), parser.parse("Ida saw a ship.")
    broken = type(shorter)(
        shorter.text, tuple(t._replace(dep="dep") if t.text == "ship" else t for t in shorter.tokens)
    )
    assert next(grafted_pairs(longer, broken)) == (longer, shorter)
    assert not list(grafted_pairs(longer, parser.parse("Copper conducts heat.")))


def test_any_text_gives_a_forest_whatever_its_batch(parser):
    rng = random.Random(0)
    alphabet = ["a ", "at most ", "3", " ", "\n", "’", ".", "\u200b", "é", "犬", "\ud800", "dogs ", "not ", "x" * 300]
    texts = ["".join(rng.choices(alphabet, k=rng.randint(0, 12))) for _ in range(200)]
    for text, sentence in zip(texts, parser.parse_many(texts), strict=True):
        assert sentence == parser.parse(text)
        assert sum(len(sentence.subtree(root)) for root in sentence.roots) == len(sentence.tokens)


def test_threads_may_share_a_parser(parser):
    texts = [f"Clerk {number} signed." for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, texts)) == parser.parse_many(texts)


def test_the_fast_ops_do_not_leak(parser):
    assert get_current_ops().use_blis


def test_unusable_pipelines_are_named(parser):
    with pytest.raises(ResourceError, match="no_such_pipeline"):
        load_parser("no_such_pipeline")
    with pytest.raises(ResourceError, match="no parser"):
        Parser(spacy.blank("en"))
    with pytest.raises(InputError, match="no parse"):
        parser.convert(spacy.blank("en")("Unparsed words"))


def test_the_default_parser_agrees_with_the_unchanged_pipeline(parser, monkeypatch):
    """Whatever its caches hold, and in a memory zone too."""
    plain = Parser(spacy.load(find_parser()))
    words = ["the", "old", "Baker", "sold", "no", "figs", ",", "to", "zorks", "who", "don't", "pay", "$5", "."]
    draw = random.Random(0)
    texts = [" ".join(draw.choices(words, k=draw.randrange(12))) for _ in range(60)]
    assert parser.parse_many(texts[:30]) == plain.parse_many(texts[:30])
    monkeypatch.setattr("natlog.syntax.embeddings._MOST_WORDS", 0)
    monkeypatch.setattr("natlog.syntax.parser._KEPT_WORDS", 0)
    assert parser.parse_many(texts[30:]) == plain.parse_many(texts[30:])


@pytest.mark.parametrize("sentence", ["At most ten lamps broke. ", "and so on "])
def test_a_long_text_is_parsed_in_pieces_that_join_up(parser, sentence):
    parsed = parser.parse(sentence * 400)
    assert sorted(token for root in parsed.roots for token in parsed.subtree(root)) == list(parsed.tokens)
    assert all(parsed.text.startswith(token.text, token.start) for token in parsed.tokens)
    assert "." not in sentence or {root.text for root in parsed.roots} == {"broke"}
