"""Pairs that differ by widening or narrowing a phrase. The label follows from the polarity of its place."""

from collections.abc import Iterator
from typing import NamedTuple

from natlog.classifiers.generated.words import Words, past, sentence, table, with_s
from natlog.labels import ENTAILMENT, NEUTRAL
from natlog.pairs import Pair

Mark = int | None  # 1 upward, -1 downward, 0 neither, None disputed


class Site(NamedTuple):
    """A place that can hold a narrower or a wider expression."""

    narrow: str
    wide: str
    mark: Mark
    usual: str | None = None  # what it mostly holds when another site is edited


Parts = list[str | Site]

_MARKS = {"1": 1, "-1": -1, "0": 0, "?": None}
_DETERMINERS = [(words, n == "plural", _MARKS[left], _MARKS[right]) for words, n, left, right in table("determiners")]
_OBJECT_DETERMINERS = [row for row in _DETERMINERS if not row[0].startswith(("not ", "only", "neither"))]
_PRONOUNS = [("I", True, 1), ("we", True, 1), ("they", True, 1), ("she", False, 1), ("he", False, 1)]
_PRONOUNS += [("nobody", False, -1), ("no one", False, -1), ("everyone", False, 1), ("someone", False, 1)]
# What stands before a bare verb: for a singular subject, for a plural one, and its polarity.
_AUXILIARIES = [
    ("did not", "did not", -1),
    ("didn't", "didn't", -1),
    ("doesn't", "don't", -1),
    ("does not", "do not", -1),
    ("will never", "will never", -1),
    ("can't", "can't", -1),
    ("won't", "won't", -1),
    ("refused to", "refused to", -1),
    ("failed to", "failed to", -1),
    ("will", "will", 1),
    ("can", "can", 1),
    ("managed to", "managed to", 1),
    ("has to", "have to", 1),
]
_FRAMES = [
    ("if {}, {}", -1),
    ("whenever {}, {}", -1),
    ("every time {}, {}", -1),
    ("{}, and {}", 1),
    ("{}, but {}", 1),
]


def monotonicity(words: Words) -> Iterator[Pair]:
    """One sentence with one or two edits, in both directions."""
    parts = _sentence(words)
    sites = [at for at, part in enumerate(parts) if isinstance(part, Site) and part.mark is not None]
    edited = words.sample(sites, min(len(sites), 2 if words.chance(0.12) else 1))
    first, second, directions = [], [], set()
    for at, part in enumerate(parts):
        if isinstance(part, str):
            before = after = part
        elif at in edited:
            widens = words.chance(0.5)
            before, after = (part.narrow, part.wide) if widens else (part.wide, part.narrow)
            directions.add(_under(part.mark, 1 if widens else -1))
        else:
            before = after = part.usual if part.usual is not None and words.chance(0.85) else words.choice(part[:2])
        first.append(before)
        second.append(after)
    if edited:
        one, other = sentence(" ".join(first)), sentence(" ".join(second))
        yield Pair(one, other, ENTAILMENT if directions == {1} else NEUTRAL)
        yield Pair(other, one, ENTAILMENT if directions == {-1} else NEUTRAL)


def _under(outer: Mark, inner: Mark) -> Mark:
    return None if outer is None or inner is None else outer * inner


def _sentence(words: Words) -> Parts:
    roll = words.random()
    if roll < 0.12:
        frame, mark = words.choice(_FRAMES)
        opening, middle, _ = frame.split("{}")
        return [opening, *_clause(words, mark, simple=True), middle, *_clause(words, 1, simple=True)]
    if roll < 0.16:
        return [
            words.choice(["it is not true that", "I doubt that", "I don't think"]),
            *_clause(words, -1, simple=True),
        ]
    if roll < 0.22:
        opening, mark = words.choice([("there are no", -1), ("there are some", 1), ("there aren't any", -1)])
        return [opening, *_nominal(words, words.choice(["actor", "thing"]), mark, True, 0), words.pick("postmodifier")]
    return _clause(words, 1)


