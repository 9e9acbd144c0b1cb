"""Content words and the lexical relations between them, tuned for recall: these feed features, never proofs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel, Prefix

from natlog.features.vocabulary import load_vocabulary
from natlog.lexicons.tables import items, rows, word_class
from natlog.lexicons.wordnet import Sense, load_wordnet

SAME = "same word"
SYNONYM = "synonym"
DERIVATION = "derived form"
HYPERNYM = "hypernym"
HYPONYM = "hyponym"
ANTONYM = "antonym"
COHYPONYM = "co-hyponym"
COUSIN = "distant co-hyponym"
HOLONYM = "holonym"
MERONYM = "meronym"
ENTAILED = "entailed verb"
ENTAILING = "entailing verb"
SIMILAR = "near-synonym"
RESPELLING = "similar spelling"
UNRELATED = "unrelated word"

_CONVERSE = {HYPERNYM: HYPONYM, HOLONYM: MERONYM, ENTAILED: ENTAILING}
_SYNSET_LINKS = {
    "n": {"part_holonyms": HOLONYM, "member_holonyms": HOLONYM, "substance_holonyms": HOLONYM},
    "v": {"entailments": ENTAILED, "causes": ENTAILED},
    "a": {"similar_tos": SIMILAR, "attributes": DERIVATION},
    "r": {},
}
_SENSE_LINKS = {"derivationally_related_forms": DERIVATION, "pertainyms": DERIVATION, "antonyms": ANTONYM}
_SENSES = 4  # of each word, the commonest
_STEM = 4  # letters
_NEGATIVE = re.compile(r"(?:un|non-?|dis|i[mnlr])(\w{4,})|(\w{3,})less")
_RARE = 20  # a sense is left out if another was tagged this many times as often


class Kinship(NamedTuple):
    """What the second of two words is to the first."""

    relation: str
    distance: int = 1  # steps in the hierarchy
    common: bool = True  # whether it holds of the second word's commonest sense


NO_KINSHIP = Kinship(UNRELATED, 0, common=False)
_kinship = cache(Kinship)  # a few objects, shared by all words


class Lexeme:
    """A lemma in one part of speech, with all that its common senses lead to in WordNet."""

    def __init__(self, lemma: str, pos: str) -> None:
        vocabulary, wordnet = load_vocabulary(), load_wordnet()
        self.lemma = lemma
        self.row = vocabulary.rows.get(lemma.rpartition(" ")[2], 0)  # a compound takes its head's vector
        self.stem = lemma[:_STEM]
        self.negates = _negated_stem(lemma)
        self.rarity = vocabulary.rarity(self.row)
        self.classes = vocabulary.classes(self.row)
        self.listed = _listed().get(lemma, {})
        pos = next((each for each in (pos, "n", "a", "v") if wordnet.senses(lemma, each)), pos)
        senses = _common(wordnet.senses(lemma, pos))
        self.synsets = tuple(sense.synset for sense in senses)
        self.field = wordnet.lexname(self.synsets[0]) if senses else "unknown"
        self.reach: dict[int, Kinship] = {}
        for sense in reversed(senses):
            self.reach.update(_reach(sense, pos))
        self.reach.update(dict.fromkeys(self.synsets, _kinship(SYNONYM, 0)))
        self.parents = tuple(s for s, kin in self.reach.items() if kin.distance == 1 and kin.relation in _UPWARD)
        self.near = self.synsets + self.parents

    def kinship(self, other: Lexeme) -> Kinship:
        """What `other` is to this word: "animal" is a hypernym of "dog"."""
        if other.lemma in self.listed:
            return self.listed[other.lemma]
        if self.negates == other.lemma or other.negates == self.lemma:
            return _kinship(ANTONYM)
        found = self._in_wordnet(other)
        if self.stem == other.stem and found is NO_KINSHIP and _spelled_alike(self.lemma, other.lemma):
            return _kinship(RESPELLING)
        return found

    def _in_wordnet(self, other: Lexeme) -> Kinship:
        mine, theirs = self.reach, other.reach
        if mine.keys().isdisjoint(other.near) and theirs.keys().isdisjoint(self.synsets):
            return NO_KINSHIP
        for synset in other.synsets:
            if kin := mine.get(synset):
                return _kinship(kin.relation, kin.distance, synset == other.synsets[0])
        for synset in self.synsets:
            if kin := theirs.get(synset):
                return _kinship(_CONVERSE.get(kin.relation, kin.relation), kin.distance, synset == self.synsets[0])
        for synset in other.parents:
            if (kin := mine.get(synset)) and kin.distance <= 2 and kin.relation in (*_UPWARD, ANTONYM):
                relation = {HYPERNYM: COHYPONYM if kin.distance == 1 else COUSIN}.get(kin.relation, kin.relation)
                return _kinship(relation, kin.distance + 1, False)
        return NO_KINSHIP


_UPWARD = (HYPERNYM, SIMILAR)
lexeme = lru_cache(10_000)(Lexeme)


def _negated_stem(lemma: str) -> str:
    """What is left without a negative affix."""
    affixed = _NEGATIVE.fullmatch(lemma)
    return (affixed[1] or affixed[2]) if affixed else ""


def _spelled_alike(one: str, other: str) -> bool:
    """Whether two words with the same first letters differ only in a suffix or by a slip of the finger."""
    same_stem = Prefix.similarity(one, other) >= max(_STEM, 0.7 * min(len(one), len(other)))
    return one.isalpha() and (same_stem or Indel.normalized_similarity(one, other) > 0.87)


def _common(senses: tuple[Sense, ...]) -> list[Sense]:
    ranked = sorted(senses, key=lambda sense: -sense.tagged)[:_SENSES]
    return [sense for sense in ranked if (sense.tagged + 1) * _RARE > ranked[0].tagged]


def _reach(sense: Sense, pos: str) -> Iterator[tuple[int, Kinship]]:
    """The synsets that a sense leads to. Of two ways to one synset the later counts."""
    wordnet = load_wordnet()
    for link, relation in _SYNSET_LINKS[pos].items():
        for synset in wordnet.linked(link, sense.synset):
            yield synset, _kinship(relation)
    for synset, distance in wordnet.ancestors(sense.synset).items():
        yield synset, _kinship(HYPERNYM, distance)
    for link, relation in _SENSE_LINKS.items():
        for other in wordnet.linked(link, sense.id):
            yield wordnet.synset_of(other), _kinship(relation)


@cache
def _listed() -> dict[str, dict[str, Kinship]]:
    """The everyday relations and exclusions that the lexicon lists beside WordNet."""
    found: dict[str, dict[str, Kinship]] = defaultdict(dict)
    for _, _, words, *_ in rows("exclusions"):
        for ones, others in permutations([group.split("/") for group in items(words)], 2):
            for one, other in product(ones, others):
                found[one][other] = _kinship(ANTONYM)
    for place, names in (("outdoors", ("outside", "outdoors")), ("indoors", ("inside", "indoors"))):
        for word, name in product(word_class(place), names):
            found[word][name] = _kinship(HOLONYM)
    for pos, left, sign, right, *_ in rows("relations"):
        for one, other in product(items(left), items(f"{left},{right}" if sign == "=" else right)):
            if sign == "=":
                found[one][other] = found[other][one] = _kinship(SYNONYM, 0)
            elif sign == "<":
                found[one][other] = _kinship(HYPERNYM)
                found[other][one] = _kinship(SIMILAR if pos == "a" else HYPONYM)  # readers let "small" pass for "tiny"
            else:  # a link in WordNet that readers do not assume
                found[one].setdefault(other, NO_KINSHIP)
    return dict(found)


@cache
def closed_class(name: str) -> frozenset[str]:
    """The members of a class in `data/closed_classes.tsv`."""
    lines = (Path(__file__).parent / "data" / "closed_classes.tsv").read_text(encoding="utf-8").splitlines()
    return frozenset(items(next(line for line in lines if line.startswith(f"{name}\t")).split("\t")[1]))
