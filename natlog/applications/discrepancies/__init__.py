"""The small changes that turn a faithful sentence into a false one, which word overlap does not show."""

from itertools import islice

from natlog.applications.discrepancies import conditions, modality, numbers, participants, polarity, splices
from natlog.applications.discrepancies.base import Discrepancy
from natlog.applications.discrepancies.polarity import differs_in_polarity
from natlog.applications.matching import Match

__all__ = ["Discrepancy", "differs_in_polarity", "discrepancies"]

_AFTER_A_PROOF = (conditions.terms, conditions.joint_conditions)
_FINDERS = (
    numbers.numbers,
    polarity.opposites,
    polarity.negations,
    participants.roles,
    participants.names,
    participants.pronouns,
    conditions.conditions,
    *_AFTER_A_PROOF,
    conditions.alternatives,
    conditions.restrictions,
    conditions.generalisations,
    modality.modals,
    modality.tenses,
    modality.quantifiers,
    splices.additions,
    splices.splices,
    splices.spliced_modifiers,
    splices.spliced_objects,
    splices.emptiness,
)


def discrepancies(match: Match, *, proved: bool = False) -> tuple[Discrepancy, ...]:
    """The first of each kind, about words that no earlier one is about.

    After a proof only the terms of a rule are checked: what may be done on some terms may, in logic, be done.
    """
    found: list[Discrepancy] = []
    for finder in _AFTER_A_PROOF if proved else _FINDERS:
        taken = {h for each in found for h in each.tokens if each.kind != "negation"}
        found += islice((each for each in finder(match) if each.tokens[0] not in taken or each.clashes), 1)
    return tuple(found)
