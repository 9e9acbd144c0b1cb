"""A quick test that cuts the search: can the words of one term account for those that another asserts?"""

from functools import reduce
from operator import or_

from natlog.lexicons.senses import lies_in
from natlog.prover import terms as t
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import child_context
from natlog.prover.rules.comparatives import is_comparative
from natlog.prover.rules.paraphrases import FRAME_CHANGES
from natlog.prover.rules.words import fused
from natlog.prover.terms import Term

Word = tuple[str, str]  # a lemma and its part of speech

# Rules bring these in without a like word to start from.
_FREE = frozenset(
    {
        ("be", "v"),
        ("have", "v"),
        ("thing", "n"),
        ("person", "n"),
        ("outdoors", "r"),
        ("indoors", "r"),
        (t.UNCERTAIN, "a"),
        (t.UNCERTAIN, "r"),
    }
)
_EXISTS = ("", "exists")
_POS = t.WORDS | {t.NAME: "name", t.OPAQUE: "opaque"}


class Coverage:
    """Sets of words are bit masks."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._bits: dict[Word, int] = {}
        self._masks: dict[Term, int] = {}
        self._needs: dict[Term, frozenset[int]] = {}
        self._sources: dict[Word, int] = {}
        self.premise = self.mask(known.premise)
        self.mask(known.hypothesis)
        self._words = list(self._bits.items())
        self._resolves = ("", "pronoun") in self._bits

    def mask(self, term: Term) -> int:
        found = self._masks.get(term)
        if found is None:
            found = 0
            if term.kind in _POS:
                found = self._bit((term.word, _POS[term.kind]))
            elif term.kind == t.PRONOUN and term.word in ("he", "she", "it", "they"):
                found = self._bit(("", "pronoun"))
            elif term.kind == t.ANYTHING:
                found = self._bit(_EXISTS)
            elif term.kind == t.MODIFIED and term.mark == "privative":
                found = self._bit((term.word, "n"))
            elif term.kind == t.AND:
                for whole, _ in fused(term, self._known):
                    found |= self.mask(whole)
            for kid in term.kids:
                found |= self.mask(kid)
            self._masks[term] = found
        return found

    def _bit(self, word: Word) -> int:
        return self._bits.setdefault(word, 1 << len(self._bits))

    def covers(self, source: Term, goal: Term, *, facts: bool) -> bool:
        given = self.mask(source)
        if facts or (self._resolves and given & self._bits["", "pronoun"]):
            given |= self.premise
        for need in self.needs(goal):  # noqa: SIM110 - the search's hottest loop
            if not need & given:
                return False
        return True

    def shared(self, one: Term, other: Term) -> int:
        return (self.mask(one) & self.mask(other)).bit_count()

    def needs(self, term: Term) -> frozenset[int]:
        """For each word that the term asserts, the words that could lead to it."""
        found = self._needs.get(term)
        if found is None:
            found = self._needs[term] = self._find_needs(term)
        return found

    def _find_needs(self, term: Term) -> frozenset[int]:
        if term.kind in _POS:
            word = (term.word, _POS[term.kind])
            return frozenset(() if word in _FREE or is_comparative(term) else (self.sources(word),))
        if term.kind == t.OR:
            return frozenset.intersection(*map(self.needs, term.kids))
        if term.kind == t.AND and (whole := next(fused(term, self._known), None)):
            extra = 0
            for need in self.needs(whole[0]):
                extra |= need
            inside = set(term.kids) - set(t.conjuncts(whole[0]))
            return frozenset(need | extra * (kid in inside) for kid in term.kids for need in self.needs(kid))
        found: frozenset[int] = frozenset()
        for index, kid in enumerate(term.kids):
            direction = child_context(term, index).direction
            if direction > 0 or (direction == 0 and term.kind != t.CLAUSE and term.word not in ("generic", "the")):
                found |= self.needs(kid)
            elif term.kind == t.CLAUSE and kid is term.core and (anchor := self._anchor(kid)):
                found |= {anchor}
        return found

    def _anchor(self, core: Term) -> int:
        """What a clause denies must still have to do with some word of the source. Zero if that cannot be told."""
        if core.kind == t.CLAUSE:
            return self._anchor(core.core)
        if core.kind in (t.AND, t.OR):
            anchors = [self._anchor(kid) for kid in core.kids]
            return reduce(or_, anchors) if all(anchors) else 0
        word = (core.word, _POS.get(core.kind, ""))
        if core.kind not in t.WORDS or word in _FREE or is_comparative(core) or core.word in FRAME_CHANGES:
            return 0
        found = self.sources(word) | self._bit(_EXISTS)
        for other, bit in self._words:
            if other[1] == word[1] and (
                self._leads_to(word, other) or self._known.lexicon.excludes(word[0], other[0], word[1])
            ):
                found |= bit
        return found

    def sources(self, word: Word) -> int:
        found = self._sources.get(word)
        if found is None:
            found = self._bit(word)
            for other, bit in self._words:
                if other != word and self._leads_to(other, word):
                    found |= bit
            self._sources[word] = found
        return found

    def _leads_to(self, source: Word, goal: Word) -> bool:
        (word, pos), (other, other_pos) = source, goal
        lexicon = self._known.lexicon
        if pos == "name" or other_pos == "name":
            if pos == other_pos and (not set(word.split()).isdisjoint(other.split()) or lies_in(word, other)):
                return True
            return {pos, other_pos} <= {"name", "n"} and (
                lexicon.may_entail(word, other, "n")
                or (other_pos == "name" and (word in ("person", "thing") or lexicon.may_entail(other, word, "n")))
            )
        if pos != other_pos:
            if word == other:
                return True  # a colour as a noun
            return other_pos == "a" and pos == "v" and word.endswith(" than")
        if pos == "v" and (word.startswith(other + " ") or any(row[1] == other for row in FRAME_CHANGES.get(word, ()))):
            return True
        if pos not in ("n", "v", "a", "r"):
            return False
        return (
            lexicon.may_entail(word, other, pos)
            or (pos == "a" and lexicon.excludes(word, other, pos) is not None)
            or (bool(lexicon.facts) and lexicon.excludes(word, other, pos) is not None)
        )
