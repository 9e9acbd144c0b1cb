"""The hypothesis's words, after Bowman et al. (2015)."""

from natlog.features.case import Case, Features, damped

VERSION = 1


def extract(case: Case, found: Features) -> None:
    value = damped(len(case.hypothesis.words), 9)
    for token in case.hypothesis.words:
        found[f'hypothesis has "{token.norm}"'] = (value, (), (token.i,))
