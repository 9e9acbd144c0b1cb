"""Relations between words: from the user's facts, natlog's tables, WordNet and training pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import permutations, product
from typing import NamedTuple

from natlog.lexicons.senses import common_senses, is_person, main_senses
from natlog.lexicons.tables import items, rows, word_class
from natlog.lexicons.user import Fact
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover.judgement import EXCLUSION, LEARNED, WORD_SENSE, Assumption, Judgement
from natlog.prover.relations import ALTERNATION, EQUIVALENT, FORWARD, NEGATION, Relation

_TABLE = "natlog's lexicon"
_ANY = "*"  # the part of speech of a user's term
_DOMINANT = 0.8  # a sense with this share of a word's tags is no assumption
_CACHED = 30_000
Key = str | int  # a word or a synset


class _Route(NamedTuple):
    """How a word leads up to another word or to a synset."""

    sources: tuple[str, ...] = ()
    sense: int | None = None  # taken for the word itself
    same: bool = True
    rank: int = 0  # tables first, then sense by sense


class Lexicon:
    """Words are lemmas, each with WordNet's part of speech, or "p" for a preposition."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._wordnet = load_wordnet()
        self._links: dict[tuple[str, str], list[tuple[str, str, bool]]] = defaultdict(list)
        self._exclusions: dict[tuple[str, str], dict[str, tuple[Relation, str]]] = defaultdict(dict)
        self._canonical: dict[tuple[str, str], str] = {}
        self._unrelated: set[tuple[str, str, str]] = set()
        self.facts = tuple(facts)
        self.terms = {term for fact in self.facts for term in (fact.left, fact.right)}
        self._read_tables()
        for left, sign, right, source in self.facts:
            if sign in "<=":
                self._links[left, _ANY].append((right, source, sign == "="))
            if sign == "=":
                self._links[right, _ANY].append((left, source, True))
            if sign in "|^":
                self._exclusions[left, _ANY][right] = self._exclusions[right, _ANY][left] = (Relation(sign), source)
        self._by_sense: dict[int, list[str]] = defaultdict(list)
        for word, pos in self._links:
            if pos in ("n", _ANY) and (senses := main_senses(word, "n")):
                for sense in senses if pos == _ANY else senses[: len(senses) == 1 or senses[0].tagged > 0]:
                    self._by_sense[sense.synset].append(word)
            elif pos == "v":
                for sense in common_senses(word, pos):
                    self._by_sense[~sense.synset].append(word)
        self.above = lru_cache(_CACHED)(self._above)
        self.keys = lru_cache(_CACHED)(self._keys)
        self.excludes = lru_cache(_CACHED)(self._excludes)

    def _read_tables(self) -> None:
        for pos, lefts, sign, rights in rows("relations"):
            for left, right in product(items(lefts), items(rights)):
                if sign == "#":
                    self._unrelated.add((left, right, pos))
                    continue
                self._links[left, pos].append((right, _TABLE, sign == "="))
                if sign == "=":
                    self._canonical[left, pos] = right
        for pos, sign, cell in rows("exclusions"):
            for one, other in permutations(items(cell), 2):
                for left, right in product(one.split("/"), other.split("/")):
                    self._exclusions[left, pos][right] = (Relation(sign), _TABLE)

    def knows(self, term: str) -> bool:
        """Whether several words make one noun."""
        return term in self.terms or (term, "n") in self._links or bool(main_senses(term, "n"))

    def _above(self, word: str, pos: str) -> dict[Key, _Route]:
        """Every word and synset that the word entails."""
        found: dict[Key, _Route] = {word: _Route()}
        for start, source, same in self._successors(word, pos, senses=True):
            if start in found:
                continue
            found[start] = _Route((source,), start if isinstance(start, int) else None, same, len(found))
            queue = [start]
            for key in queue:
                route = found[key]
                for reached, via, alike in self._successors(key, pos, senses=pos == "n" or route.sources[-1] != _TABLE):
                    if reached not in found:
                        sources = route.sources if via in route.sources else (*route.sources, via)
                        found[reached] = _Route(sources, route.sense, route.same and alike, len(found))
                        queue.append(reached)
        return found

    def _successors(self, key: Key, pos: str, *, senses: bool) -> Iterator[tuple[Key, str, bool]]:
        wordnet = self._wordnet
        if isinstance(key, str):
            yield from self._links.get((key, _ANY), ())
            yield from self._links.get((key, pos), ())
            if pos != "p" and senses:
                yield from ((sense.synset, "WordNet", True) for sense in main_senses(key, pos))
            return
        if pos == "n":
            for link in ("hypernyms", "instance_hypernyms"):
                yield from ((above, "WordNet", False) for above in wordnet.linked(link, key))
        elif pos == "v" and key >= 0:  # one level only, as the verb hierarchy soon gets vague: ~synset leads no further
            for link in ("hypernyms", "entailments"):
                yield from ((~above, "WordNet", False) for above in wordnet.linked(link, key))
        for word in self._by_sense.get(key, ()):
            links = (*self._links.get((word, _ANY), ()), *self._links.get((word, pos), ()))
            yield from ((right, source, False) for right, source, same in links if not same or source != _TABLE)

    def _keys(self, word: str, pos: str) -> tuple[Key, ...]:
        """What must be above a word for it to entail this one."""
        canonical = self._canonical.get((word, pos), word)
        keys: list[Key] = [word, canonical]
        if pos == "n" and canonical != word:
            keys += (sense.synset for sense in main_senses(canonical, pos)[:1])
        if pos != "p" and not (pos == "v" and word in word_class("light verb")):
            keys += (sense.synset for sense in common_senses(word, pos))
            if pos == "v":
                keys += (~sense.synset for sense in common_senses(word, pos))
        return tuple(keys)

    def may_entail(self, word: str, other: str, pos: str) -> bool:
        return self.is_below(word, other, pos) or self.was_learned(word, other, pos)

    def is_below(self, word: str, other: str, pos: str) -> bool:
        return not self.above(word, pos).keys().isdisjoint(self.keys(other, pos))

    def was_learned(self, word: str, other: str, pos: str) -> bool:
        return (word, other, pos) in _learned()

    def entails(self, word: str, other: str, pos: str, fold: int | None = None) -> Judgement | None:
        """≡ or ⊏, if one holds. Relations that were learned with the pairs of `fold` are left out."""
        if (word, other, pos) in self._unrelated and other not in self.terms:
            return None
        above = self.above(word, pos)
        key = min((key for key in self.keys(other, pos) if key in above), key=lambda key: above[key].rank, default=None)
        if key is None:
            if pos == "n" and other == "thing" and not is_person(word):
                return Judgement(FORWARD, _TABLE)
            if pos == "v" and self._is_phrasal_of(word, other):
                return Judgement(FORWARD, "a particle that gives a direction")
            return self._from_training(word, other, pos, fold)
        if pos == "v" and word.startswith(f"{other} ") and word.rpartition(" ")[2] not in word_class("directional"):
            return None  # whoever falls in love need not fall
        route = above[key]
        back = self.above(other, pos).get(word)
        if back and not back.same and _TABLE in back.sources and isinstance(key, int):
            return None  # the table knows better than a loose synset: scarlet is one red
        same = route.same and not self.above(other, pos).keys().isdisjoint(self.keys(word, pos))
        chosen = ((word, route.sense), (other, (key if key >= 0 else ~key) if isinstance(key, int) else None))
        senses = tuple((lemma, synset) for lemma, synset in chosen if synset is not None)
        assumptions = tuple(self._assume_sense(*sense) for sense in senses if not self._is_dominant(*sense, pos))
        return Judgement(EQUIVALENT if same else FORWARD, "; ".join(route.sources), assumptions, senses=senses)

    def _is_phrasal_of(self, phrasal: str, verb: str) -> bool:
        base, _, particle = phrasal.partition(" ")
        if base != verb or particle not in word_class("directional") or verb in word_class("light verb"):
            return False
        own = {self._wordnet.lexname(sense.synset) for sense in main_senses(phrasal, "v")}
        physical = {self._wordnet.lexname(sense.synset) for sense in main_senses(verb, "v")}
        physical &= {"verb.motion", "verb.contact", "verb.consumption", "verb.body"}
        return bool(physical) and own <= physical

    def _from_training(self, word: str, other: str, pos: str, fold: int | None) -> Judgement | None:
        folds, source = _learned().get((word, other, pos), ("", ""))
        if ("*" if fold is None else str(fold)) not in folds:
            return None
        return Judgement(FORWARD, source, (Assumption(LEARNED, f"“{word}” implies “{other}”"),))

    def _is_dominant(self, word: str, synset: int, pos: str) -> bool:
        senses = self._wordnet.senses(word, pos)
        own = sum(sense.tagged for sense in senses if sense.synset == synset)
        return len(senses) == 1 or own > _DOMINANT * sum(sense.tagged for sense in senses)

    def _assume_sense(self, word: str, synset: int) -> Assumption:
        return Assumption(WORD_SENSE, f"“{word}” means {self._wordnet.name(synset)}")

    def _excludes(self, word: str, other: str, pos: str) -> Judgement | None:
        """| or ^, if nothing can be both."""
        if word == other or self.is_below(word, other, pos) or self.is_below(other, word, pos):
            return None
        for table in (_ANY, pos):
            general = table == _ANY or pos == "n"
            for left in self.above(word, pos) if general else (word,):
                known = self._exclusions.get((left, table), {}) if isinstance(left, str) else {}
                for right, (relation, source) in known.items():
                    if right == other or (general and right in self.above(other, pos)):
                        relation = relation if (left, right) == (word, other) else ALTERNATION
                        certain = relation is NEGATION or table == _ANY
                        return Judgement(relation, source, () if certain else self._assume_exclusion(word, other))
        opposed = (
            self._kinds_differ(word, other) if pos == "n" else pos in "ar" and self._are_antonyms(word, other, pos)
        )
        return Judgement(ALTERNATION, "WordNet", self._assume_exclusion(word, other)) if opposed else None

    def _assume_exclusion(self, word: str, other: str) -> tuple[Assumption, ...]:
        return (Assumption(EXCLUSION, f"“{word}” and “{other}” do not hold of one thing at one time"),)

    def _are_antonyms(self, word: str, other: str, pos: str) -> bool:
        theirs = {sense.id for sense in common_senses(other, pos)}
        return any(not theirs.isdisjoint(self._wordnet.linked("antonyms", s.id)) for s in common_senses(word, pos))

    def _kinds_differ(self, word: str, other: str) -> bool:
        """Whether every main sense of one noun is of another natural kind than every main sense of the other."""
        pairs = list(product(main_senses(word, "n"), main_senses(other, "n")))
        return bool(pairs) and all(_disjoint(one.synset, two.synset) for one, two in pairs)


@cache
def _kinds(name: str) -> frozenset[int]:
    return frozenset(load_wordnet().named(kind) for key, cell in rows("kinds") if key == name for kind in items(cell))


def _disjoint(one: int, other: int) -> bool:
    wordnet = load_wordnet()
    above_one, above_other = wordnet.ancestors(one).keys(), wordnet.ancestors(other).keys()
    if one in above_other or other in above_one:
        return False
    tops_one, tops_other = above_one & _kinds("top"), above_other & _kinds("top")
    if tops_one and tops_other and tops_one.isdisjoint(tops_other):
        return True
    shared = above_one & above_other
    if shared.isdisjoint(_kinds("taxonomy")):
        return False
    return one not in _kinds("cross-cutting") and other not in _kinds("cross-cutting")


@cache
def _learned() -> dict[tuple[str, str, str], tuple[str, str]]:
    return {(word, other, pos): (folds, source) for pos, word, other, folds, source in rows("learned")}


@lru_cache(8)
def load_lexicon(facts: tuple[Fact, ...] = ()) -> Lexicon:
    return Lexicon(facts)
