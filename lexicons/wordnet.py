"""WordNet 3.0, from the compiled index. A synset is an integer; a part of speech is n, v, a or r."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from natlog.lexicons.tables import DATA

INDEX = DATA / "wordnet.npz"

# Named as in NLTK's reader.
SYNSET_LINKS = (
    "hypernyms",
    "instance_hypernyms",
    "part_holonyms",
    "member_holonyms",
    "substance_holonyms",
    "entailments",
    "causes",
    "similar_tos",
    "attributes",
)
SENSE_LINKS = ("antonyms", "derivationally_related_forms", "pertainyms")

_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group location motive object "
    "person phenomenon plant possession process quantity relation shape state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion perception "
    "possession social stative weather"
)
LEXNAMES = (
    "adj.all",
    "adj.pert",
    "adv.all",
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)

# WordNet's part of speech for each Universal Dependencies one that it covers.
POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

_CACHED_WORDS = 50_000


class Sense(NamedTuple):
    """One meaning of one word."""

    id: int
    synset: int
    tagged: int  # how often it was tagged in SemCor
    proper: bool  # written with a capital


class WordNet:
    """Look-ups in the index. Lemmas are lower case, with spaces between words."""

    def __init__(self) -> None:
        with np.load(INDEX) as index:
            self._arrays: dict[str, Sequence[int]] = {name: index[name].data for name in index.files}
        self._entries = self._lines("entries")
        self._exceptions = dict(line.split("\t") for line in self._lines("exceptions"))
        self.senses = lru_cache(_CACHED_WORDS)(self._senses)
        self.ancestors = lru_cache(_CACHED_WORDS)(self._ancestors)

    def _lines(self, name: str) -> list[str]:
        return bytes(self._arrays.pop(name)).decode().split("\n")

    def _senses(self, lemma: str, pos: str) -> tuple[Sense, ...]:
        """A word's senses in WordNet's order, which is arbitrary among untagged ones: compare `tagged`."""
        entry = f"{lemma}|{pos}"
        at = bisect_left(self._entries, entry)
        if at == len(self._entries) or self._entries[at] != entry:
            return ()
        arrays = self._arrays
        return tuple(
            Sense(i, arrays["synset"][i], arrays["count"][i], bool(arrays["proper"][i]))
            for i in range(arrays["entry_ends"][at], arrays["entry_ends"][at + 1])
        )

    def _ancestors(self, synset: int) -> Mapping[int, int]:
        """Each synset at or above this one, with its distance. Instances count; cycles are harmless."""
        distances, queue = {synset: 0}, [synset]
        for below in queue:
            for above in (*self.linked("hypernyms", below), *self.linked("instance_hypernyms", below)):
                if above not in distances:
                    distances[above] = distances[below] + 1
                    queue.append(above)
        return distances

    def linked(self, link: str, source: int) -> Sequence[int]:
        """Synsets from a synset by one of SYNSET_LINKS, or sense ids from a sense id by one of SENSE_LINKS."""
        ends = self._arrays[f"{link}_ends"]
        return self._arrays[link][ends[source] : ends[source + 1]]

    def synset_of(self, sense_id: int) -> int:
        return self._arrays["synset"][sense_id]

    def word_of(self, sense_id: int) -> tuple[str, str]:
        """The lemma and part of speech of a sense."""
        lemma, pos = self._entries[bisect_right(self._arrays["entry_ends"], sense_id) - 1].split("|")
        return lemma, pos

    def lemmas(self, synset: int) -> list[str]:
        return [self.word_of(sense_id)[0] for sense_id in self.linked("members", synset)]

    def lexname(self, synset: int) -> str:
        """The lexicographer file, such as "noun.animal"."""
        return LEXNAMES[self._arrays["lexname"][synset]]

    def name(self, synset: int) -> str:
        """The usual name, such as "turtle.n.02"."""
        lemma, pos = self.word_of(self.linked("members", synset)[0])
        synsets = list(dict.fromkeys(sense.synset for sense in self.senses(lemma, pos)))
        return f"{lemma.replace(' ', '_')}.{pos}.{synsets.index(synset) + 1:02}"

    def named(self, name: str) -> int:
        """The synset with a name such as "turtle.n.02"."""
        lemma, pos, number = name.rsplit(".", 2)
        return list(dict.fromkeys(sense.synset for sense in self.senses(lemma.replace("_", " "), pos)))[int(number) - 1]

    def frequency(self, lemma: str, pos: str) -> int:
        """The word's tag count in this part of speech, plus one; zero if WordNet lacks it."""
        senses = self.senses(lemma, pos)
        return sum(sense.tagged for sense in senses) + bool(senses)

    def irregular_base(self, form: str, pos: str) -> str | None:
        """The lemma of an irregular form: "mouse" for "mice"."""
        return self._exceptions.get(f"{form}|{pos}")


@cache
def load_wordnet() -> WordNet:
    """The index, read once."""
    return WordNet()
