"""Which of a word's WordNet senses are common enough to reason with, and what they say about the word."""

from functools import lru_cache

from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import Sense, load_wordnet

_CACHED = 50_000
_MAIN = {"n": 1 / 3, "v": 0.6, "a": 0.6, "r": 0.6}  # of the top sense's tag count
_COMMON = {"n": 0.1, "v": 0.25, "a": 0.25, "r": 0.25}
_WELL_ATTESTED = 100  # a top sense tagged this often is a safer guess
_CONCRETE = frozenset({"noun.animal", "noun.artifact", "noun.food", "noun.plant"})


def _senses(word: str, pos: str, share: float) -> tuple[Sense, ...]:
    wordnet = load_wordnet()
    senses = wordnet.senses(word, pos)
    senses = tuple(sense for sense in senses if not sense.proper or sense.tagged) or senses
    top = max((sense.tagged for sense in senses), default=0)
    if top:
        share *= 1.5 if top >= _WELL_ATTESTED and share == _MAIN["n"] else 1
        return tuple(sense for sense in senses if sense.tagged >= share * top)
    if pos != "n":
        return senses if len(senses) <= 2 else ()
    # Untagged senses tie, but calling a person a shrimp is a figure of speech.
    return tuple(sense for sense in senses if wordnet.lexname(sense.synset) in _CONCRETE) or senses


@lru_cache(_CACHED)
def main_senses(word: str, pos: str) -> tuple[Sense, ...]:
    """The senses that a word may be taken to have in a premise."""
    return _senses(word, pos, _MAIN[pos])


@lru_cache(_CACHED)
def common_senses(word: str, pos: str) -> tuple[Sense, ...]:
    """The senses that a word may be taken to have when a more specific word leads to it."""
    return _senses(word, pos, _COMMON[pos])


@lru_cache(_CACHED)
def is_a(noun: str, kind: str) -> bool:
    """Whether a main sense of the noun falls under a named synset, such as "clothing.n.01"."""
    wordnet = load_wordnet()
    above = wordnet.named(kind)
    return any(above in wordnet.ancestors(sense.synset) for sense in main_senses(noun, "n"))


def _is_filed_under(noun: str, *lexnames: str) -> bool:
    return any(load_wordnet().lexname(sense.synset) in lexnames for sense in main_senses(noun, "n"))


def is_person(noun: str) -> bool:
    return is_a(noun, "person.n.01")


def is_animate(noun: str) -> bool:
    return is_person(noun) or is_a(noun, "animal.n.01")


def may_act(noun: str) -> bool:
    """Whether a noun could name someone, or a body or vehicle, that is given permissions."""
    senses = load_wordnet().senses(noun, "n")
    agents = ("noun.person", "noun.animal", "noun.group", "noun.location")
    named = any(load_wordnet().lexname(sense.synset) in agents for sense in common_senses(noun, "n"))
    return not senses or named or is_animate(noun) or is_a(noun, "vehicle.n.01")


@lru_cache(_CACHED)
def is_time(noun: str) -> bool:
    return noun in ("time", "tonight") or _is_filed_under(noun, "noun.time")


def is_message(noun: str) -> bool:
    """Whether a noun names something that is said or thought."""
    return _is_filed_under(noun, "noun.communication", "noun.cognition")


def is_concrete(noun: str) -> bool:
    """Whether a noun mostly names a thing or a place. An unknown one is taken to."""
    senses = main_senses(noun, "n")
    return not senses or is_a(noun, "physical_entity.n.01")


def is_wearable(noun: str) -> bool:
    return noun in word_class("wearable") or is_a(noun, "clothing.n.01") or is_a(noun, "footwear.n.02")


@lru_cache(_CACHED)
def lies_in(place: str, region: str) -> bool:
    """Whether the first place of one name is part of a place of the other."""
    wordnet = load_wordnet()
    wholes = [sense.synset for sense in wordnet.senses(place, "n")[:1] if sense.proper]
    for part in wholes:
        # Russia and Egypt are filed under two continents, and lie in neither.
        above = wordnet.linked("part_holonyms", part)
        wholes += [whole for whole in above if whole not in wholes and len(above) == 1]
    return any(sense.synset in wholes[1:] for sense in wordnet.senses(region, "n") if sense.proper)


def is_language(word: str) -> bool:
    """Whether a capitalised word names a language, which is a mass noun: fluent English."""
    return is_a(word, "natural_language.n.01")


def is_common_noun(word: str) -> bool:
    """Whether a capitalised word is more likely an ordinary noun for a person or animal than a name."""
    return is_animate(word) and any(sense.tagged >= 8 and not sense.proper for sense in main_senses(word, "n"))


@lru_cache(_CACHED)
def is_idiom(term: str) -> bool:
    """Whether a noun of two words is no kind of its last word, as a hot dog is no dog."""
    wordnet = load_wordnet()
    senses = wordnet.senses(term, "n")
    if not senses or all(sense.proper for sense in senses):
        return False
    first, _, head = term.rpartition(" ")
    if first.endswith("ed"):
        return False  # fried rice is rice
    if (wordnet.frequency(first, "a") > 5 and is_animate(head) and not any(sense.tagged for sense in senses)) and (
        is_person(head) or wordnet.lexname(senses[0].synset) == "noun.animal"
    ):
        return False  # a black cat is hardly ever a marten, nor a poor boy a sandwich
    own = {sense.synset for sense in wordnet.senses(head, "n")}
    files = {wordnet.lexname(sense.synset) for sense in common_senses(head, "n")}
    for sense in senses:
        above = wordnet.ancestors(sense.synset)
        if not own.isdisjoint(above) and (wordnet.lexname(sense.synset) in files or len(senses) == 1):
            return False
    concrete = {wordnet.lexname(sense.synset) for sense in senses} & _CONCRETE
    return bool(concrete) and (concrete.isdisjoint(files) or concrete <= {"noun.animal", "noun.food"})
