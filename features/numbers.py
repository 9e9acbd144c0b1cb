"""Quantities that agree, clash or have no counterpart."""

from natlog.features.case import Case, Features, count
from natlog.features.reading import SUBJECT, Reading
from natlog.lexicons.numbers import Quantity, read_quantity

VERSION = 1

_LOOK_BACK = 4  # words of a bound and a currency sign: "no more than $"
_MOST = 20  # quantities of each side


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, partner = case.premise, case.hypothesis, case.alignment.partner
    new = _quantities(hypothesis)
    old = _quantities(premise) if new else {}
    others = count(len(case.alignment.changes), 3)
    for h, quantity in new.items():
        noun = hypothesis.governor[h]
        rivals = [p for p in old if noun >= 0 and premise.governor[p] == partner[noun] >= 0]
        about = "of the same thing" if rivals else "elsewhere"
        outcomes = {_compare(old[p], quantity): p for p in rivals or old}
        outcome = min(outcomes, key=_OUTCOMES.index, default="")
        at = (1.0, (outcomes[outcome],) if outcome else (), (h,))
        if outcome:
            found[f"number {outcome} one {about}"] = at
            found[f"number {outcome} one {about}, new words: {others}"] = at
        elif noun >= 0 and partner[noun] >= 0:
            size = "one" if quantity.value == 1 else "two" if quantity.value == 2 else "several"
            found[f"number ({size}) given to a premise {premise.tokens[partner[noun]].tag}"] = at
        else:
            found["number that the premise lacks"] = at
    for h in hypothesis.content:
        tag, p = hypothesis.tokens[h].tag, partner[h]
        if p >= 0 and {tag, premise.tokens[p].tag} == {"NN", "NNS"}:
            found[f"{hypothesis.roles[h]} becomes {'plural' if tag == 'NNS' else 'singular'}"] = (1.0, (p,), (h,))
    p, h = premise.first(SUBJECT), hypothesis.first(SUBJECT)
    if p >= 0 and h >= 0:
        subject = "the same subject" if premise.keys[p] == hypothesis.keys[h] else "the subject"
        found[f'{subject} goes from "{_counting(premise, p)}" to "{_counting(hypothesis, h)}"'] = (1.0, (p,), (h,))


def _counting(reading: Reading, noun: int) -> str:
    """What tells how many a noun phrase is about, as in "the 2 NNS"."""
    children = reading.sentence.children[noun]
    words = [reading.keys[child.i] for child in children if child.dep in ("det", "nummod")]
    return " ".join([*words, reading.tokens[noun].tag, *("and" for child in children if child.dep == "cc")])


_OUTCOMES = ("equals", "follows from", "is near", "narrows", "is below", "is above")


def _compare(old: Quantity, new: Quantity) -> str:
    before, after = old.interval(""), new.interval("")
    if before == after:
        return "equals"
    if before.within(after):
        return "follows from"
    if not before.excludes(after):
        return "narrows"
    if not new.bound and old.value > 2100 and abs(old.value - new.value) < 0.05 * old.value:
        return "is near"
    return "is below" if after.high < before.low else "is above"


def _quantities(reading: Reading) -> dict[int, Quantity]:
    """Each quantity, by the index of its last numeral."""
    numerals = [i for i in reading.content if reading.tokens[i].pos == "NUM"][:_MOST]
    words = [token.norm for token in reading.tokens] if numerals else []
    quantities, end = {}, 0
    for i in numerals:
        for start in range(max(end, i - _LOOK_BACK), i + 1):
            if (quantity := read_quantity(words, start)) and quantity.end > i:
                end = quantity.end
                quantities[max(at for at in numerals if at < end)] = quantity
                break
    return quantities
