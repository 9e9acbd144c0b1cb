"""The hypothesis's words, after Bowman et al. (2015)."""

from natlog.features.case import Case, Features

VERSION = 1


def extract(case: Case, found: Features) -> None:
    for token in case.hypothesis.words:
        found[f'hypothesis has "{token.norm}"'] = (1.0, (), (token.i,))
