"""BLEU of the hypothesis against the premise, with n-grams of up to four words, after Bowman et al. (2015)."""

from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from natlog.features.case import Case, Features, add_share

VERSION = 1

_WEIGHTS = [(1 / n,) * n for n in range(1, 5)]
_SMOOTHING = SmoothingFunction().method1


def extract(case: Case, found: Features) -> None:
    premise, hypothesis = ([token.norm for token in side.words] for side in (case.premise, case.hypothesis))
    for n, score in enumerate(sentence_bleu([premise], hypothesis, _WEIGHTS, _SMOOTHING), start=1):
        add_share(found, f"BLEU-{n}", score)
