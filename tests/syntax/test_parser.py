import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from thinc.api import get_current_ops

from natlog.errors import InputError, ResourceError
from natlog.syntax import Parser, load_parser
from natlog.syntax.grafting import grafted_pairs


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
