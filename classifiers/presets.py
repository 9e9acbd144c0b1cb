"""Named sets of feature families: the standard baselines, and the default."""

from typing import NamedTuple

from natlog.errors import InputError


class Preset(NamedTuple):
    families: tuple[str, ...]
    proofs_decide: bool = False
    for_two_labels: tuple[str, ...] = ()  # further families, which do not pay for their time with three


_UNLEXICALIZED = ("bleu", "length", "overlap")
PRESETS = {
    "majority": Preset(()),
    "hypothesis-only": Preset(("unigrams", "bigrams")),
    "overlap": Preset(("overlap",)),
    "unlexicalized": Preset(_UNLEXICALIZED),
    "unigrams": Preset((*_UNLEXICALIZED, "unigrams", "cross-unigrams")),
    "lexicalized": Preset((*_UNLEXICALIZED, "unigrams", "bigrams", "cross-unigrams", "cross-bigrams")),
    "string-similarity": Preset(("strings", "length")),
    "edit-distance": Preset(("edit-distance",)),
    "full": Preset(
        (
            "length",
            "overlap",
            "unigrams",
            "bigrams",
            "edit-distance",
            "wordnet",
            "coverage",
            "edits",
            "vectors",
            "scales",
            "minimal-pairs",
            "roles",
            "cohesion",
            "names",
            "numbers",
            "negation",
            "natural-logic",
        ),
        proofs_decide=True,
        for_two_labels=("strings",),
    ),
}
CLASSIFIERS = ("svm", "logistic", "kernel-svm")


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}; choose from {', '.join(PRESETS)}.")
    return PRESETS[name]
