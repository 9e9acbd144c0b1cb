"""Each premise bigram with each hypothesis bigram that ends in the same part of speech, after Bowman et al. (2015)."""

from itertools import pairwise

from natlog.features.case import Case, Features

VERSION = 1


def extract(case: Case, found: Features) -> None:
    old = {(f"{a.norm} {b.norm}", b.pos): (a.i, b.i) for a, b in pairwise(case.premise.words)}
    for a, b in pairwise(case.hypothesis.words):
        for (words, pos), places in old.items():
            if pos == b.pos:
                found[f'premise has "{words}", hypothesis "{a.norm} {b.norm}"'] = (1.0, places, (a.i, b.i))
