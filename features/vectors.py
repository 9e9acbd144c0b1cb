"""Word-vector similarity, and distributional classes that stand in for words too rare to have their own weights."""

from natlog.features.case import WHOLE, Case, Features, damped

VERSION = 1

_CROSSED = 10  # dropped words
_TENTHS = [f"0.{tenth}" for tenth in range(10)]


def _tenth(cosine: float) -> str:
    return _TENTHS[min(int(cosine * 10), 9) if cosine > 0 else 0]


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    old, new = premise.lexemes, hypothesis.lexemes
    if not old:
        return
    nearest, topical = [], []
    dropped = [(p, old[p].classes[0], old[p].classes[1]) for p in alignment.dropped[:_CROSSED]]
    value = damped(len(alignment.changes), 3)
    crossed = damped(len(alignment.changes) * len(dropped), 5)
    for change in alignment.changes:
        h, word = change.hypothesis, new[change.hypothesis]
        broad, middling, narrow = word.classes
        best, mean = max(change.cosines), sum(change.cosines) / len(old)
        nearest.append(best)
        topical.append(mean)
        cosine, role = _tenth(best), hypothesis.roles[h]
        near = "near" if best > 0.5 else "fairly near" if best > 0.3 else "far from"
        at = (1.0, (change.premise,), (h,))
        alone = (1.0, (), (h,))
        found[f"new {role} at cosine {cosine}"] = at
        found[f"{change.kinship.relation} at cosine {_tenth(change.cosine)}"] = at
        found[f"new word of rarity {int(word.rarity)} at cosine {cosine}"] = at
        found[f"new {hypothesis.tokens[h].pos} at mean cosine {_tenth(mean * 2)}"] = alone
        alone = (value, (), (h,))
        found[f'adds "{word.lemma}" at mean cosine {_tenth(mean)}'] = alone
        found[f"adds a word like <{middling}>, {change.kinship.relation}{' in place' * (change.slot >= 0)}"] = alone
        found[f'adds "{word.lemma}", {near} the premise'] = alone
        found[f"adds a word much like <{narrow}>"] = alone
        found[f"adds a word like <{middling}>, {near} the premise"] = alone
        found[f"adds a word like <{broad}> as {role}"] = alone
        if change.slot >= 0:
            gone = old[change.slot]
            at = (1.0, (change.slot,), (h,))
            found[f"{role} replaced at cosine {_tenth(change.cosines[premise.content.index(change.slot)])}"] = at
            found[f"a word like <{gone.classes[1]}> replaced by one like <{middling}>"] = at
        if change.linked:
            found[f"a word like <{old[change.premise].classes[2]}> aligned with one like <{narrow}>"] = at
        for p, wide, closer in dropped:
            at = (crossed, (p,), (h,))
            found[f"drops a word of the class <{wide}>, adds one of <{broad}>"] = at
            found[f'drops a word like <{closer}>, adds "{word.lemma}"'] = at
    if nearest:
        found[f"least cosine of a new word: {_tenth(min(nearest))}, greatest: {_tenth(max(nearest))}"] = WHOLE
        found[f"mean cosine of the new words with the premise: {sum(topical) / len(topical) * 2.5:.1f}/2.5"] = WHOLE
        found["mean cosine of each new word with its nearest"] = (sum(nearest) / len(nearest), (), ())
