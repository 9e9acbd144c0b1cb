"""The categories of the fallback grammar that a word may have, each with its tag and a cost."""

import math
from functools import lru_cache

from natlog.lexicons.morphology import lemmatize
from natlog.lexicons.numbers import read_quantity
from natlog.lexicons.operators import MODIFIERS
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet

Categories = dict[str, tuple[str, float]]

_CLOSED = {
    "cc": "CC", "pre": "CC", "sub": "IN", "preposition": "IN", "detsg": "DT", "detpl": "DT", "possessive": "PRP$",
    "pronounsg": "PRP", "pronounpl": "PRP", "dosg": "VBZ", "dopl": "VBP", "havesg": "VBZ", "havepl": "VBP",
    "besg": "VBZ", "bepl": "VBP", "not": "RB", "stop": ".", "then": "RB", "by": "IN", "to": "TO", "as": "IN",
    "than": "IN", "relative": "WDT", "there": "EX", "particle": "RP",
}  # fmt: skip
_AUXILIARY_TAGS = {"did": "VBD", "had": "VBD", "was": "VBD", "were": "VBD", "do": "VBP", "does": "VBZ"}
_ALSO_MAIN_VERBS = frozenset({"has", "have", "had"})
# category, tag, WordNet's part of speech, whether the form is inflected
_OPEN = (
    ("nounsg", "NN", "n", False),
    ("nounpl", "NNS", "n", True),
    ("verbsg", "VBZ", "v", True),
    ("verbpl", "VBP", "v", False),
    ("verbbase", "VB", "v", False),
    ("verbing", "VBG", "v", True),
    ("verben", "VBN", "v", True),
    ("adjective", "JJ", "a", False),
    ("comparative", "JJR", "a", True),
    ("adverb", "RB", "r", False),
)
_ENDINGS: dict[str, str | tuple[str, ...]] = {"VBZ": "s", "VBG": "ing", "JJR": ("er", "worse")}
_OVERRULING = 0.5  # the cost of a part of speech other than the tagger's


@lru_cache(20_000)
def categories(word: str, tag: str, first: bool) -> Categories:
    """`tag` is the tagger's choice, and `first` says that the word opens the text."""
    norm = word.lower()
    found: Categories = {}
    for name, closed_tag in _CLOSED.items():
        if norm in word_class(name):
            modal = "MD" if name.startswith("do") else closed_tag
            found["wh" if name == "relative" else name] = (_AUXILIARY_TAGS.get(norm, modal), 0)
    if word == ",":
        found["comma"] = (",", 0)
    if norm in word_class("name particle"):
        found["link"] = ("NNP", 0)
    if read_quantity([norm]):
        found["number"] = ("CD", 0)
    if norm in MODIFIERS["intensifier"] or (norm.endswith("ly") and tag == "RB" and norm != "only"):
        degree: Categories = {"degree": ("RB", 0)}
    else:
        degree = {}
    if word[0].isupper() and (not found or (norm in ("will", "may", "the") and tag == "NNP")):
        found["name"] = ("NNP", 0 if tag.startswith("NNP") or not first else 0.4)
    if (not found.keys() - {"name", "link"} and norm != "of") or norm in _ALSO_MAIN_VERBS:
        found |= {name: (t, cost + (word[0].isupper() and not first)) for name, (t, cost) in _open(norm, tag).items()}
    return found | degree


def _open(word: str, tagged: str) -> Categories:
    wordnet = load_wordnet()
    counts = {}
    for name, tag, pos, inflected in _OPEN:
        lemma = lemmatize(word, tag) if inflected else word
        if inflected and (not word.endswith(_ENDINGS.get(tag, "")) or (tag == "VBN" and word.endswith(("s", "ing")))):
            continue
        invariant = tag in ("NNS", "VBN") and word in word_class("invariant")
        if (lemma != word or invariant or not inflected) and (count := wordnet.frequency(lemma, pos)):
            counts[name, tag] = count
    if not counts:
        return {name: (tag, 0) for name, tag, _, _ in _OPEN if tag == tagged}
    if tagged == "NNS" and ("nounpl", "NNS") not in counts and word.endswith("s"):
        counts["nounpl", "NNS"] = 1
    most = max(counts.values())
    found = {
        name: (tag, 0 if tag[0] == tagged[:1] else _OVERRULING + math.log(most / count) / 4)
        for (name, tag), count in counts.items()
    }
    if "verben" in found:  # also the simple past, or a participle before a noun
        cost = found["verben"][1]
        found = {"verbsg": ("VBD", cost), "verbpl": ("VBD", cost), "adjective": ("JJ", cost + 1)} | found
    return found
