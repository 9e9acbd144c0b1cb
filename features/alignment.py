"""The word alignment that features and explanations share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from natlog.features import lexemes
from natlog.features.lexemes import Kinship
from natlog.features.reading import Reading
from natlog.features.vocabulary import load_vocabulary

# What a relation adds to the cosine when a word chooses its partner.
_BONUS = {
    lexemes.SYNONYM: 0.6,
    lexemes.ANTONYM: 0.5,
    lexemes.HYPERNYM: 0.5,
    lexemes.DERIVATION: 0.5,
    lexemes.RESPELLING: 0.5,
    lexemes.HYPONYM: 0.35,
    lexemes.SIMILAR: 0.35,
    lexemes.HOLONYM: 0.35,
    lexemes.ENTAILED: 0.3,
    lexemes.COHYPONYM: 0.2,
    lexemes.ENTAILING: 0.2,
    lexemes.MERONYM: 0.15,
    lexemes.COUSIN: 0.05,
    lexemes.UNRELATED: 0.0,
}
_SLOT_BONUS = 0.2
_TAKEN_COST = 0.25  # of a premise word that the hypothesis repeats anyway
_LINKED = 0.45  # the least score of a link that is shown
_LONGEST_REPLACEMENT, _LONGEST_INSERTION = 3, 7  # words
_CANDIDATES = 8  # occurrences of a repeated word that are weighed


class Link(NamedTuple):
    """A premise token and a hypothesis token, by index, and what the second is to the first."""

    premise: int
    hypothesis: int
    relation: str


class Change(NamedTuple):
    """A content word that only the hypothesis has, with the premise's best partner for it."""

    hypothesis: int
    premise: int  # -1 if the premise has no content word
    kinship: Kinship
    cosine: float
    linked: bool  # the partner is close enough to count as aligned
    slot: int  # the dropped premise word whose place it takes, or -1
    kin: list[tuple[int, Kinship]]  # every related premise word
    cosines: list[float]  # with each of the premise's content words


@dataclass(frozen=True, slots=True)
class Alignment:
    """`same` and `partner` give a premise index, or -1, for each hypothesis token."""

    same: list[int]  # the same word
    partner: list[int]  # the same word or a related one
    changes: list[Change]
    dropped: list[int]  # content words that only the premise has

    @property
    def links(self) -> list[Link]:
        """Every aligned pair of tokens, in the order of the hypothesis."""
        relations = {change.hypothesis: change.kinship.relation for change in self.changes}
        return [
            Link(p, h, relations.get(h, lexemes.SAME).replace(lexemes.UNRELATED, "similar word"))
            for h, p in enumerate(self.partner)
            if p >= 0
        ]


def align(premise: Reading, hypothesis: Reading) -> Alignment:
    """Pairs equal words first, by their context where one recurs, and then each new word with its nearest."""
    same = _same_words(premise, hypothesis)
    kept = {premise.keys[p] for p in same if p >= 0}
    dropped = [p for p in premise.content if premise.keys[p] not in kept]
    added = [h for h in hypothesis.content if same[h] < 0]
    changes = _changes(premise, hypothesis, same, added, set(dropped)) if added else []
    partner = same.copy()
    for change in changes:
        if change.linked:
            partner[change.hypothesis] = change.premise
    return Alignment(same, partner, changes, dropped)


def sole_edit(premise: Reading, hypothesis: Reading) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """The tokens removed and added, if the two differ by one insertion, one deletion or one short replacement."""
    old, new = ([side.keys[token.i] for token in side.words] for side in (premise, hypothesis))
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    removed, added = len(old) - start - end, len(new) - start - end
    longest = _LONGEST_REPLACEMENT if removed and added else _LONGEST_INSERTION
    if not 0 < max(removed, added) <= min(longest, 2 * (start + end) + 1):
        return None
    spans = premise.words[start : start + removed], hypothesis.words[start : start + added]
    return tuple(token.i for token in spans[0]), tuple(token.i for token in spans[1])


def _same_words(premise: Reading, hypothesis: Reading) -> list[int]:
    places: dict[str, list[int]] = {}
    for token in premise.words:
        key = premise.keys[token.i]
        places.setdefault(key, []).append(token.i)
        if token.norm != key:
            places.setdefault(token.norm, []).append(token.i)
    same = [-1] * len(hypothesis.tokens)
    ours, theirs = [*premise.keys, ""], [*hypothesis.keys, ""]
    for token in hypothesis.words:
        h = token.i
        if not (found := places.get(theirs[h]) or places.get(token.norm)):
            continue
        best = -1
        for p in found[:_CANDIDATES] if len(found) > 1 else ():
            score = (
                2 * (ours[premise.tokens[p].head] == theirs[hypothesis.tokens[h].head])
                + (ours[p - 1] == theirs[h - 1])
                + (ours[p + 1] == theirs[h + 1])
                + (premise.roles[p] == hypothesis.roles[h])
                + (p not in same)
            )
            if score > best:
                best, same[h] = score, p
        if best < 0:
            same[h] = found[0]
    return same


def _changes(premise: Reading, hypothesis: Reading, same: list[int], added: list[int], free: set[int]) -> list[Change]:
    old = list(premise.lexemes.items())
    table = load_vocabulary().cosines([hypothesis.lexemes[h].row for h in added], [word.row for _, word in old])
    changes = []
    for h, cosines in zip(added, table, strict=True):
        new = hypothesis.lexemes[h]
        slot = _slot(premise, hypothesis, same, h, free)
        best, partner, kinship, nearest, kin = -2.0, -1, lexemes.NO_KINSHIP, 0.0, []
        for (p, word), cosine in zip(old, cosines, strict=True):
            found = word.kinship(new)
            score = cosine if p in free else cosine - _TAKEN_COST
            if p == slot:
                score += _SLOT_BONUS
            if found is not lexemes.NO_KINSHIP:
                score += _BONUS[found.relation]
                kin.append((p, found))
            if score > best:
                best, partner, kinship, nearest = score, p, found, cosine
        changes.append(Change(h, partner, kinship, nearest, best >= _LINKED, slot, kin, cosines))
    return changes


def _slot(premise: Reading, hypothesis: Reading, same: list[int], h: int, free: set[int]) -> int:
    """The dropped word that has the same role under the same word, or the same neighbours."""
    role, pos, above = hypothesis.roles[h], hypothesis.tokens[h].pos, hypothesis.governor[h]
    governor = same[above] if above >= 0 else -1
    subject = same[hypothesis.subjects[h]] if h in hypothesis.subjects else -1
    before = hypothesis.keys[h - 1] if h else "<s>"
    after = hypothesis.keys[h + 1] if h + 1 < len(same) else "."
    keys = ["<s>", *premise.keys, "."]
    best, slot = 2, -1
    for p in free:
        score = (premise.tokens[p].pos == pos) + (keys[p] == before) + (keys[p + 2] == after)
        if premise.roles[p] == role:
            score += 1 + 2 * (governor >= 0 and premise.governor[p] == governor) + (role in ("subject", "verb"))
        if subject >= 0 and premise.subjects.get(p) == subject:
            score += 2
        if score > best or (score == best and p < slot):
            best, slot = score, p
    return slot
