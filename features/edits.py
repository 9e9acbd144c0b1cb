"""The words that the hypothesis adds, keeps and drops, alone and crossed."""

from natlog.features.case import Case, Features

VERSION = 1

_CROSSED = 8  # words of each side, the rarest


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    same, old, new = alignment.same, premise.lexemes, hypothesis.lexemes
    previous, last = "the start", -1
    for token in hypothesis.words:
        h = token.i
        word = f'"{token.lemma}"'
        if same[h] >= 0:
            found[f"keeps {word}"] = (1.0, (same[h],), (h,))
            now = f"kept {token.pos}" if h in new else f"kept {word}"
        else:
            found[f"adds {word}"] = (1.0, (), (h,))
            now = f"new {token.tag}" if h in new else f"new {word}"
            if h in new:
                found[f"new {word} after {previous}"] = (1.0, (), (h,))
        found[f"{now} follows {previous}"] = (1.0, (), (last, h) if last >= 0 else (h,))
        previous, last = now, h
    kept = set(hypothesis.keys)
    for token in premise.words:
        if premise.keys[token.i] not in kept:
            found[f'drops "{token.lemma}"'] = (1.0, (token.i,), ())

    dropped = sorted(alignment.dropped, key=lambda p: -old[p].rarity)[:_CROSSED]
    few = "few" if len(alignment.changes) <= 2 else "many"
    for change in sorted(alignment.changes, key=lambda change: -new[change.hypothesis].rarity)[:_CROSSED]:
        h = change.hypothesis
        word, role = new[h].lemma, hypothesis.roles[h]
        at = (1.0, (), (h,))
        found[f'adds "{word}" as {role}'] = at
        found[f'adds "{word}" among {few} new words'] = at
        found[f'adds "{word}", {change.kinship.relation if change.linked else "unaligned"}'] = at
        if change.slot >= 0:
            found[f'"{old[change.slot].lemma}" replaced by "{word}"'] = (1.0, (change.slot,), (h,))
            found[f'a word replaced by "{word}"'] = (1.0, (change.slot,), (h,))
            found[f'"{old[change.slot].lemma}" replaced'] = (1.0, (change.slot,), (h,))
        if change.linked:
            found[f'"{old[change.premise].lemma}" aligned with "{word}"'] = (1.0, (change.premise,), (h,))
        for p in dropped:
            found[f'drops "{old[p].lemma}", adds "{word}"'] = (1.0, (p,), (h,))
