"""Pairs that differ in one quantifier, modal, number or word, from the rows of `data/contrasts.tsv`."""

from collections.abc import Iterator

from natlog.classifiers.generated.words import Words, past, sentence, table, with_s
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from natlog.pairs import Pair

_ROWS = table("contrasts")
_LABELS = {"e": ENTAILMENT, "n": NEUTRAL, "c": CONTRADICTION}


class _Slots(dict[str, str]):
    """One filling of the slots. Any other slot is a class of words."""

    def __init__(self, words: Words) -> None:
        self._words = words
        role, role2, person = words.several("role", 3)
        name, other = words.several("name", 2)
        narrow, wide = words.pair("actor")
        high, low = words.sample(words.pair("opposites"), 2)
        small = words.randint(2, 60)
        self.update(role=role, role2=role2, roles=with_s(role), name=name, who=words.choice([f"the {person}", other]))
        self.update(narrow=narrow, wide=wide, narrows=with_s(narrow), wides=with_s(wide), high=high, low=low)
        self.update(small=str(small), big=str(small + words.randint(1, 60)), thing=words.choice(words.pair("thing")))
        verbs = zip(("", "2"), *(words.several(kind, 2) for kind in ("unrelated verb", "handle", "treat")), strict=True)
        for suffix, alone, handle, treat in verbs:
            verb, rest = (alone, "") if words.chance(0.5) else (handle, f" the {words.pair('thing')[0]}")
            forms = {
                "do": verb + rest,
                "did": past(verb) + rest,
                "does": with_s(verb) + rest,
                "handled": past(handle),
                "treated": past(treat),
            }
            self.update({slot + suffix: form for slot, form in forms.items()})

    def __missing__(self, kind: str) -> str:
        return self.setdefault(kind, self._words.pick(kind))


def contrasts(words: Words) -> Iterator[Pair]:
    """One row, in each direction whose label is not disputed."""
    *frames, forward, backward = words.choice(_ROWS)
    slots = _Slots(words)
    left, right = (" ".join(map(sentence, frame.format_map(slots).split(". "))) for frame in frames)
    for premise, hypothesis, label in ((left, right, forward), (right, left, backward)):
        if label in _LABELS:
            yield Pair(premise, hypothesis, _LABELS[label])


def terms(words: Words) -> Iterator[Pair]:
    """Bare words and phrases, with no sentence around them."""
    kind = words.choice(["actor", "thing", "mass"])
    narrow, wide = words.pair(kind)
    adjective = words.pick("actor adjective" if kind == "actor" else "thing adjective")
    narrow, wide = words.choice([(narrow, wide), (f"{adjective} {wide}", wide), (narrow, adjective)])
    yield Pair(narrow, wide, NEUTRAL if wide == adjective else ENTAILMENT)
    yield Pair(wide, narrow, NEUTRAL)
