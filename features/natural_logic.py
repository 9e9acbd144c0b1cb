"""What the prover found: edits by polarity, projected relations, the partial join, and what blocked the proof."""

from natlog.features.case import Case, Features

VERSION = 1


def extract(case: Case, found: Features) -> None:
    if case.attempt is None:
        return
    for name, premise_tokens, hypothesis_tokens in case.attempt.findings:
        found[f"logic: {name}"] = (1.0, tuple(premise_tokens), tuple(hypothesis_tokens))
