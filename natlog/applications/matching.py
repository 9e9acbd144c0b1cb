"""A statement laid over its evidence, word by word."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from natlog.applications.words import base_form, members, terms_of
from natlog.features import lexemes
from natlog.features.case import Case
from natlog.features.reading import SUBJECT, Reading
from natlog.lexicons.numbers import UNITS, Interval, Quantity, read_quantity
from natlog.syntax import Token

# How far a word of the evidence bears out a word of the statement, by what the second is to the first.
_CREDIT = {
    lexemes.SYNONYM: 0.9,
    lexemes.DERIVATION: 0.9,
    lexemes.HYPERNYM: 0.85,
    lexemes.RESPELLING: 0.8,
    lexemes.SIMILAR: 0.8,
    lexemes.ENTAILED: 0.8,
    lexemes.HOLONYM: 0.6,
    lexemes.HYPONYM: 0.45,
    lexemes.ENTAILING: 0.45,
}
OPPOSED = (lexemes.ANTONYM, lexemes.COHYPONYM)
SUPPORTED = 0.5  # the least credit of a word that counts as supported
_NEARBY = 0.75  # the credit of a word in the heading or just before the evidence
_TAKEN = 0.6  # what is left of the credit from a word that the statement repeats anyway
_NOUN_DISCOUNT = 0.15  # off the cosine: nouns that are used alike are seldom the same thing
_FRAMING = members("framing")
# Words, and the modals that they reword: "is allowed" and "may".
_MODALS = (
    (members("possibility"), members("possibility")),
    (members("necessity"), members("necessity")),
    (members("banning"), frozenset({"not", "no", "never", "cannot"})),
)
_CURRENCIES = ("$", "us$", "£", "€", "¥")
_SCALES = {"k": ("thousand", 1e3), "m": ("million", 1e6), "bn": ("billion", 1e9), "b": ("billion", 1e9)}
_SCALES |= {word: (word, size) for word, size in _SCALES.values()}
_SCALED = re.compile(rf"(\d{{1,6}}(?:\.\d{{1,3}})?)({'|'.join(_SCALES)})")
_LOOK_BACK = 4  # words of a bound and a currency sign
_LOOSE = ("", "about", "almost", "exactly")
_UPPER = ("at most", "less than", "between")
_MOST_AMOUNTS = 15  # of a statement; any others are compared as words
_MOST_OCCURRENCES = 6


class Context(NamedTuple):
    """What surrounds the evidence, as words in their base forms."""

    nearby: Container[str] = frozenset()
    source: Container[str] = frozenset()
    implied: Container[str] = frozenset()  # by the evidence, in a user's lexicon


class Amount(NamedTuple):
    """A number with its bound and unit."""

    tokens: range
    numeral: int
    interval: Interval  # in the base unit, if the unit is known
    quantity: Quantity
    size: float  # of its unit
    counts: str  # the noun after it, if that is no known unit

    def follows_from(self, other: Amount) -> bool:
        """A limit follows only from the same limit, since it may stand in a rule: "may keep up to two cats"."""
        scales = self.interval.scale, other.interval.scale
        if all(scales) and scales[0] != scales[1]:
            return False
        ours, theirs = (each.interval if all(scales) else each.quantity.interval("") for each in (self, other))
        bounds = self.quantity.bound, other.quantity.bound
        value, given = (each.quantity.value * (each.size if all(scales) else 1) for each in (self, other))
        if math.isclose(value, given) and (bounds[0] in _LOOSE and bounds[1] not in _UPPER):
            return True
        return ours == theirs or (theirs.within(ours) and (bounds[0] in _LOOSE or bounds[1] in _LOOSE))

    def is_comparable(self, other: Amount) -> bool:
        return self.interval.scale == other.interval.scale and self.counts == other.counts


class Match:
    """`old` is the evidence and `new` the statement. Words are token indices."""

    def __init__(self, case: Case, context: Context) -> None:
        self.old, self.new, self.alignment, self.context = case.premise, case.hypothesis, case.alignment, context
        self.old_terms, self.new_terms = _terms(self.old), _terms(self.new)
        self.places: dict[str, list[int]] = {}
        for token in self.old.words:
            for term in {self.old_terms[token.i], *_parts(token)}:
                self.places.setdefault(term, []).append(token.i)
        self.changes = {change.hypothesis: change for change in self.alignment.changes}
        self.credit = {h: self._credit(h) for h in self.new.content}

    def same(self, h: int) -> list[int]:
        """Where the evidence has this word, its aligned place first."""
        aligned = self.alignment.same[h]
        found = self.places.get(self.new_terms[h], [])[:_MOST_OCCURRENCES]
        return found if aligned < 0 else [aligned, *(p for p in found if p != aligned)]

    def partners(self, h: int) -> list[int]:
        """Where the evidence has this word, or else the word that it rewords."""
        partner = self.alignment.partner[h]
        return self.same(h) or [partner] * (partner >= 0)

    def slot(self, h: int) -> int:
        """The dropped word whose place a new one takes, or -1."""
        return self.changes[h].slot if h in self.changes else -1

    @cached_property
    def kept(self) -> set[str]:
        return {term for token in self.new.words for term in (self.new_terms[token.i], *_parts(token))}

    @cached_property
    def amounts(self) -> tuple[list[Amount], list[Amount]]:
        return list(islice(_amounts(self.old), 3 * _MOST_AMOUNTS)), list(islice(_amounts(self.new), _MOST_AMOUNTS))

    @cached_property
    def unsupported(self) -> list[int]:
        """The statement's content words that nothing in or around the evidence bears out."""
        return [h for h, credit in self.credit.items() if credit < SUPPORTED]

    @cached_property
    def links(self) -> list[tuple[int, int, int | None]]:
        """Each word of the statement and its governor, if the evidence has both, with their `distance` there."""
        found = []
        for h in self.new.content:
            above = self.governor(self.new, h)
            if above in self.new.lexemes and above != h and self.same(h) and self.same(above):
                steps = (self.distance(p, q) for p in self.same(h) for q in self.same(above))
                intact = self.is_copied(h, above) or self._is_antecedent(h, above)
                found.append(
                    (h, above, 1 if intact else min((each for each in steps if each is not None), default=None))
                )
        return found

    def is_copied(self, first: int, second: int) -> bool:
        """Whether the evidence has the statement's words from one to another just so, however the two were parsed."""
        start, end = min(first, second), max(first, second) + 1
        words = self.new_terms[start:end]
        return any(self.old_terms[p : p + len(words)] == words for p in self.same(start))

    def _is_antecedent(self, h: int, above: int) -> bool:
        """Whether the evidence has a pronoun in a word's place, and the word as a subject before that."""
        old = self.old
        pronouns = [
            token.i
            for token in old.words
            if token.tag == "PRP" and old.roles[token.i] == self.new.roles[h]
            if old.governor[token.i] in self.same(above) or token.i in map(old.subjects.get, self.same(above))
        ]
        return any(p < pronoun and old.roles[p] == SUBJECT for pronoun in pronouns for p in self.same(h))

    def root(self, p: int) -> int:
        """The root of the sentence that a word of the evidence is in."""
        return list(_ancestors(self.old, p))[-1]

    @staticmethod
    def governor(reading: Reading, i: int) -> int:
        """The content word that a word depends on. What is said after "is" depends on the subject."""
        above = reading.governor[i]
        return above if above < 0 or above in reading.lexemes else reading.subjects.get(above, -1)

    def distance(self, first: int, second: int) -> int | None:
        return distance(self.old, first, second)

    def _credit(self, h: int) -> float:
        token, term = self.new.tokens[h], self.new_terms[h]
        if token.pos == "NUM" and (own := next((each for each in self.amounts[1] if h in each.tokens), None)):
            if any(own.follows_from(other) for other in self.amounts[0]):
                return 1
        elif self.same(h) or all(part in self.places for part in _parts(token) or [term]):
            return 1
        if not any(map(str.isalnum, term)) or any(h in each.tokens and h != each.numeral for each in self.amounts[1]):
            return 1
        if term in self.context.implied and not self.new.negated[h]:
            return _CREDIT[lexemes.HYPERNYM]
        if any(token.lemma in ours and not theirs.isdisjoint(self.old.keys) for ours, theirs in _MODALS):
            return _NEARBY
        change = self.changes.get(h)
        credit = (
            _NEARBY
            if token.norm in _FRAMING or term in _FRAMING or (term in self.context.nearby and not self._displaces(h))
            else 0
        )
        if token.pos != "NUM" and change:
            credit = max(credit, *(self._worth(p, h, kinship.relation) for p, kinship in change.kin), 0)
            if change.kinship.relation not in OPPOSED and token.pos != "PROPN" and self._is_free(change.premise):
                credit = max(credit, min(change.cosine - _NOUN_DISCOUNT * (token.pos == "NOUN"), 0.7))
        return credit

    def _worth(self, p: int, h: int, relation: str) -> float:
        if relation == lexemes.ANTONYM:  # "not allowed" and "forbidden"
            return _NEARBY * (self.old.negated[p] != self.new.negated[h])
        if relation == lexemes.HYPONYM and self.old.negated[p]:  # "no animals" and "no dogs"
            relation = lexemes.HYPERNYM
        return _CREDIT.get(relation, 0) * (1 if self._is_free(p) else _TAKEN)

    def _is_free(self, p: int) -> bool:
        """Whether a word of the evidence can be reworded, since the statement does not also repeat it."""
        return p >= 0 and self.old_terms[p] not in self.kept

    def _displaces(self, h: int) -> bool:
        """Whether a word takes the place of a noun that the statement does not otherwise account for."""
        p = self.slot(h)
        others = (partner for other, partner in enumerate(self.alignment.partner) if other != h)
        return p >= 0 and self.old.tokens[p].pos == "NOUN" and self.new.tokens[h].pos == "NOUN" and p not in others


