"""How much of each side the alignment covers, and what its edits cost."""

from natlog.features import lexemes
from natlog.features.case import WHOLE, Case, Features, add_share, count

VERSION = 1

_SUPPORTING = frozenset(
    {
        lexemes.SYNONYM,
        lexemes.HYPERNYM,
        lexemes.DERIVATION,
        lexemes.SIMILAR,
        lexemes.ENTAILED,
        lexemes.HOLONYM,
        lexemes.RESPELLING,
    }
)
_OPPOSING = frozenset({lexemes.ANTONYM, lexemes.COHYPONYM})


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    old, new, changes = premise.lexemes, hypothesis.lexemes, alignment.changes
    total = sum(word.rarity for word in new.values())
    added = sum(new[change.hypothesis].rarity for change in changes)
    unsupported = [change for change in changes if change.kinship.relation not in _SUPPORTING]
    cost = sum(new[change.hypothesis].rarity * (1 - max(change.cosine, 0)) for change in unsupported)
    add_share(found, "weighted share of the hypothesis that is new", min(added, total), total)
    add_share(found, "edit cost over the weight of the hypothesis", min(cost, total), total)
    found[f"edit cost: about {count(int(cost / 2) * 2, 40)}"] = WHOLE
    weight = sum(word.rarity for word in old.values())
    lost = sum(old[p].rarity for p in alignment.dropped)
    add_share(found, "weighted share of the premise that is dropped", min(lost, weight), weight)

    kept = len(new) - len(changes)
    replacing = sum(change.slot >= 0 for change in unsupported)
    opposed = sum(change.kinship.relation in _OPPOSING for change in unsupported)
    at = (1.0, (), tuple(change.hypothesis for change in unsupported))
    found[f"content words kept: {count(kept, 6)}, unsupported: {count(len(unsupported), 6)}"] = at
    found[f"content words new: {count(len(changes), 5)}, dropped: {count(len(alignment.dropped), 6)}"] = WHOLE
    inserted = count(len(unsupported) - replacing)
    found[f"unsupported words inserted: {inserted}, replacing: {count(replacing, 3)}, opposed: {count(opposed, 2)}"] = (
        at
    )

    # What became of the subject, the verb and the object, together.
    fate = {change.hypothesis: change for change in changes}
    core = dict.fromkeys(("subject", "verb", "object", "oblique"), "none")
    for h in reversed(hypothesis.content):
        if hypothesis.roles[h] in core:
            change = fate.get(h)
            core[hypothesis.roles[h]] = (
                "kept" if change is None
                else "supported" if change.kinship.relation in _SUPPORTING
                else "opposed" if change.kinship.relation in _OPPOSING
                else "replaced" if change.slot >= 0
                else "new"
            )  # fmt: skip
    found[f"subject {core['subject']}, verb {core['verb']}, object {core['object']}"] = WHOLE
    found[f"verb {core['verb']}, object {core['object']}, oblique {core['oblique']}"] = WHOLE

    # Where the new words stand: a tail added to a faithful copy is the mark of a neutral pair.
    shape = "".join(
        "N" if h in fate and fate[h].kinship.relation not in _SUPPORTING else "k" for h in hypothesis.content
    )
    found[f"content words kept (k) and new (N) start {shape[:4]}"] = WHOLE
    found[f"content words kept (k) and new (N) end {shape[-4:]}"] = WHOLE
