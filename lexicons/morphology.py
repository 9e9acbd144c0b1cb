"""Lemmas and coarse parts of speech from a word and its Penn Treebank tag."""

from functools import lru_cache

from natlog.lexicons.tables import items, rows
from natlog.lexicons.wordnet import POS, load_wordnet

_UNIVERSAL = {tag: pos for pos, tags in rows("tags") for tag in tags.split()}
_IRREGULAR = {
    (form, tag): lemma for lemma, tags, forms in rows("irregular") for tag in tags.split() for form in items(forms)
}
_PRESENT = (("s", ""), ("ies", "y"), *((stem + "es", stem) for stem in ("s", "x", "z", "ch", "sh", "o")))
_PAST = (("ed", "e"), ("ed", ""), ("ied", "y"))
_COMPARATIVE = (("er", ""), ("er", "e"), ("ier", "y"))
_SUPERLATIVE = (("est", ""), ("est", "e"), ("iest", "y"))
_SUFFIXES = {
    "NNS": (*_PRESENT, ("men", "man")),
    "NNPS": _PRESENT,
    "VBZ": _PRESENT,
    "VBD": _PAST,
    "VBN": _PAST,
    "VBG": (("ing", "e"), ("ing", ""), ("ying", "ie")),
    "JJR": _COMPARATIVE,
    "RBR": _COMPARATIVE,
    "JJS": _SUPERLATIVE,
    "RBS": _SUPERLATIVE,
}
_VOWELS = frozenset("aeiouy")


def universal_pos(tag: str) -> str:
    return _UNIVERSAL.get(tag, "X")


@lru_cache(50_000)
def lemmatize(word: str, tag: str) -> str:
    """The dictionary form of a lower-case word.

    >>> lemmatize("geese", "NNS"), lemmatize("singing", "VBG"), lemmatize("hoping", "VBG")
    ('goose', 'sing', 'hope')
    """
    if lemma := _IRREGULAR.get((word, tag)):
        return lemma
    wordnet, pos = load_wordnet(), POS.get(universal_pos(tag), "")
    if tag in ("VB", "VBP") and not wordnet.senses(word, "v"):  # a mistagged inflected form
        return next((lemma for guess in ("VBD", "VBZ") if (lemma := lemmatize(word, guess)) != word), word)
    if tag == "NN" and not wordnet.senses(word, "n"):  # a mistagged plural
        return lemma if wordnet.senses(lemma := lemmatize(word, "NNS"), "n") else word
    if tag not in _SUFFIXES:
        return word
    if lemma := wordnet.irregular_base(word, pos):
        return lemma
    pos = "a" if pos == "r" else pos
    guesses = [word.removesuffix(suffix) + ending for suffix, ending in _SUFFIXES[tag] if word.endswith(suffix)]
    if known := [guess for guess in guesses if len(guess) > 1 and wordnet.senses(guess, pos)]:
        if tag in ("VBD", "VBN", "VBG") and len(known) > 1 and _would_double(known[1]):
            return known[0]
        return max(known, key=lambda guess: wordnet.frequency(guess, pos))
    if tag in ("NNS", "VBZ") and guesses and not wordnet.senses(word, pos) and not word.endswith("ss"):
        return guesses[0] or word
    return word


def _would_double(stem: str) -> bool:
    """Whether a suffix doubles the last letter: "hop" gives "hopping", so "hoping" is from "hope"."""
    return sum(letter in _VOWELS for letter in stem) == 1 and stem[-2] in _VOWELS and stem[-1] not in "wxy"
