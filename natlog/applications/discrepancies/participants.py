"""Who does what to whom: swapped roles, other parties, new names and wrong pronouns."""

from __future__ import annotations

from collections.abc import Iterator

from natlog.applications.discrepancies.base import NOMINAL, Discrepancy, instead
from natlog.applications.matching import SUPPORTED, Match, phrase
from natlog.applications.words import members
from natlog.features import lexemes
from natlog.features.reading import OBJECT, SUBJECT, Reading
from natlog.lexicons.operators import REFERS_TO
from natlog.lexicons.tables import word_class

_PARTIES = members("party")
_SYMMETRIC = members("symmetric") | word_class("collective")
_PREDICATES = ("VERB", "ADJ", "AUX")
COMPATIBLE = (lexemes.SYNONYM, lexemes.HYPERNYM, lexemes.HYPONYM, lexemes.DERIVATION, lexemes.RESPELLING)


def _arguments(reading: Reading, verb: int) -> dict[int, str]:
    """A verb's subjects and objects, whatever the voice, and the objects of "to" and "from"."""
    found = {}
    for i in reading.content:
        if reading.governor[i] == verb and reading.tokens[i].pos in NOMINAL:
            head = reading.tokens[reading.tokens[i].head]
            if reading.roles[i] in (SUBJECT, OBJECT):
                found[i] = reading.roles[i]
            elif head.lemma in ("to", "from", "than"):
                found[i] = head.lemma
    if reading.subjects.get(verb, -1) in reading.lexemes:
        found.setdefault(reading.subjects[verb], SUBJECT)
    return found


def roles(match: Match) -> Iterator[Discrepancy]:
    """Two participants change places, or a party to the source stands where another does."""
    old, new = match.old, match.new
    for verb in (token.i for token in new.words if token.pos in _PREDICATES and token.lemma not in _SYMMETRIC):
        ours = {match.new_terms[h]: (h, role) for h, role in _arguments(new, verb).items()}
        faults = []
        for other in match.same(verb) if ours else ():
            theirs = {match.old_terms[p]: (p, role) for p, role in _arguments(old, other).items()}
            faults.append(next(_role_faults(match, theirs, ours, verb), None))
        if faults and all(faults) and faults[0]:
            yield faults[0]


def _role_faults(
    match: Match, theirs: dict[str, tuple[int, str]], ours: dict[str, tuple[int, str]], verb: int
) -> Iterator[Discrepancy]:
    for term, (h, role) in ours.items():
        if term in theirs and theirs[term][1] == role:
            continue
        for other, (p, their_role) in theirs.items():
            if their_role != role or (other in ours and ours[other][1] == role):
                continue
            if term in theirs and other in ours:
                words = f"“{phrase(match.new, h)}” and “{phrase(match.old, p)}”"
                yield Discrepancy("role", f"{words} have changed places", False, (h, ours[other][0], verb))
            elif _are_two_parties(match, p, h):
                yield instead("role", match, p, h, clashes=False)


def _are_two_parties(match: Match, p: int, h: int) -> bool:
    old, new = match.old, match.new
    if p not in old.lexemes or match.old_terms[p] in match.kept:
        return False
    phrase_terms = {match.old_terms[token.i] for token in old.sentence.subtree(old.tokens[p])}
    if match.new_terms[h] in phrase_terms or old.lexemes[p].kinship(new.lexemes[h]).relation in COMPATIBLE:
        return False
    names = [is_name(reading, i) for reading, i in ((old, p), (new, h))]
    if all(names):
        return phrase_terms.isdisjoint(match.new_terms[each.i] for each in new.sentence.subtree(new.tokens[h]))
    if old.tokens[p].lemma in _PARTIES and new.tokens[h].lemma in _PARTIES:
        return match.new_terms[h] in match.context.source
    people = old.lexemes[p].field == new.lexemes[h].field == "noun.person"
    return people and not any(names) and any(match.distance(p, q) is not None for q in match.same(h))


def is_name(reading: Reading, i: int) -> bool:
    """A proper noun without "the", which a contract's "the Tenant" is not."""
    token = reading.tokens[i]
    common = token.lemma in _PARTIES or token.tag == "NNPS" or not token.text.istitle()
    return token.pos == "PROPN" and not common and not any(c.dep == "det" for c in reading.sentence.children[i])


def names(match: Match) -> Iterator[Discrepancy]:
    old, new = match.old, match.new
    initials = "".join(token.norm[0] for token in old.words if token.text[0].isupper())
    for h, credit in match.credit.items():
        token = new.tokens[h]
        if token.pos != "PROPN" or credit >= 0.8 or not token.text[0].isupper() or token.norm in word_class("title"):
            continue
        if token.text.isupper() and token.norm.replace(".", "") in initials:
            continue
        p = match.slot(h)
        known = match.new_terms[h] in match.context.source or credit >= SUPPORTED
        if p >= 0 and old.tokens[p].pos == "PROPN" and match.old_terms[p] not in match.kept:
            whole = new.tokens[token.head] if token.dep == "compound" else token
            if not known or not any(
                match.same(each.i) for each in (whole, *new.sentence.children[whole.i]) if each.pos == "PROPN"
            ):
                yield instead("name", match, p, h, clashes=False)
        if not known:
            yield Discrepancy("name", f"the source does not name “{token.text}”", False, (h,))


def pronouns(match: Match) -> Iterator[Discrepancy]:
    def sexes(reading: Reading) -> dict[str, int]:
        return {reading.keys[t.i]: t.i for t in reading.words if REFERS_TO.get(reading.keys[t.i]) in ("male", "female")}

    ours, theirs = sexes(match.new), sexes(match.old)
    if len(ours) == len(theirs) == 1 and ours.keys() != theirs.keys():
        (p,), (h,) = theirs.values(), ours.values()
        if match.old_terms[match.old.tokens[p].head] == match.new_terms[match.new.tokens[h].head]:
            yield instead("pronoun", match, p, h, clashes=False)
