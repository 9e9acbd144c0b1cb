"""String similarities over words, stems and tags, after Malakasiotis and Androutsopoulos (2007).

Each is taken against the whole premise, and against its stretch of the hypothesis's length that fits best.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from jellyfish import soundex
from nltk.stem import PorterStemmer
from rapidfuzz.distance import JaroWinkler, Levenshtein

from natlog.features.case import Case, Features
from natlog.features.reading import Reading

VERSION = 1

_stem = lru_cache(50_000)(PorterStemmer().stem)


def extract(case: Case, found: Features) -> None:
    premise, hypothesis = _forms(case.premise), _forms(case.hypothesis)
    if not premise["words"] or not hypothesis["words"]:
        return
    stretch = _best_stretch(premise["stems"], hypothesis["stems"])
    for form, new in hypothesis.items():
        for part, old in (("", premise[form]), (", best stretch", premise[form][stretch])):
            for measure, value in _similarities(old, new):
                found[f"{measure} of {form}{part}"] = (value, (), ())


def _forms(reading: Reading) -> dict[str, list[str]]:
    words = [token.norm for token in reading.words]
    return {
        "words": words,
        "stems": [_stem(word) for word in words],
        "tags": [token.tag for token in reading.words],
        "Soundex codes": [soundex(word) if word.isascii() and word.isalpha() else word for word in words],
    }


def _best_stretch(old: list[str], new: list[str]) -> slice:
    wanted, size = set(new), min(len(old), len(new))
    hits = [0, *accumulate(word in wanted for word in old)]
    start = max(range(len(old) - size + 1), key=lambda at: hits[at + size] - hits[at])
    return slice(start, start + size)


def _similarities(old: list[str], new: list[str]) -> Iterator[tuple[str, float]]:
    """Each measure, scaled to lie between 0 and 1."""
    yield "Levenshtein similarity", Levenshtein.normalized_similarity(old, new)
    yield "Jaro-Winkler similarity", JaroWinkler.similarity(old, new)
    before, after = Counter(old), Counter(new)
    shared = before.keys() & after.keys()
    product = sum(before[word] * after[word] for word in shared)
    squares = [sum(n * n for n in side.values()) for side in (before, after)]
    yield "Manhattan distance", 1 - 2 * sum(min(before[w], after[w]) for w in shared) / (len(old) + len(new))
    yield "Euclidean distance", math.sqrt(1 - 2 * product / sum(squares))
    yield "cosine similarity", product / math.sqrt(math.prod(squares))
    yield "matching coefficient", len(shared) / len(after)
    yield "Dice coefficient", 2 * len(shared) / (len(before) + len(after))
    yield "Jaccard coefficient", len(shared) / (len(before) + len(after) - len(shared))
    ours, theirs = _trigrams(old), _trigrams(new)
    yield "character trigram distance", len(ours ^ theirs) / (len(ours) + len(theirs))


def _trigrams(words: list[str]) -> set[str]:
    text = f" {' '.join(words)} "
    return {text[at : at + 3] for at in range(len(text) - 2)}
