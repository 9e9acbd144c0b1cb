"""Proper names that are kept, respelled, abbreviated, replaced or new."""

from rapidfuzz.distance import JaroWinkler

from natlog.features.case import WHOLE, Case, Features, count

VERSION = 1

_RESPELLED = 0.9


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    names = sum(hypothesis.tokens[h].pos == "PROPN" for h in hypothesis.content)
    if not names:
        return
    gone = [premise.tokens[p] for p in alignment.dropped if premise.tokens[p].pos == "PROPN"]
    initials = "".join(token.norm[0] for token in premise.words if token.text[0].isupper())
    new = 0
    for change in alignment.changes:
        token = hypothesis.tokens[change.hypothesis]
        if token.pos != "PROPN":
            continue
        at = (1.0, (), (token.i,))
        if token.text.isupper() and len(token.text) > 1 and token.norm.replace(".", "") in initials:
            found["name abbreviated"] = at
        elif any(JaroWinkler.similarity(token.norm, other.norm) > _RESPELLED for other in gone):
            found["name respelled"] = at
        else:
            new += 1
            replaces = any(other.i == change.slot for other in gone)
            kind = "replaces a name" if replaces else "while one is dropped" if gone else "while none is dropped"
            found[f"new name {kind}, {change.kinship.relation}"] = at
    found[f"names kept: {count(names - new, 3)}, new: {count(new, 3)}, dropped: {count(len(gone), 3)}"] = WHOLE
