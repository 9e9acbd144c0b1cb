"""Word overlap, overall and by part of speech, after Bowman et al. (2015), and of longer n-grams."""

from itertools import pairwise

from natlog.features.case import WHOLE, Case, Features, add_share, count

VERSION = 1

_PARTS = {"NOUN": "nouns", "PROPN": "nouns", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs"}


def extract(case: Case, found: Features) -> None:
    premise, hypothesis = ([side.keys[token.i] for token in side.words] for side in (case.premise, case.hypothesis))
    old, new = set(premise), set(hypothesis)
    shared = len(old & new)
    found[f"words in common: {count(shared, 12)}"] = WHOLE
    add_share(found, "share of hypothesis words in the premise", shared, len(new))
    add_share(found, "share of premise words in the hypothesis", shared, len(old))
    before, after = list(pairwise(premise)), list(pairwise(hypothesis))
    bigrams, trigrams = set(after), set(pairwise(after))
    add_share(found, "share of hypothesis bigrams in the premise", len(bigrams.intersection(before)), len(bigrams))
    shared = len(trigrams.intersection(pairwise(before)))
    add_share(found, "share of hypothesis trigrams in the premise", shared, len(trigrams))
    parts: dict[str, list[bool]] = {}
    for token, key in zip(case.hypothesis.words, hypothesis, strict=True):
        if token.pos in _PARTS:
            parts.setdefault(_PARTS[token.pos], []).append(key in old)
    for part, matches in parts.items():
        matched = sum(matches)
        found[f"share of hypothesis {part} in the premise"] = (matched / len(matches), (), ())
        found[f"hypothesis {part}: {count(matched, 3)} in the premise, {count(len(matches) - matched, 3)} new"] = WHOLE
