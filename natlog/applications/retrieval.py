"""Finds the few texts that can bear on a statement, without parsing any."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from natlog.applications.words import terms_of, words_of
from natlog.features import lexemes
from natlog.features.lexemes import Lexeme, lexeme
from natlog.features.vocabulary import load_vocabulary
from natlog.lexicons.user import Fact
from natlog.lexicons.wordnet import load_wordnet

# How well a text's word stands in for a statement's, by what the second is to the first.
_CREDIT = {
    lexemes.SYNONYM: 0.8,
    lexemes.DERIVATION: 0.8,
    lexemes.HYPERNYM: 0.7,
    lexemes.SIMILAR: 0.6,
    lexemes.ENTAILED: 0.4,
    lexemes.ANTONYM: 0.5,
    lexemes.HYPONYM: 0.5,
}
_MOST_NARROWING = 3  # steps down the hierarchy, as from "no animals" to "no dogs"
_SENSES = 3
_MOST_TERMS = 200
_MOST_LISTED = 50
_NONE = np.zeros(0, np.intp)
_LISTED = 0.9
_IN_HEADING = 0.5
_PHRASE_WEIGHT = 0.3


class Index:
    """Which texts hold each content word, and each pair of neighbouring words."""

    def __init__(self, texts: Sequence[str], headings: Sequence[str] = (), facts: Iterable[Fact] = ()) -> None:
        self.size = len(texts)
        self._holders = _postings(map(terms_of, texts))
        self._headed = _postings(map({each: terms_of(each) for each in set(headings)}.__getitem__, headings))
        self._phrases = _postings(map(_phrases, texts))
        self._lengths = np.array([len(text) for text in texts])
        self._kin: dict[str, dict[str, float]] = {}
        self._listed, self._broader = _listed(tuple(facts))
        self._meaning: dict[int, list[str]] = defaultdict(list)  # the terms that have a synset
        self._below: dict[int, list[str]] = defaultdict(list)  # and those that are a kind of it
        for term in self._holders:
            own, above = _synsets(term)
            for table, synsets in ((self._meaning, own), (self._below, above)):
                for synset in synsets:
                    table[synset].append(term)

    def __contains__(self, term: object) -> bool:
        return term in self._holders

    def coverage(self, statement: str) -> NDArray[np.float32]:
        """The share of the statement that each text (column) covers through each of its words (row)."""
        terms = list(dict.fromkeys(terms_of(statement)))[:_MOST_TERMS]
        weights = np.array([self._weight(term) for term in terms], np.float32)
        table = np.array([self._credits(term) for term in terms], np.float32).reshape(len(terms), self.size)
        for row, term in zip(table, terms, strict=True):
            headed = self._headed.get(term, _NONE)
            row[headed] = np.maximum(row[headed], _IN_HEADING)
        return table * (weights / (weights.sum() or 1))[:, None]

    def implied(self, terms: set[str]) -> set[str]:
        """The words of all that these words name, by the user's lexicon."""
        entries = (entry for term in terms for entry in self._broader.get(term, ()))
        return {word for ours, theirs in entries if ours <= terms for word in theirs}

    def closeness(self, statement: str) -> NDArray[np.float32]:
        """A bonus for each text, for the statement's pairs of neighbouring words that it has too."""
        phrases = dict.fromkeys(_phrases(statement))
        shared = np.zeros(self.size, np.float32)
        for phrase in phrases:
            shared[self._phrases.get(phrase, _NONE)] += _PHRASE_WEIGHT / len(phrases)
        return shared

    def covering(self, statement: str, most: int) -> NDArray[np.intp]:
        """The texts that have a counterpart of each of the statement's words, the closest and shortest first."""
        terms = sorted(set(terms_of(statement)), key=lambda term: (len(self._holders.get(term, ())), term))
        found, scores = np.arange(self.size if terms else 0), np.zeros(self.size, np.float32)
        for term in terms:
            if len(found) <= 1:  # only the statement itself is left
                break
            credits = self._credits(term)
            found = found[credits[found] > 0]
            scores += credits / len(terms)
        if len(found) > 1:
            scores += self.closeness(statement)
        return found[np.lexsort((self._lengths[found], -scores[found]))[:most]]

    def _credits(self, term: str) -> NDArray[np.float32]:
        """How well each text covers a word."""
        if term not in self._kin:
            self._kin[term] = self._stand_ins(term)
        credits = np.zeros(self.size, np.float32)
        for other, credit in self._kin[term].items():
            credits[self._holders[other]] = credit
        return credits

    def _stand_ins(self, term: str) -> dict[str, float]:
        """The texts' words that may stand for a term, the best last."""
        found = [(term, 1.0), *((other, _LISTED) for other in self._listed.get(term, ()))]
        for word in _lexemes(term):
            found += [(other, _CREDIT.get(kinship.relation, 0)) for other, kinship in word.listed.items()]
            for synset in word.synsets:
                found += [(other, _CREDIT[lexemes.HYPERNYM]) for other in self._below.get(synset, ())]
            for synset, (relation, distance, _) in word.reach.items():
                if distance <= _MOST_NARROWING:
                    credit = _CREDIT.get(lexemes.HYPONYM if relation == lexemes.HYPERNYM else relation, 0)
                    found += [(other, credit) for other in self._meaning.get(synset, ())]
        return {other: credit for other, credit in sorted(found, key=lambda each: each[1]) if credit and other in self}

    def _weight(self, term: str) -> float:
        """Rarity in the language, and among these texts."""
        vocabulary = load_vocabulary()
        local = math.log((self.size + 1) / max(len(self._holders.get(term, ())), 1))
        return min(vocabulary.rarity(vocabulary.rows.get(term, 0)), 9) + local


