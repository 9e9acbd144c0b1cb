"""The words that the hypothesis adds, keeps and drops, alone and crossed."""

from natlog.features.case import Case, Features, damped
from natlog.features.reading import SUBJECT, VERB

VERSION = 1

_CROSSED = 8  # words of each side, the rarest
_FUNCTION_WORDS = frozenset({"ADP", "PRON", "DET", "SCONJ", "AUX"})


def extract(case: Case, found: Features) -> None:
    _words(case, found)
    _crosses(case, found)
    premise, hypothesis = case.premise, case.hypothesis
    for role in (SUBJECT, VERB):
        if (p := premise.first(role)) >= 0 and (h := hypothesis.first(role)) >= 0:
            found[f'first {role} goes from "{premise.keys[p]}" to "{hypothesis.keys[h]}"'] = (1.0, (p,), (h,))


def _words(case: Case, found: Features) -> None:
    premise, hypothesis, same = case.premise, case.hypothesis, case.alignment.same
    content, kept = hypothesis.lexemes, set(hypothesis.keys)
    dropped = [token for token in premise.words if premise.keys[token.i] not in kept]
    value = damped(len(dropped), 5)
    for token in dropped:
        found[f'drops "{token.lemma}"'] = (value, (token.i,), ())
    rivals = [token for token in dropped if token.pos in _FUNCTION_WORDS][:_CROSSED]

    new = sum(same[token.i] < 0 for token in hypothesis.words)
    adding, keeping = damped(new, 5), damped(len(hypothesis.words) - new, 2)
    value = damped(len(hypothesis.words), 9)
    previous, last = "the start", -1
    for token in hypothesis.words:
        h, word = token.i, f'"{token.lemma}"'
        if same[h] >= 0:
            found[f"keeps {word}"] = (keeping, (same[h],), (h,))
            now = f"kept {token.pos}" if h in content else f"kept {word}"
        elif h in content:
            found[f"adds {word}"] = found[f"adds {word} after {previous}"] = (adding, (), (h,))
            now = f"new {token.tag}"
        else:
            found[f"adds {word}"] = (adding, (), (h,))
            now = f"new {word}"
            for rival in rivals:
                if rival.pos == token.pos:
                    found[f'drops "{rival.lemma}", adds {word}'] = (adding * 0.7, (rival.i,), (h,))
        found[f"{now} follows {previous}"] = (value, (), (last, h) if last >= 0 else (h,))
        previous, last = now, h


def _crosses(case: Case, found: Features) -> None:
    premise, hypothesis, alignment = case.premise, case.hypothesis, case.alignment
    old, new = premise.lexemes, hypothesis.lexemes
    dropped = sorted(alignment.dropped, key=lambda p: -old[p].rarity)[:_CROSSED]
    changes = sorted(alignment.changes, key=lambda change: -new[change.hypothesis].rarity)[:_CROSSED]
    few = "few" if len(changes) <= 2 else "many"
    value, crossed = damped(len(changes), 3), damped(len(changes) * len(dropped), 6)
    for change in changes:
        h = change.hypothesis
        word, role, above = new[h].lemma, hypothesis.roles[h], hypothesis.governor[h]
        at = (value, (), (h,))
        found[f'adds "{word}" as {role}'] = at
        found[f'adds "{word}" among {few} new words'] = at
        found[f'adds "{word}", {change.kinship.relation if change.linked else "unaligned"}'] = at
        if above >= 0:
            found[f'adds "{word}" to "{hypothesis.keys[above]}"'] = (value, (), (above, h))
        if change.slot >= 0:
            gone, replaced = old[change.slot].lemma, (1.0, (change.slot,), (h,))
            found[f'"{gone}" replaced by "{word}"'] = replaced
            found[f'a word replaced by "{word}"'] = found[f'"{gone}" replaced'] = replaced
        if change.linked:
            found[f'"{old[change.premise].lemma}" aligned with "{word}"'] = (value, (change.premise,), (h,))
        for p in dropped:
            found[f'drops "{old[p].lemma}", adds "{word}"'] = (crossed, (p,), (h,))
            if premise.roles[p] == role:
                found[f'"{word}" has the role that "{old[p].lemma}" had'] = (value, (p,), (h,))
