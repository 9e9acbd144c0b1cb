"""WordNet's relations between the hypothesis's new words and the premise's words."""

from natlog.features import lexemes
from natlog.features.case import WHOLE, Case, Features, count

VERSION = 1

_HIERARCHY = (lexemes.SYNONYM, lexemes.HYPERNYM, lexemes.HYPONYM, lexemes.COHYPONYM, lexemes.COUSIN)


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    dropped = set(alignment.dropped)
    others = count(len(alignment.changes) - 1, 3)
    paths = 0.0
    for change in alignment.changes:
        h, (relation, distance, common) = change.hypothesis, change.kinship
        field, role = hypothesis.lexemes[h].field, hypothesis.roles[h]
        at = (1.0, (change.premise,) if change.linked else (), (h,))
        place = "in place" if change.slot == change.premise >= 0 else "elsewhere"
        found[f"{relation} as {role}, {place}"] = at
        found[f"{relation} in {field}, {place}"] = at
        found[f"{relation} {place}, other new words: {others}"] = at
        found[f"{relation} at distance {count(distance, 6)}, {'main' if common else 'other'} sense"] = at
        if change.slot >= 0:
            found[f"{premise.lexemes[change.slot].field} replaced by {field}"] = (1.0, (change.slot,), (h,))
        for p, kinship in change.kin:
            state = "dropped" if p in dropped else "kept"
            agree = "the same" if premise.roles[p] == role else "another"
            found[f"{kinship.relation} of a {state} word in {agree} role"] = (1.0, (p,), (h,))
        paths += 1 / (1 + distance) if relation in _HIERARCHY else 0
    if alignment.changes:
        found["mean path similarity of the new words"] = (paths / len(alignment.changes), (), ())
    if len(alignment.changes) <= 3:
        relations = sorted(change.kinship.relation for change in alignment.changes)
        found[f"all new words: {', '.join(relations) or 'none'}"] = WHOLE
