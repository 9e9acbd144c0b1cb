"""What a discrepancy is, and the walks through a parse that several finders need."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from natlog.applications.matching import Match, phrase
from natlog.applications.words import members
from natlog.features.lexemes import closed_class
from natlog.features.reading import Reading
from natlog.syntax import Token

NOMINAL = ("NOUN", "PROPN")
DENYING = (closed_class("implicit negator") | members("banning", "prohibiting")) - {"few", "little"}
POSSIBILITY = members("possibility")
UNREALISED = members("unrealised")
CONDITION = members("condition")
UNIVERSAL = members("universal")
RULING = members("ruling")


class Discrepancy(NamedTuple):
    """A difference that rules out support. It `clashes` if both texts cannot be true of the same thing."""

    kind: str
    text: str
    clashes: bool = False
    tokens: tuple[int, ...] = ()  # of the statement

    def __str__(self) -> str:
        return self.text


def instead(kind: str, match: Match, p: int, h: int, *, clashes: bool) -> Discrepancy:
    return Discrepancy(kind, f"the source has “{phrase(match.old, p)}”, not “{phrase(match.new, h)}”", clashes, (h,))


def main_predicates(match: Match) -> Iterator[tuple[int, list[int]]]:
    """What the statement asserts, with the places where the evidence has it."""
    children = match.new.sentence.children
    for root in match.new.sentence.roots:
        complements = [child for child in children[root.i] if child.dep in ("acomp", "attr") and root.lemma == "be"]
        for token in (*(complements or [root]), *(child for child in children[root.i] if child.dep == "conj")):
            if token.i in match.credit and (found := match.partners(token.i)):
                yield token.i, found


def clause_of(reading: Reading, i: int) -> list[Token]:
    """A predicate and the verbs with which it shares its auxiliaries and conditions."""
    found = [reading.tokens[i]]
    while found[-1].dep in ("acomp", "attr", "xcomp", "conj"):
        own = reading.sentence.children[found[-1].i]
        if found[-1].dep == "conj" and any(child.dep in ("nsubj", "nsubjpass") for child in own):
            break
        found.append(reading.tokens[found[-1].head])
    return found


def complement_of(reading: Reading, i: int) -> Iterator[Token]:
    """The words whose complement holds this one."""
    token = reading.tokens[i]
    while token.dep in ("xcomp", "ccomp", "pcomp", "prep", "acomp", "acl", "conj"):
        own_subject = any(child.dep.startswith("nsubj") for child in reading.sentence.children[token.i])
        if (token.dep == "acl" and token.tag != "VB") or (token.dep == "conj" and own_subject):
            return
        above = reading.tokens[token.head]
        if token.dep != "conj":
            yield above
        token = above
