"""What the prover found: its proof, or the edits by polarity, the partial join and what blocked it."""

from natlog.features.case import WHOLE, Case, Features, count

VERSION = 1

_NEAR = 3  # content words added and dropped, up to which a pair is a near copy
_SHORT = 15  # words of a premise that is seldom misread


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
    closeness = _closeness(case)
    if closeness:
        found[f"logic: no proof, {closeness}"] = WHOLE
    for name, premise_tokens, hypothesis_tokens in attempt.findings:
        found[f"logic: {name}"] = at = (1.0, premise_tokens, hypothesis_tokens)
        if closeness:
            found[f"logic: {name}, {closeness}"] = at


def _closeness(case: Case) -> str:
    """A failed proof says little of a free rewording, and much of a pair that is aligned throughout."""
    added, dropped = len(case.alignment.changes), len(case.alignment.dropped)
    if case.sole_edit:
        return "with a single replacement" if all(case.sole_edit) else "with a single insertion or deletion"
    if not added:
        return "no word new" + (" in a short pair" if len(case.premise.words) <= _SHORT else "")
    return "in a near copy" if added + dropped <= _NEAR else ""
