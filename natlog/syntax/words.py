"""Text to words before the parse, and words to a `Sentence` after it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from natlog.lexicons.morphology import lemmatize, universal_pos
from natlog.syntax.sentence import Sentence, Token

if TYPE_CHECKING:
    from spacy.language import Language

Analysis = tuple[str, str, int]  # a token's tag, dependency label and head

# One character for one, so that offsets into the text hold.
_PLAIN = str.maketrans("‘’ʼ´“”„\u00a0\u200b\u2060\ufeff\0", "''''\"\"\"     ")
_SURROGATES = re.compile("[\ud800-\udfff]")
_LONG_RUN = re.compile(r"(\S{200})\S")  # the tokenizer is quadratic in a run without white space
_BARE_CONTRACTION = {"nt": "not", "n't": "not", "ca": "can", "wo": "will", "sha": "shall"}
_AUXILIARY = frozenset({"aux", "auxpass"})


class Word(NamedTuple):
    """A token before it is parsed."""

    text: str
    norm: str
    start: int


def normalize(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word.translate(_PLAIN)).lower()


def split_words(nlp: Language, text: str) -> list[Word]:
    """The text's tokens, without white space."""
    plain = text if text.isascii() and "\0" not in text else _SURROGATES.sub("\ufffd", text.translate(_PLAIN))
    cuts = [0, *(run.end(1) for run in _LONG_RUN.finditer(plain)), len(plain)] if len(plain) > 200 else [0, len(plain)]
    return [
        Word(word, normalize(word), start + token.idx)
        for start, end in pairwise(cuts)
        for token in nlp.tokenizer(plain[start:end])
        if not (word := token.text).isspace()
    ]


def build_sentence(text: str, words: Sequence[Word], analyses: Sequence[Analysis]) -> Sentence:
    """Adds lemmas and coarse parts of speech to what the parser found."""
    tokens = []
    for i, ((word, norm, start), (tag, dep, head)) in enumerate(zip(words, analyses, strict=True)):
        if norm in _BARE_CONTRACTION and (norm == "n't" or tag in ("MD", "RB")):
            norm = _BARE_CONTRACTION[norm]
        lemma, pos = lemmatize(norm, tag), universal_pos(tag)
        if pos == "VERB" and (dep in _AUXILIARY or lemma == "be"):
            pos = "AUX"
        elif norm == "not":
            pos = "PART"
        elif dep == "mark":
            pos = "SCONJ"
        tokens.append(Token(i, word, norm, lemma, tag, pos, dep, head, start))
    return Sentence(text, tuple(tokens))
