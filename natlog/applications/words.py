"""Closed classes of words, and the words of a text that has not been parsed."""

import re
from functools import cache, lru_cache
from pathlib import Path

from natlog.lexicons.morphology import lemmatize
from natlog.lexicons.numbers import read_number
from natlog.lexicons.tables import items
from natlog.syntax.words import normalize

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_CLITIC = re.compile(r"n['’]t\b|['’](?:s|re|ve|ll|d|m)\b")
_INFLECTIONS = ("NNS", "VBZ", "VBD", "VBN", "VBG")


@cache
def classes(name: str) -> tuple[frozenset[str], ...]:
    """The rows of `data/words.tsv` with this name."""
    lines = (Path(__file__).parent / "data" / "words.tsv").read_text(encoding="utf-8").splitlines()
    return tuple(frozenset(items(line.split("\t")[1])) for line in lines if line.startswith(f"{name}\t"))


def members(*names: str) -> frozenset[str]:
    return frozenset().union(*(row for name in names for row in classes(name)))


FUNCTION_WORDS = members("determiner", "pronoun", "auxiliary", "connective", "preposition")


def words_of(text: str) -> list[str]:
    """The words and numbers, in lower case."""
    return _WORD.findall(_CLITIC.sub("", normalize(text)))


def terms_of(text: str) -> list[str]:
    """The content words, each in its base form."""
    return [base_form(word) for word in words_of(text) if word not in FUNCTION_WORDS]


def content_words(text: str) -> list[str]:
    """The content words as they are written."""
    return [word for word in _WORD.findall(_CLITIC.sub("", text)) if word.lower() not in FUNCTION_WORDS]


@lru_cache(50_000)
def base_form(word: str) -> str:
    """The same for all forms of a word, whatever its part of speech, and for all spellings of a number."""
    if number := read_number([word], 0):
        return f"{number[0]:.15g}"
    for _ in range(2):  # "buildings", "building", "build"
        word = next((lemma for tag in _INFLECTIONS if (lemma := lemmatize(word, tag)) != word), word)
    return word
