"""Plain stand-ins for what spaCy misreads: "at most ten", "not every", "in front of", text in capitals."""

from collections.abc import Sequence
from typing import NamedTuple

from natlog.lexicons.numbers import UNITS, read_quantity
from natlog.lexicons.operators import DETERMINERS
from natlog.lexicons.tables import items, rows, word_class
from natlog.syntax.words import Analysis, Word

FIXED = "fixed"  # the label that ties the earlier words of a phrase to its last

_PHRASES = {tuple(phrase.split()): stand_in for stand_in, cell in rows("multiwords") for phrase in items(cell)}
_DETERMINERS = {tuple(phrase.split()) for phrase in DETERMINERS} | {("any",), ("either",)}
_SINGULAR = frozenset({"a", "every", "each", "one", "single", "certain"})
_LONGEST = max(map(len, _PHRASES.keys() | _DETERMINERS))
_STARTS = frozenset(phrase[0] for phrase in _PHRASES.keys() | _DETERMINERS)
_OPENINGS = frozenset(phrase[:2] for phrase in _PHRASES.keys() | _DETERMINERS)
_ARTICLES = frozenset({"the", "these", "those"})
_AUXILIARIES = frozenset().union(
    *(word_class(verb + number) for verb in ("do", "have", "be") for number in ("sg", "pl"))
)
_FUNCTION_WORDS = frozenset().union(
    *map(word_class, ("preposition", "cc", "sub", "detsg", "detpl", "possessive", "pronounsg", "pronounpl", "relative"))
)
_ADVERBS = frozenset({"not", "no", "only", "even", "very", "almost", "nearly", "exactly", "hardly", "least", "most"})


class Draft(NamedTuple):
    """What the parser is given in place of a text's words."""

    words: list[str]
    spaces: list[bool]
    ends: list[int]  # for each, the index after the last word that it stands for

    def spread(self, found: list[Analysis], words: Sequence[Word]) -> list[Analysis]:
        """The analysis of the text's own words, from that of the draft."""
        if len(found) == len(words):
            return found
        analyses: list[Analysis] = []
        for end, (tag, dep, head) in zip(self.ends, found, strict=True):
            analyses += [(_guess_tag(word.norm), FIXED, end - 1) for word in words[len(analyses) : end - 1]]
            analyses.append((tag, dep, self.ends[head] - 1))
        return analyses


def _guess_tag(word: str) -> str:
    if read_quantity([word]):
        return "CD"
    if word in _ADVERBS:
        return "RB"
    if word in DETERMINERS:
        return "DT"
    return "IN" if word in _FUNCTION_WORDS or word in ("than", "as") else "NN" if word.isalpha() else "SYM"


def draft(words: Sequence[Word]) -> Draft:
    norms = [word.norm for word in words]
    shouting = len(words) > 2 and all(not word.text.islower() and not word.text[1:].islower() for word in words)
    result = Draft([], [], [])
    at = 0
    while at < len(words):
        word = words[at]
        end, text = _match(norms, at) or (at + 1, word.norm if shouting and word.norm != "i" else word.text)
        last = words[end - 1]
        result.words.append(text.capitalize() if at == 0 and (shouting or end > 1) else text)
        result.spaces.append(end < len(words) and words[end].start > last.start + len(last.text))
        result.ends.append(at := end)
    return result


def _match(norms: Sequence[str], at: int) -> tuple[int, str] | None:
    """The end and the stand-in of a phrase of several words that starts at `at`."""
    before = norms[at - 1] if at else ""
    if quantity := read_quantity(norms, at):
        following = norms[quantity.end] if quantity.end < len(norms) else ""
        measures = quantity.unit or quantity.value >= 20 or following.removesuffix("s") in UNITS
        if not quantity.ambiguous or measures or not at or before in _AUXILIARIES or before in _FUNCTION_WORDS:
            end = _partitive(norms, quantity.end)
            singular = quantity.value == 1 and end == quantity.end
            if end > at + 1 and not (norms[at] == "only" and before == "the"):
                return end, "one" if singular else "50" if quantity.unit and end == quantity.end else "two"
    if norms[at] not in _STARTS or at + 1 == len(norms):
        return None
    if (norms[at], norms[at + 1]) not in _OPENINGS and norms[at + 1] not in ("of", *_ARTICLES):
        return None
    for end in range(min(at + _LONGEST, len(norms)), at, -1):
        phrase = tuple(norms[at:end])
        following = norms[end] if end < len(norms) else "."
        if phrase in _PHRASES and not (phrase == ("at", "all") and following.isalpha() and following.endswith("s")):
            return end, _PHRASES[phrase]
        if phrase in _DETERMINERS and not (phrase[0] == "not" and before in _AUXILIARIES) and before != "the":
            if phrase[0] in ("the", "this", "that", "these", "those") and len(phrase) == 1:
                return None
            whole = _partitive(norms, end, bare=phrase[-1] in ("all", "both", "half", "of"))
            if whole > end:
                return whole, "some"
            if len(phrase) > 1 and following.isalpha() and following not in _FUNCTION_WORDS | _AUXILIARIES:
                return None if phrase == ("a", "little") else (end, "every" if phrase[-1] in _SINGULAR else "some")
    return None


def _partitive(norms: Sequence[str], end: int, *, bare: bool = False) -> int:
    """Takes in "of the" after a determiner; a `bare` one, such as "all", also takes "the" alone."""
    after = end + (end < len(norms) and norms[end] == "of")
    if (bare or after > end) and after + 1 < len(norms) and norms[after] in _ARTICLES and norms[after + 1].isalpha():
        return end if read_quantity(norms, after + 1) else after + 1
    return end