def verb_of(reading: Reading, i: int) -> int:
    """The nearest verb above a word, or the root."""
    token = reading.tokens[reading.tokens[i].head]
    while token.pos not in ("VERB", "AUX") and token.head != token.i:
        token = reading.tokens[token.head]
    return token.i


def distance(reading: Reading, first: int, second: int) -> int | None:
    """The links between two words, of which those that only join or name are free. None across sentences."""
    ours, theirs = _ancestors(reading, first), _ancestors(reading, second)
    return min((ours[i] + theirs[i] for i in ours.keys() & theirs.keys()), default=None)


@lru_cache(1024)
def _ancestors(reading: Reading, i: int) -> dict[int, int]:
    tokens, found, steps = reading.tokens, {i: 0}, 0
    while tokens[i].head != i:
        steps += tokens[i].dep not in ("conj", "appos", "compound", "prep", "agent", "xcomp")
        found[i := tokens[i].head] = steps
    return found


def phrase(reading: Reading, first: int, last: int | None = None) -> str:
    """The text from one token to another."""
    end = reading.tokens[first if last is None else last]
    return reading.sentence.text[reading.tokens[first].start : end.start + len(end.text)]


def _terms(reading: Reading) -> list[str]:
    return [
        key if token.pos in ("PRON", "NUM", "AUX") else base_form(token.norm.rstrip(".") or token.norm)
        for token, key in zip(reading.tokens, reading.keys, strict=True)
    ]