def _broader(facts: Iterable[Fact]) -> list[tuple[set[str], set[str]]]:
    """The words of each term in a user's lexicon, and those of the terms that it is or is a kind of."""
    above: dict[str, list[str]] = defaultdict(list)
    for fact in (fact for fact in facts if fact.relation in "<="):
        above[fact.left].append(fact.right)
        above[fact.right] += [fact.left] * (fact.relation == "=")
    found = []
    for start in list(above):
        reached = [start]
        for term in reached:
            reached += [other for other in above[term] if other not in reached][: _MOST_LISTED - len(reached)]
        found.append((set(terms_of(start)), set(terms_of(" ".join(reached[1:])))))
    return [(ours, theirs) for ours, theirs in found if ours and theirs]


@lru_cache(2)
def _listed(facts: tuple[Fact, ...]) -> tuple[dict[str, set[str]], dict[str, list[tuple[set[str], set[str]]]]]:
    """The words that a user's lexicon relates in any way, and `_broader` by one word of each term."""
    related: dict[str, set[str]] = defaultdict(set)
    by_word = defaultdict(list)
    broader = _broader(facts)
    for ours, theirs in [*broader, *((set(terms_of(fact.left)), set(terms_of(fact.right))) for fact in facts)]:
        for one, other in product(ours, theirs):
            related[one].add(other)
            related[other].add(one)
    for ours, theirs in broader:
        by_word[min(ours)].append((ours, theirs))
    return dict(related), dict(by_word)


def _lexemes(term: str) -> list[Lexeme]:
    wordnet = load_wordnet()
    return [lexeme(term, pos) for pos in "nvar" if wordnet.senses(term, pos)]


@lru_cache(5_000)
def _synsets(term: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A word's commonest senses and their ancestors. A `Lexeme` for each word of a book would take too much memory."""
    wordnet = load_wordnet()
    by_use = (sorted(wordnet.senses(term, pos), key=lambda sense: -sense.tagged) for pos in "nvar")
    own = tuple(sense.synset for senses in by_use for sense in senses[:_SENSES])
    return own, tuple({above for synset in own for above in wordnet.ancestors(synset)}.difference(own))


def _phrases(text: str) -> list[str]:
    words = words_of(text)
    return [f"{first} {second}" for first, second in pairwise(words)]


def _postings(texts: Iterable[list[str]]) -> dict[str, NDArray[np.intp]]:
    found: dict[str, list[int]] = defaultdict(list)
    for at, keys in enumerate(texts):
        for key in dict.fromkeys(keys):
            found[key].append(at)
    return {key: np.array(holders) for key, holders in found.items()}
