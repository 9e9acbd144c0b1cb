import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import natlog
from natlog.errors import InputError
from natlog.syntax import Parser
from natlog.syntax.resources import find_parser


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load(find_parser(), exclude=["ner"])
    nlp.add_pipe("natlog")
    return nlp


def test_tokens_get_polarity_and_projectivity(nlp):
    doc = nlp("Every dog barks.\n\nNo cat  sleeps.")
    marks = {token.text: (token._.polarity, token._.projectivity) for token in doc}
    assert marks["dog"] == marks["sleeps"] == ("downward", "anti-additive")
    assert marks["barks"] == ("upward", "multiplicative")
    assert marks["."] == marks[" "] == (None, None)
    assert [len(doc) for doc in nlp.pipe(["", " "])] == [0, 1]


@pytest.mark.parametrize(
    "text", ["No dog that chases cats barks.", "At most ten students passed.", "Not every student who smokes sleeps."]
)
def test_misparsed_sentences_get_the_marks_that_their_text_gets(nlp, text):
    doc = nlp(text)
    assert [token._.polarity for token in doc[:-1]] == [token.mark for token in natlog.polarity(text)][:-1]
    assert [token.dep_ for token in doc] == [token.dep_ for token in nlp(text, disable=["natlog"])]


def test_the_marks_survive_saving(nlp):
    saved = DocBin(docs=[nlp("No cat sleeps.")], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert doc[1]._.polarity == "downward"


def test_the_entry_point_needs_no_import_and_a_pipeline_can_be_saved(tmp_path):
    code = "import spacy, sys; nlp = spacy.blank('en'); nlp.add_pipe('natlog'); nlp.to_disk(sys.argv[1]);"
    code += "print(spacy.load(sys.argv[1]).pipe_names, 'natlog.prover' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True)
    assert done.stdout == "['natlog'] False\n"


def test_a_pipeline_without_a_parser_is_told_so():
    blank = spacy.blank("en")
    blank.add_pipe("natlog")
    with pytest.raises(InputError, match="after a tagger and a parser"):
        blank("No cat sleeps.")


def test_docs_and_spans_are_not_parsed_again(nlp, monkeypatch):
    engine = natlog.load("prover")
    premise, hypothesis = nlp("It rained. A poodle barked.").sents, nlp("A dog barked.")
    parsed = []
    monkeypatch.setattr(Parser, "parse_many", lambda self, texts: parsed.extend(texts) or [])
    assert engine.infer(list(premise)[1], hypothesis).label == "entailment"
    assert parsed == []


def test_a_corrected_parse_is_obeyed(nlp):
    def parse(subject, target):
        deps = [subject, "ROOT", target]
        return Doc(nlp.vocab, ["Anna", "sued", "Tom"], tags=["NNP", "VBD", "NNP"], heads=[1, 1, 1], deps=deps)

    assert natlog.prove(parse("nsubj", "dobj"), "Tom was sued.").label == "entailment"
    assert natlog.prove(parse("dobj", "nsubj"), "Tom was sued.").label == "neutral"
