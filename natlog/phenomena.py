"""The kinds of inference that lead from a premise to a hypothesis, in the scheme of the METALS corpus.

They are read off the word alignment that the classifier and the explanations share.
"""

from collections.abc import Callable
from itertools import accumulate

from natlog.features import lexemes
from natlog.features.alignment import Change
from natlog.features.case import Case
from natlog.features.reading import MODIFIER, OBJECT, PREDICATE
from natlog.lexicons.tables import word_class
from natlog.syntax import Token

METALS_CODES = {
    "A1": "emotion",
    "A2": "quantity",
    "A3": "spatial",
    "A4": "event",
    "B1": "hypernymy",
    "B2": "synonymy",
    "B3": "meronymy",
    "C1": "ellipsis",
    "C2": "extraction",
    "C3": "syntactic transformation",
}

_FEELINGS = frozenset({"happy", "happily", "sad", "fun", "funny", "angry", "excited", "upset", "afraid", "scared"})
_FEELING_FIELDS = ("verb.emotion", "noun.feeling")
_PLACES = frozenset({"outside", "outdoors", "outdoor", "inside", "indoors", "indoor", "near", "nearby", "next"})
_AMOUNTS = frozenset({"multiple", "several", "many", "few", "couple", "pair", "group", "crowd", "bunch", "lot", "some"})
_SAME_MEANING = (lexemes.SYNONYM, lexemes.SIMILAR, lexemes.DERIVATION)
_PARTS = (lexemes.HOLONYM, lexemes.MERONYM)
_PASSIVE = ("nsubjpass", "agent")
_CLOSE = 0.5  # the cosine above which two words count as near-synonyms


def phenomena(case: Case) -> tuple[str, ...]:
    """The kinds that the pair shows, in METALS' order."""
    return tuple(name for name, shows in KINDS.items() if shows(case))


def _new_words(case: Case) -> list[Token]:
    return [token for token in case.hypothesis.words if case.alignment.same[token.i] < 0]


def _substitutions(case: Case) -> list[Change]:
    """New content words, other than those of place and amount."""
    tokens = case.hypothesis.tokens
    return [
        change
        for change in case.alignment.changes
        if tokens[change.hypothesis].pos != "NUM" and tokens[change.hypothesis].lemma not in _PLACES | _AMOUNTS
    ]


def _emotion(case: Case) -> bool:
    words = (case.hypothesis.lexemes[change.hypothesis] for change in case.alignment.changes)
    return any(word.lemma in _FEELINGS or word.field in _FEELING_FIELDS for word in words)


def _quantity(case: Case) -> bool:
    counted = any(token.pos == "NUM" for token in case.premise.words)
    return any(token.pos == "NUM" or (counted and token.lemma in _AMOUNTS) for token in _new_words(case))


def _spatial(case: Case) -> bool:
    return any(token.norm in _PLACES for token in _new_words(case))


def _event(case: Case) -> bool:
    """Words that nothing in the premise is kin to must come from knowledge of the situation."""
    explained = (lexemes.HYPERNYM, *_SAME_MEANING)
    changes = (change for change in _substitutions(case) if not _narrows_downward(case, change))
    distances = (1 - change.cosine for change in changes if change.kinship.relation not in explained)
    return sum(distances) > 1 - _CLOSE


def _hypernymy(case: Case) -> bool:
    """A more general noun, or a more specific one in a downward context, as under "every" and "no"."""
    tokens = case.hypothesis.tokens
    return any(
        tokens[change.hypothesis].pos in ("NOUN", "PROPN")
        and (change.kinship.relation == lexemes.HYPERNYM or _narrows_downward(case, change))
        for change in _substitutions(case)
    )


def _narrows_downward(case: Case, change: Change) -> bool:
    if change.kinship.relation != lexemes.HYPONYM:
        return False
    return any(token.norm in word_class("licensing") for token in case.premise.tokens[: change.premise])


def _synonymy(case: Case) -> bool:
    return any(
        change.kinship.relation in _SAME_MEANING
        or (
            change.cosine > _CLOSE
            and change.kinship.relation != lexemes.HYPERNYM
            and not _narrows_downward(case, change)
        )
        for change in _substitutions(case)
    )


def _meronymy(case: Case) -> bool:
    return any(change.kinship.relation in _PARTS for change in _substitutions(case))


def _extraction(case: Case) -> bool:
    """The hypothesis makes a statement of what the premise only mentions in passing."""
    premise, hypothesis, partner = case.premise, case.hypothesis, case.alignment.partner
    if any(token.dep == "expl" for token in hypothesis.words) and not any(t.dep == "expl" for t in premise.words):
        return True
    for h in hypothesis.content:
        token, p = hypothesis.tokens[h], partner[h]
        if p < 0:
            continue
        if hypothesis.roles[h] == PREDICATE and premise.roles[p] == MODIFIER:
            return True
        if hypothesis.roles[h] == OBJECT and hypothesis.tokens[token.head].dep == "ROOT" and _is_aside(case, p):
            return True
    return False


def _is_aside(case: Case, at: int) -> bool:
    """Whether a premise word describes the subject, ahead of what is said of it."""
    tokens = case.premise.tokens
    above = case.premise.governor[at]
    if not 0 <= above < at or tokens[above].dep in ("conj", "advcl"):
        return False
    main_verb = tokens[above].dep == "ROOT" and tokens[above].pos != "NOUN"
    return not main_verb and any(token.pos in ("VERB", "AUX") for token in case.premise.words if token.i > at)


def _transformation(case: Case) -> bool:
    """The same words in another voice, or in another order."""
    premise, hypothesis, same = case.premise, case.hypothesis, case.alignment.same
    kept = [same[h] for h in hypothesis.content if same[h] >= 0]
    if len(kept) < 0.6 * len(hypothesis.content) or len(kept) < 0.4 * len(premise.content):
        return False
    passive = any(token.dep in _PASSIVE for token in hypothesis.words) != any(t.dep in _PASSIVE for t in premise.words)
    passed = sum(place < furthest for place, furthest in zip(kept, accumulate(kept, max), strict=True))
    return passed >= (1 if passive else 2)


def _ellipsis(case: Case) -> bool:
    """Part of the premise is dropped, and most of the hypothesis is what remains."""
    alignment, content = case.alignment, case.hypothesis.content
    replaced = set(alignment.partner)
    if replaced.issuperset(alignment.dropped) or _extraction(case) or _transformation(case):
        return False
    return sum(alignment.partner[h] >= 0 for h in content) >= 0.7 * len(content)


KINDS: dict[str, Callable[[Case], bool]] = {
    "emotion": _emotion,
    "quantity": _quantity,
    "spatial": _spatial,
    "event": _event,
    "hypernymy": _hypernymy,
    "synonymy": _synonymy,
    "meronymy": _meronymy,
    "ellipsis": _ellipsis,
    "extraction": _extraction,
    "syntactic transformation": _transformation,
}
