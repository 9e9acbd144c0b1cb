"""Negation on each side, aligned words that change polarity, and changes of quantifier or modal."""

from bisect import bisect_right

from natlog.features import lexemes
from natlog.features.case import Anchor, Case, Features, count
from natlog.features.lexemes import closed_class

VERSION = 1

_IMPLICIT = closed_class("implicit negator")
_OPERATORS = closed_class("quantifier") | closed_class("modal") | closed_class("negator")
_MOST = 4  # operators of each side that are crossed


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    old, new = set(premise.keys), set(hypothesis.keys)
    at = (1.0, tuple(premise.negators), tuple(hypothesis.negators))
    sides = [
        "negated" if side.negators else "implicitly negated" if not _IMPLICIT.isdisjoint(own) else "plain"
        for side, own in ((premise, old - new), (hypothesis, new - old))
    ]
    state = f"premise {sides[0]}, hypothesis {sides[1]}"
    aligned = [h for h in hypothesis.content if alignment.partner[h] >= 0]
    share = 4 * len(aligned) // (len(hypothesis.content) or 1)
    found[f"{state}, {25 * share}% aligned"] = at
    found[f"{state}, new words: {count(len(alignment.changes))}"] = at
    opposed = [change for change in alignment.changes if change.kinship.relation == lexemes.ANTONYM]
    found[f"{state}, {'an' if opposed else 'no'} antonym"] = at
    if premise.negators or hypothesis.negators:
        relations = {change.hypothesis: change.kinship.relation for change in alignment.changes}
        flipped = 0
        for h in aligned:
            p = alignment.partner[h]
            before, after = premise.negated[p], hypothesis.negated[h]
            if before or after:
                flipped += before != after
                turn = "stays negated" if before == after else "becomes negated" if after else "is no longer negated"
                found[f"{relations.get(h, lexemes.SAME)} as {hypothesis.roles[h]} {turn}"] = (1.0, (p,), (h,))
        found[f"{state}, words that change polarity: {count(flipped)}"] = at
        _negated_words(case, found)
        for change in alignment.changes:
            if hypothesis.negated[change.hypothesis]:
                found[f'adds "{hypothesis.keys[change.hypothesis]}" under negation'] = (1.0, (), (change.hypothesis,))
    gone = [i for i, key in enumerate(premise.keys) if key in _OPERATORS and key not in new][:_MOST]
    come = [i for i, key in enumerate(hypothesis.keys) if key in _OPERATORS and key not in old][:_MOST]
    for h in come:
        word = hypothesis.keys[h]
        found[f'adds the operator "{word}", {25 * share}% aligned'] = (1.0, (), (h,))
        found[f'adds the operator "{word}", premise {sides[0]}'] = (1.0, (), (h,))
        for p in gone:
            found[f'operator "{premise.keys[p]}" gives way to "{word}"'] = (1.0, (p,), (h,))
    for p in gone:
        found[f'drops the operator "{premise.keys[p]}", hypothesis {sides[1]}'] = (1.0, (p,), ())


def _negated_words(case: Case, found: Features) -> None:
    """Whether the words just after each negator have a counterpart on the other side."""
    same, partner = case.alignment.same, case.alignment.partner
    for side, reading, other in (
        ("premise", case.premise, case.hypothesis),
        ("hypothesis", case.hypothesis, case.premise),
    ):
        both = "both sides negated" if other.negators else "one side negated"
        for i in reading.negators[:_MOST]:
            start = bisect_right(reading.content, i)
            after = reading.content[start : start + 2]
            if side == "premise":
                fates = ["kept" if p in same else "reworded" if p in partner else "unaligned" for p in after]
                at: Anchor = (1.0, (i, *after), ())
            else:
                fates = ["kept" if same[h] >= 0 else "reworded" if partner[h] >= 0 else "unaligned" for h in after]
                at = (1.0, (), (i, *after))
            found[f"{side} negates words that are {' and '.join(fates) or 'absent'}, {both}"] = at
            found[
                f'"{reading.keys[i]}" in the {side} before a word that is {fates[0] if fates else "absent"}, {both}'
            ] = at
