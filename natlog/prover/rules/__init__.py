"""The rules that license an edit. The search proposes edits, and only these decide what an edit does."""

from collections.abc import Callable, Iterator

from natlog.prover.judgement import NOT_STRICT, Edit, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.rules import comparatives, complements, deletion, logic, paraphrases, quantifiers, words
from natlog.prover.terms import Term

Comparison = Callable[[Term, Term, Knowledge], Judgement | None]
Rewrite = Callable[[Term, Knowledge], Iterator[tuple[Term, Judgement]]]

# Each judges a given pair of terms.
COMPARISONS: dict[str, Comparison] = {
    "word": words.word,
    "opposite": words.opposite,
    "preposition": words.preposition,
    "operator": words.weaker_operator,
    "tense": words.tense,
    "modifier": words.modifier,
    "name": words.short_name,
    "containment": words.containment,
    "pronoun": words.pronoun,
    "instance": words.instance,
    "colour": words.colour,
    "compound": words.compound,
    "determiner": quantifiers.determiner,
    "same referent": quantifiers.same_referent,
    "exact number": quantifiers.exact_number,
    "amount": quantifiers.amount,
    "other quantity": quantifiers.other_quantity,
    "counting": quantifiers.counting,
    "only": quantifiers.only,
    "conjunction": logic.conjunction,
    "disjunction": logic.disjunction,
    "existence": logic.existence,
    "negation": logic.negation,
    "premise": logic.premise,
    "reordering": logic.reordering,
    "deletion": deletion.deletion,
    "exclusion": paraphrases.exclusion,
    "comparison": comparatives.chain,
}
# Each lists what a term may become.
REWRITES: dict[str, Rewrite] = {
    "term": words.fused,
    "conservativity": quantifiers.conservative,
    "duality": logic.duality,
    "narrow negation": logic.absorbed,
    "distribution": logic.distributed,
    "structure": logic.restructured,
    "implicative": complements.implicative,
    "complement": complements.complement,
    "omission": complements.omission,
    "presupposition": complements.presupposition,
    "description": complements.description,
    "frame": paraphrases.frame,
    "place": paraphrases.place,
    "setting": paraphrases.setting,
    "region": paraphrases.region,
    "attachment": paraphrases.attachment,
    "predication": paraphrases.predication,
    "converse": paraphrases.temporal_converse,
}
# These hold of an asserted statement only, and not inside another.
ASSERTED_ONLY = frozenset({"omission", "presupposition", "description", "comparison"})


def is_allowed(judgement: Judgement, known: Knowledge) -> bool:
    return not (known.strict and any(assumption.kind in NOT_STRICT for assumption in judgement.assumptions))


def judge(edit: Edit, known: Knowledge) -> Judgement | None:
    """What the edit's rule says of it, or None if the rule does not license it."""
    before, after = (edit.after, edit.before) if edit.reverse else (edit.before, edit.after)
    if edit.rule in COMPARISONS:
        judgement = COMPARISONS[edit.rule](before, after, known)
    elif edit.rule in REWRITES:
        judgement = next((found for result, found in REWRITES[edit.rule](before, known) if result == after), None)
    else:
        return None
    if judgement is None or not is_allowed(judgement, known):
        return None
    return judgement.converse if edit.reverse else judgement
