"""What the evidence says only on a condition, with a limit or as a possibility, and the statement says flatly."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import dropwhile, product, takewhile

from natlog.applications.discrepancies.base import (
    CONDITION,
    DENYING,
    POSSIBILITY,
    RULING,
    UNIVERSAL,
    UNREALISED,
    Discrepancy,
    clause_of,
    complement_of,
    main_predicates,
)
from natlog.applications.discrepancies.modality import modality
from natlog.applications.discrepancies.numbers import other_number, same_measure
from natlog.applications.discrepancies.polarity import is_denied
from natlog.applications.matching import Match, phrase
from natlog.applications.words import members
from natlog.features.lexemes import HYPERNYM
from natlog.features.reading import Reading
from natlog.prover import polarity
from natlog.syntax import Token

_CONDITIONAL = members("conditional")
_TERMS_OF_RIGHT = members("terms")
_DOWNWARD = UNIVERSAL | CONDITION | DENYING | RULING
_FREE_CHOICE = (UNIVERSAL - {"all"}) | CONDITION | DENYING | POSSIBILITY
_PROVISO = members("proviso")


def conditions(match: Match) -> Iterator[Discrepancy]:
    """The statement asserts what the evidence has only under "if", or under a verb such as "hope"."""
    if (POSSIBILITY | UNREALISED).isdisjoint(match.kept - match.places.keys()):  # or it has a hedge of its own
        for h, found in main_predicates(match):
            reasons = [_unasserted(match, p) for p in found]
            if all(reasons):
                yield Discrepancy("condition", reasons[0], False, (h,))


def _unasserted(match: Match, p: int) -> str:
    """Why the evidence does not assert a predicate as flatly as the statement does, if it does not."""
    old, own = match.old, {token.norm for token in match.new.words}.union(match.new.keys)
    for above in complement_of(old, p):
        if above.lemma in UNREALISED and match.old_terms[above.i] not in match.kept:
            return f"the source has “{phrase(old, p)}” only under “{above.text}”"
    for child in _dependents(old, p) if CONDITION.isdisjoint(own) else ():
        if child.dep == "mark" and child.norm in CONDITION:
            return f"the source has “{phrase(old, p)}” only under “{child.text}”"
        words = _words(old, child) if child.dep in ("advcl", "prep") else []
        conditional = any(token.norm in CONDITION for token in words[:2]) and words[0].norm != "even"
        if conditional and (_CONDITIONAL.isdisjoint(own) or _is_dropped(match, words)):
            return _adds(old, words)
    return ""


def joint_conditions(match: Match) -> Iterator[Discrepancy]:
    """Of "if A and B" the statement keeps only "if A". The parser often ends the condition too early."""
    old, partner = match.old, match.alignment.partner
    for h, p in enumerate(partner) if {"and", "or"}.isdisjoint(match.new.keys) else ():
        if p >= 0 and old.keys[p] == "if":
            condition = takewhile(lambda token: token.norm not in (",", ";", "."), old.tokens[p:])
            rest = list(dropwhile(lambda token: token.norm != "and", condition))
            verbs = {token.i for token in rest if token.pos in ("VERB", "AUX") and token.dep == "conj"}
            if verbs and verbs.isdisjoint(partner):
                yield Discrepancy("condition", _adds(old, rest), False, (h,))


def alternatives(match: Match) -> Iterator[Discrepancy]:
    """Of "A or B" the statement asserts A, which only a negation, a condition or a permission allows."""
    old, partner = match.old, match.alignment.partner
    if "or" in match.new.keys or old.negators or not _FREE_CHOICE.isdisjoint(old.keys):
        return
    for token in (token for token in old.words if token.norm == "or"):
        parts = [token.head, *(child.i for child in old.sentence.children[token.head] if child.dep == "conj")]
        kept = [p for p in parts if match.old_terms[p] in match.kept and p in partner]
        if kept and len(kept) < len(parts) and old.tokens[kept[0]].pos != "NUM":
            text = f"the source leaves a choice: “{phrase(old, parts[0], parts[-1])}”"
            yield Discrepancy("condition", text, False, (partner.index(kept[0]),))


def terms(match: Match) -> Iterator[Discrepancy]:
    """The statement keeps a right or a duty, and drops or loosens the terms that come with it."""
    old = match.old
    for h, (p, *others) in main_predicates(match) if not RULING.isdisjoint(old.keys) else ():
        if others or not (modal := modality(old, p)) or is_denied(old, old.tokens[p]):
            continue
        openings = _TERMS_OF_RIGHT if modal.lemma in ("may", "can") else ("when", "whenever")
        for words in (_words(old, child) for child in _dependents(old, p) if child.dep in ("prep", "advcl")):
            if _is_dropped(match, words) and words[0].lemma in openings:
                yield Discrepancy("condition", _adds(old, words), False, (h,))
        for theirs, ours in product(*match.amounts):
            limits = theirs.quantity.bound and ours.quantity.bound and same_measure(ours, theirs)
            if limits and not any(map(ours.follows_from, match.amounts[0])):
                yield other_number(match, theirs, ours, clashes=False)


def restrictions(match: Match) -> Iterator[Discrepancy]:
    """The statement drops words where that makes it stronger: under "no", "not", "every" or "if"."""
    old, partner = match.old, match.alignment.partner
    if not old.negators and _DOWNWARD.isdisjoint(old.keys):
        return
    limits = [
        (t.head, _words(old, t)) for t in old.words if t.head in partner and t.i not in partner and _limits(old, t)
    ]
    if limits := [(p, words) for p, words in limits if _is_dropped(match, words) and not _is_aside(old, words[0])]:
        marks = polarity(old.sentence)
        for p, words in limits:
            if marks[p].signature.direction < 0 or _is_ruled(old, p):
                text = f"the source limits “{phrase(old, p)}” to “{phrase(old, words[0].i, words[-1].i)}”"
                yield Discrepancy("restriction", text, False, (partner.index(p),))


def generalisations(match: Match) -> Iterator[Discrepancy]:
    """The statement has a broader word where that makes it stronger: "no dogs" for "no poodles"."""
    old = match.old
    broader = [
        change
        for h, change in match.changes.items()
        if change.kinship.relation == HYPERNYM or match.new_terms[h] in match.context.implied
        if change.premise >= 0 and not match.same(h) and match.old_terms[change.premise] not in match.kept
    ]
    if broader and (old.negators or not _DOWNWARD.isdisjoint(old.keys)):
        marks = polarity(old.sentence)
        for change in broader:
            if marks[change.premise].signature.direction < 0 or _is_ruled(old, change.premise):
                text = f"the source speaks only of “{phrase(old, change.premise)}”"
                yield Discrepancy("restriction", text, False, (change.hypothesis,))


def _dependents(reading: Reading, predicate: int) -> Iterator[Token]:
    return (child for verb in clause_of(reading, predicate) for child in reading.sentence.children[verb.i])


def _words(reading: Reading, head: Token) -> list[Token]:
    return [token for token in reading.sentence.subtree(head) if token.pos != "PUNCT"]


def _is_dropped(match: Match, words: list[Token]) -> bool:
    """Whether a phrase of the evidence has content words, and the statement none of them in any form."""
    content = [token.i for token in words if token.i in match.old.lexemes]
    return bool(content) and not any(p in match.alignment.partner or match.old_terms[p] in match.kept for p in content)


def _adds(reading: Reading, words: list[Token]) -> str:
    return f"the source adds “{phrase(reading, words[0].i, words[-1].i)}”"


def _limits(reading: Reading, token: Token) -> bool:
    """Whether a word narrows a noun, or sets a time or a proviso for a verb."""
    if reading.tokens[token.head].pos == "NOUN" and token.lemma not in ("in", "on", "at"):
        return token.dep in ("amod", "relcl", "acl", "prep", "compound")
    return token.dep in ("prep", "advcl") and reading.sentence.subtree(token)[0].lemma in _PROVISO


def _is_ruled(reading: Reading, noun: int) -> bool:
    """Whether a bare plural is the subject of a rule, which then holds of all: "children must leave"."""
    token, children = reading.tokens[noun], reading.sentence.children
    bare = token.tag == "NNS" and not any(child.dep in ("det", "nummod", "poss") for child in children[noun])
    return bare and token.dep.startswith("nsubj") and any(child.lemma in RULING for child in children[token.head])


def _is_aside(reading: Reading, first: Token) -> bool:
    return first.i > 0 and reading.tokens[first.i - 1].norm in (",", "(")
