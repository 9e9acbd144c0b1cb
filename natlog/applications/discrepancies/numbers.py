"""Numbers that are changed, misplaced or new."""

from __future__ import annotations

from collections.abc import Iterator

from natlog.applications.discrepancies.base import Discrepancy, instead
from natlog.applications.matching import SUPPORTED, Amount, Match, distance, phrase, verb_of
from natlog.applications.words import members
from natlog.features.reading import Reading

_EMPTY = members("auxiliary", "determiner")
_WINDOW = 20  # words
_BETTER = 1.5
_MONTH = 30 * 86_400  # seconds


def numbers(match: Match) -> Iterator[Discrepancy]:
    amounts = match.amounts[1]
    for amount in amounts:
        pronoun = match.new.tokens[amount.numeral].norm == "one" and not amount.interval.scale
        if not pronoun and (found := _fault(match, amount)):
            yield found
    for h in match.unsupported:
        token = match.new.tokens[h]
        if any(map(str.isdigit, token.norm)) and not any(h in each.tokens for each in amounts):  # "9:30", "X200"
            if (p := match.slot(h)) >= 0 and any(map(str.isdigit, match.old.tokens[p].norm)):
                yield instead("number", match, p, h, clashes=token.pos == "NUM")
            yield Discrepancy("number", f"the source does not give “{token.text}”", False, (h,))


def _fault(match: Match, amount: Amount) -> Discrepancy | None:
    """A number is at fault if the evidence lacks it, or has another that fits its place much better."""
    agreeing = [other for other in match.amounts[0] if amount.follows_from(other)]
    if rival := _rival_of_the_verb(match, amount, agreeing):
        return other_number(match, rival, amount, clashes=rival.interval.excludes(amount.interval))
    before = _surroundings(match.new, amount)
    if _EMPTY.isdisjoint(before[:1]) and any(_surroundings(match.old, other) == before for other in agreeing):
        return None
    rivals = [other for other in match.amounts[0] if other not in agreeing and same_measure(amount, other)]
    fit = {other: _fit(match, other, amount) for other in (*agreeing, *rivals)} if rivals else {}
    rival = max(rivals, key=fit.__getitem__, default=None)
    if rival and all(fit[rival] > _BETTER * fit[other] for other in agreeing):
        return other_number(match, rival, amount, clashes=_clashes(match, rival, amount))
    if not agreeing and match.credit.get(amount.numeral, 0) < SUPPORTED:
        words = phrase(match.new, amount.tokens[0], amount.tokens[-1])
        return Discrepancy("number", f"the source does not give “{words}”", False, (*amount.tokens,))
    return None


def _clashes(match: Match, old: Amount, new: Amount) -> bool:
    """Months and days do not convert, so they clash only when they are far apart."""
    if old.interval.scale == new.interval.scale:
        apart = old.interval.excludes(new.interval) and not _is_rounded(old, new)
    else:
        low, high = sorted(
            a.quantity.value * a.size * (_MONTH if a.interval.scale == "month" else 1) for a in (old, new)
        )
        apart = high > 1.1 * low and not old.quantity.bound and not new.quantity.bound
    return apart and not _is_unsure(match, old, new) and _measures_the_same(match, old, new)


def _rival_of_the_verb(match: Match, amount: Amount, agreeing: list[Amount]) -> Amount | None:
    """What the evidence gives for a number's verb, if it gives the number itself for a verb joined to that one."""
    old, verbs = match.old, match.same(verb_of(match.new, amount.numeral))
    owners = [old.tokens[verb_of(old, other.numeral)] for other in agreeing]
    if not owners or any(match.old_terms[owner.i] in match.kept for owner in owners):
        return None
    if not all(any(match.distance(owner.i, verb) == 0 for verb in verbs) for owner in owners):
        return None
    rivals = (other for other in match.amounts[0] if verb_of(old, other.numeral) in verbs)
    return next((other for other in rivals if same_measure(amount, other)), None)


def other_number(match: Match, old: Amount, new: Amount, *, clashes: bool) -> Discrepancy:
    theirs, ours = phrase(match.old, old.tokens[0], old.tokens[-1]), phrase(match.new, new.tokens[0], new.tokens[-1])
    return Discrepancy("number", f"the source has “{theirs}”, not “{ours}”", clashes, (*new.tokens,))


def _surroundings(reading: Reading, amount: Amount) -> list[str]:
    """The two words before a number."""
    return reading.keys[max(amount.tokens[0] - 2, 0) : amount.tokens[0]]


def same_measure(one: Amount, other: Amount) -> bool:
    times = {one.interval.scale, other.interval.scale} == {"second", "month"}
    return times or (one.is_comparable(other) and _is_year(one) == _is_year(other))


def _measures_the_same(match: Match, old: Amount, new: Amount) -> bool:
    """Whether the nouns and verbs that stand close to the statement's number stand about as close to the other."""
    for h in match.new.content:
        ours = distance(match.new, h, new.numeral)
        if ours is not None and ours <= 2 and h not in new.tokens and match.new.tokens[h].pos != "NUM":
            theirs = [steps for p in match.partners(h) if (steps := match.distance(p, old.numeral)) is not None]
            if theirs and min(theirs) > ours + 1:
                return False
    return True


def _is_unsure(match: Match, old: Amount, new: Amount) -> bool:
    """Whether only a bound differs and one side has none that is known, as in "lower than 10" and "less than 10"."""
    unknown = [
        not amount.quantity.bound and _surroundings(side, amount)[-1:] == ["than"]
        for side, amount in ((match.old, old), (match.new, new))
    ]
    bare = not old.quantity.bound or not new.quantity.bound
    return any(unknown) or (bare and old.quantity.value == new.quantity.value and old.size == new.size)


def _is_year(amount: Amount) -> bool:
    return not amount.interval.scale and not amount.counts and 1000 < amount.quantity.value < 2200


def _is_rounded(exact: Amount, round_: Amount) -> bool:
    value = round_.interval.low
    return not _is_year(exact) and abs(exact.interval.low - value) < 0.05 * value and f"{value:.0f}".endswith("00")


def _fit(match: Match, old: Amount, new: Amount) -> float:
    """How near the statement's other words stand to a number of the evidence, as they do to its own."""
    fit = 0.0
    for h in range(new.numeral - _WINDOW, new.numeral + _WINDOW):
        if h in match.credit and h not in new.tokens and match.new.tokens[h].pos != "NUM":
            found = (match.distance(p, old.numeral) for p in match.partners(h))
            if steps := [each for each in found if each is not None]:
                fit += 1 / (1 + min(steps)) ** 2 / (1 + abs(h - new.numeral)) ** 0.5
    return fit