def _parts(token: Token) -> list[str]:
    """The words of a token such as "5kg" or "and/or"."""
    return [] if token.norm.isalpha() else terms_of(token.norm)


def _spelled_out(words: list[str]) -> list[str]:
    """After a currency sign, "5m" is five million."""
    for at, word in enumerate(words):
        if at > 1 and word in _SCALES and words[at - 2] in _CURRENCIES:
            words[at] = _SCALES[word][0]
        elif at and words[at - 1] in _CURRENCIES and (found := _SCALED.fullmatch(word)):
            words[at] = f"{float(found[1]) * _SCALES[found[2]][1]:.0f}"
    return words


def _amounts(reading: Reading) -> Iterator[Amount]:
    tokens, end = reading.tokens, 0
    numerals = [token.i for token in reading.words if token.pos == "NUM" or token.norm[0].isdigit()]
    words = _spelled_out([token.norm for token in tokens]) if numerals else []
    for i in numerals:
        found = ((start, read_quantity(words, start)) for start in range(max(end, i - _LOOK_BACK), i + 1))
        start, quantity = next((each for each in found if each[1] and each[1].end > i), (i, None))
        if quantity is None:
            continue
        end = quantity.end
        if words[end : end + 1] == ["("] and words[end + 2 : end + 3] == [")"]:  # "thirty (30) days"
            end += 3
        after = next((token for token in tokens[end : end + 2] if token.norm != "-"), None)
        named = after is not None and not quantity.unit and after.lemma in UNITS
        scale, size = UNITS.get(after.lemma if after and named else quantity.unit, ("", 1))
        head = tokens[tokens[quantity.end - 1].head]
        counts = head.lemma if not scale and head.i >= end and head.pos in ("NOUN", "PROPN") else ""
        span = range(start, after.i + 1 if after and named else end)
        yield Amount(span, i, quantity.interval(scale, size), quantity, size, counts)
