"""Length difference, after Bowman et al. (2015)."""

from natlog.features.case import WHOLE, Case, Features, count

VERSION = 1


def extract(case: Case, found: Features) -> None:
    premise, hypothesis = len(case.premise.words), len(case.hypothesis.words)
    excess = hypothesis - premise
    found["length of the hypothesis over that of both"] = (hypothesis / (premise + hypothesis or 1), (), ())
    found[f"hypothesis is {'longer' if excess > 0 else 'shorter'} by {count(abs(excess) // 2 * 2, 20)} words"] = WHOLE
    found[f"hypothesis has {count(hypothesis, 20)} words"] = WHOLE
    found[f"premise has about {count(premise // 4 * 4, 48)} words"] = WHOLE
