"""The grammar's words, their regular inflections, and tidy sentences."""

import re
from functools import cache
from pathlib import Path
from random import Random

from natlog.lexicons.tables import items

_DATA = Path(__file__).parent / "data"
_PLURALS = {"man": "men", "child": "children", "ife": "ives", "foot": "feet", "tooth": "teeth", "mouse": "mice"}
_IRREGULAR = re.compile(f"(?<!hu)({'|'.join(_PLURALS)})$")


def table(name: str) -> list[list[str]]:
    lines = (_DATA / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("# ")]


@cache
def _classes() -> dict[str, list[str]]:
    return {name: items(members) for name, members in table("words")}


class Words(Random):
    """A seeded source of words."""

    def pick(self, kind: str) -> str:
        return self.choice(_classes()[kind])

    def several(self, kind: str, number: int) -> list[str]:
        return self.sample(_classes()[kind], number)

    def pair(self, kind: str) -> tuple[str, str]:
        """The two words of an entry such as "rose < flower"."""
        first, _, second = self.pick(kind).split()
        return first, second

    def chance(self, probability: float) -> bool:
        return self.random() < probability


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if ending := _IRREGULAR.search(word):
        return word[: ending.start()] + _PLURALS[ending[0]]
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "sh", "ch", "x", "go")) else f"{word}s"


def past(verb: str) -> str:
    """Also the participle."""
    return f"{verb[:-1]}ied" if re.search("[^aeiou]y$", verb) else f"{verb.removesuffix('e')}ed"


def sentence(text: str) -> str:
    """With single spaces, "an" before a vowel, a capital and a full stop."""
    text = re.sub(r"\ba (?=[aeiouAEIOU]|hour)", "an ", " ".join(text.split())).replace(" ,", ",").replace(",,", ",")
    return f"{text[0].upper()}{text[1:].rstrip(',')}."
