"""What the prover found: its proof, or the edits by polarity, the partial join and what blocked it."""

from natlog.features.case import WHOLE, Case, Features, count

VERSION = 1

_NEAR = 3  # content words added and dropped, up to which a pair is a near copy


def extract(case: Case, found: Features) -> None:
    attempt, alignment = case.attempt, case.alignment
    if attempt is None:
        return
    if attempt.proof:
        found[f"logic: proof of {attempt.proof.label}"] = WHOLE
        found[f"logic: proof of {attempt.proof.label} ({attempt.proof.kind})"] = WHOLE
        return
    added, dropped = len(alignment.changes), len(alignment.dropped)
    found[f"logic: no proof, with words new: {count(added, 3)}, dropped: {count(dropped)}"] = WHOLE
    # A failed proof says little of a free rewording, and much of a pair that is aligned throughout.
    closeness = "no word new" if not added else "in a near copy" if added + dropped <= _NEAR else ""
    for name, premise_tokens, hypothesis_tokens in attempt.findings:
        found[f"logic: {name}"] = at = (1.0, premise_tokens, hypothesis_tokens)
        if closeness:
            found[f"logic: {name}, {closeness}"] = at