def _clause(words: Words, mark: Mark, *, simple: bool = False) -> Parts:
    subject: Parts
    scope: Mark
    if words.chance(0.7 if simple else 0.35):
        name, plural, scope = words.choice(_PRONOUNS) if words.chance(0.6) else (words.pick("name"), False, 1)
        subject = [name]
    else:
        determiner, plural, restrictor, scope = words.choice(_DETERMINERS)
        subject = [_spelled(words, determiner), *_nominal(words, "actor", _under(mark, restrictor), plural, 1)]
    return [*subject, *_predicate(words, _under(mark, scope), plural, 1, negatable=scope == 1)]


def _spelled(words: Words, determiner: str) -> str:
    return determiner.replace("#", words.pick("number") if words.chance(0.7) else str(words.randint(2, 40)))


def _nominal(words: Words, kind: str, mark: Mark, plural: bool, depth: int) -> Parts:
    narrow, wide = (with_s(noun) if plural else noun for noun in words.pair(kind))
    adjective = Site(words.pick("actor adjective" if kind == "actor" else "thing adjective"), "", mark, "")
    parts: Parts = [adjective, Site(narrow, wide, mark)]
    if words.chance(0.08):
        other = words.pair(kind)[0]
        return [*parts, Site("", f"or {with_s(other) if plural else other}", mark, "")]
    if kind == "actor" and depth and words.chance(0.25):
        return [*parts, words.choice(["who", "that"]), *_predicate(words, mark, plural, 0)]
    if kind == "actor" and words.chance(0.4):
        return [*parts, Site(f"that {past(words.pick('unrelated verb'))}", "", mark, "")]
    return [*parts, Site(words.pick("postmodifier"), "", mark, "")]


def _predicate(words: Words, mark: Mark, plural: bool, depth: int, *, negatable: bool = True) -> Parts:
    before, inflect = "", words.choice([past, str if plural else with_s])
    if negatable and words.chance(0.35):
        *forms, polarity = words.choice(_AUXILIARIES)
        before, inflect, mark = forms[plural], str, _under(mark, polarity)
    elif negatable and words.chance(0.12):
        before, mark = words.choice(["never", "rarely", "seldom", "hardly ever"]), _under(mark, -1)
    if words.chance(0.4):
        narrow, wide = words.pair("intransitive")
        parts: Parts = [before, Site(inflect(narrow), inflect(wide), mark), Site(words.pick("manner"), "", mark, "")]
        if depth and words.chance(0.3):
            other = inflect(words.pick("unrelated verb"))
            joined = Site(f"and {other}", "", mark, "") if words.chance(0.5) else Site("", f"or {other}", mark, "")
            return [*parts, joined]
    else:
        phrase, scope = _object(words, mark)
        parts, mark = [before, inflect(words.pick("handle")), *phrase], mark if scope == 1 else None
    if depth and mark == 1 and words.chance(0.12):
        return [*parts, "without", words.choice(["a", "any"]), *_nominal(words, "thing", -1, False, 0)]
    return [*parts, Site(words.pick("circumstance"), "", mark, "")] if depth else parts


def _object(words: Words, mark: Mark) -> tuple[Parts, Mark]:
    """The phrase, and the polarity of its scope."""
    if words.chance(0.2):
        return ["any" if mark == -1 and words.chance(0.5) else "", *_nominal(words, "mass", mark, False, 0)], 1
    if words.chance(0.4):
        return ["any" if mark == -1 and words.chance(0.6) else "", *_nominal(words, "thing", mark, True, 0)], 1
    determiner, plural, restrictor, scope = words.choice(_OBJECT_DETERMINERS if mark == 1 else _DETERMINERS[:1])
    return [_spelled(words, determiner), *_nominal(words, "thing", _under(mark, restrictor), plural, 0)], scope
