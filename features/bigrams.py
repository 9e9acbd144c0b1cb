"""The hypothesis's pairs of adjacent words, after Bowman et al. (2015)."""

from itertools import pairwise

from natlog.features.case import Case, Features, damped

VERSION = 1


def extract(case: Case, found: Features) -> None:
    tokens = case.hypothesis.tokens
    if tokens:
        found[f'hypothesis starts with "{tokens[0].norm}"'] = (1.0, (), (0,))
    value = damped(len(tokens), 10)
    for first, second in pairwise(tokens):
        found[f'hypothesis has "{first.norm} {second.norm}"'] = (value, (), (first.i, second.i))
