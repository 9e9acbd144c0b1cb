"""Strict proofs of generated sentences, read by the real parser, hold in random finite models.

NATLOG_SOUNDNESS_PAIRS sets the number of pairs, and NATLOG_SOUNDNESS_SEED which are drawn.
"""

import os
import random
from collections import Counter

from natlog.prover import Prover

PAIRS = int(os.environ.get("NATLOG_SOUNDNESS_PAIRS", 1200))
MODELS = 400

# singular: (plural, the noun above it)
NOUNS = {
    "animal": ("animals", None),
    "dog": ("dogs", "animal"),
    "poodle": ("poodles", "dog"),
    "horse": ("horses", "animal"),
    "person": ("people", None),
    "farmer": ("farmers", "person"),
    "pianist": ("pianists", "person"),
    "musician": ("musicians", "person"),
}
ADJECTIVES = ["hungry", "brown", "dead", "alive"]
# base: (past, participle)
INTRANSITIVE = {"move": "moved", "dance": "danced", "waltz": "waltzed", "sing": "sang", "wait": "waited"}
TRANSITIVE = {"wash": "washed", "clean": "cleaned", "admire": "admired"}
NAMES = ["Anna", "Boris"]
# spelling: (plural, truth from the number of the restrictor in the scope and the number in all)
DETERMINERS = {
    "every": (False, lambda k, n: k == n),
    "all": (True, lambda k, n: k == n),
    "a": (False, lambda k, n: k >= 1),
    "no": (False, lambda k, n: k == 0),
    "most": (True, lambda k, n: 2 * k > n),
    "few": (True, lambda k, n: k < 3),
    "two": (True, lambda k, n: k >= 2),
    "at least two": (True, lambda k, n: k >= 2),
    "more than two": (True, lambda k, n: k > 2),
    "at most two": (True, lambda k, n: k <= 2),
    "fewer than two": (True, lambda k, n: k < 2),
    "exactly two": (True, lambda k, n: k == 2),
    "not every": (False, lambda k, n: k < n),
    "some": (True, lambda k, n: k >= 1),
}
OF_OBJECTS = [name for name in DETERMINERS if name not in ("not every", "some")]


class Model:
    """Sets are bit masks over a small domain, and obey what the lexicon knows of these words."""

    def __init__(self, rng):
        self.domain = range(rng.randint(2, 7))
        self.everything = (1 << len(self.domain)) - 1
        density = rng.choice([0.15, 0.5, 0.85])

        def subset(of=self.everything, share=density):
            return of & sum(1 << x for x in self.domain if rng.random() < share)

        sets = self.sets = {"animal": subset(share=0.5)}
        sets["person"] = subset(~sets["animal"], 0.9)
        sets["dog"] = subset(sets["animal"], 0.7)
        sets["horse"] = subset(sets["animal"] & ~sets["dog"], 0.7)
        for word, above in [("poodle", "dog"), ("farmer", "person"), ("musician", "person"), ("pianist", "musician")]:
            sets[word] = subset(sets[above], 0.7)
        for word in ["hungry", "brown", "dead", "move", "sing", "wait"]:
            sets[word] = subset(share=rng.choice([0.15, 0.5, 0.85]))
        sets["alive"] = self.everything & ~sets["dead"]
        sets["dance"] = subset(sets["move"], 0.7)
        sets["waltz"] = subset(sets["dance"], 0.7)
        self.relations = {verb: [subset() for _ in self.domain] for verb in ["clean", "admire"]}
        self.relations["wash"] = [subset(row, 0.7) for row in self.relations["clean"]]
        self.names = {name: 1 << rng.choice(self.domain) for name in NAMES}
        self.saw_empty = False

    def those(self, test):
        return sum(1 << x for x in self.domain if test(x))

    def related(self, verb, x, *, backward):
        rows = self.relations[verb]
        return self.those(lambda y: rows[y] >> x & 1) if backward else rows[x]

    def noun_phrase(self, phrase):
        """A test on sets."""
        kind, *parts = phrase
        if kind == "name":
            return lambda scope: bool(self.names[parts[0]] & scope)
        if kind in ("and", "or"):
            tests = [self.noun_phrase(part) for part in parts]
            return lambda scope: (all if kind == "and" else any)(test(scope) for test in tests)
        determiner, adjective, noun, relative = parts
        restrictor = self.sets[noun] & (self.sets[adjective] if adjective else self.everything)
        restrictor &= self.verb_phrase(relative) if relative else self.everything
        self.saw_empty |= not restrictor
        return lambda scope: DETERMINERS[determiner][1]((restrictor & scope).bit_count(), restrictor.bit_count())

    def verb_phrase(self, phrase):
        kind, *parts = phrase
        if kind in ("verb", "is"):
            return self.sets[parts[0]]
        if kind == "not":
            return self.everything & ~self.verb_phrase(parts[0])
        if kind in ("and", "or"):
            one, other = map(self.verb_phrase, parts)
            return one & other if kind == "and" else one | other
        test = self.noun_phrase(parts[1])
        return self.those(lambda x: test(self.related(parts[0], x, backward=kind != "active")))

    def holds(self, sentence):
        kind, one, other = sentence
        if kind in ("clause", "there"):
            return self.noun_phrase(one)(self.verb_phrase(other))
        one, other = self.holds(one), self.holds(other)
        return {"if": other or not one, "unless": other or one, "and": one and other, "or": one or other}[kind]


def is_plural(phrase):
    return phrase[0] == "and" or (phrase[0] == "phrase" and DETERMINERS[phrase[1]][0])


def say_noun_phrase(phrase):
    kind, *parts = phrase
    if kind == "name":
        return parts[0]
    if kind in ("and", "or"):
        return f" {kind} ".join(map(say_noun_phrase, parts))
    determiner, adjective, noun, relative = parts
    words = f"{adjective or ''} {NOUNS[noun][0] if is_plural(phrase) else noun}".strip()
    if relative:
        words += f" that {say_verb_phrase(relative, is_plural(phrase))}"
    return f"{'an' if determiner == 'a' and words[0] in 'aeiou' else determiner} {words}"


def say_verb_phrase(phrase, plural, negated=False, base=False):
    kind, *parts = phrase
    be = ("were" if plural else "was") + " not" * negated
    if kind == "not":
        return say_verb_phrase(parts[0], plural, True)
    if kind == "is":
        return f"{be} {parts[0]}"
    if kind == "passive":
        return f"{be} {TRANSITIVE[parts[0]]} by {say_noun_phrase(parts[1])}"
    if kind == "gap":
        return f"{say_noun_phrase(parts[1])} {TRANSITIVE[parts[0]]}"
    if negated:
        return f"did not {say_verb_phrase(phrase, plural, base=True)}"
    if kind in ("and", "or"):
        return f" {kind} ".join(say_verb_phrase(part, plural, base=base) for part in parts)
    verb = parts[0] if base else (INTRANSITIVE | TRANSITIVE)[parts[0]]
    return verb if kind == "verb" else f"{verb} {say_noun_phrase(parts[1])}"


def say(sentence):
    kind, one, other = sentence
    if kind == "clause":
        return f"{say_noun_phrase(one)} {say_verb_phrase(other, is_plural(one))}"
    if kind == "there":
        be = "were" if is_plural(one) else "was"
        return f"there {be} {say_noun_phrase(one)} that {say_verb_phrase(other, is_plural(one))}"
    return f"{kind} {say(one)}, {say(other)}" if kind in ("if", "unless") else f"{say(one)}, {kind} {say(other)}"


class Grammar:
    """Draws a sentence from a list of choices, so that changing a few choices gives a nearby sentence."""

    def __init__(self, choices):
        self.choices = choices

    def pick(self, place, options):
        return options[int(self.choices[place] * len(options))]

    def noun_phrase(self, at, determiners, depth, coordinate=True):
        shape = self.pick(at, ["plain"] * 6 + ["name"] + ["relative"] * 3 * depth + ["and", "or"] * coordinate)
        if shape == "name":
            return ("name", self.pick(at + "name", NAMES))
        if shape in ("and", "or"):
            return (shape, *(self.noun_phrase(at + side, OF_OBJECTS, 0, False) for side in "12"))
        relative = self.verb_phrase(at + "r", depth - 1, relative=True) if shape == "relative" else None
        adjective = self.pick(at + "adjective", [None, None, None, "hungry", "brown"])
        return ("phrase", self.pick(at + "det", determiners), adjective, self.pick(at + "noun", list(NOUNS)), relative)

    def verb_phrase(self, at, depth, relative=False):
        shape = self.pick(
            at, ["verb", "verb", "is", "active", "active", "passive", *(["gap"] if relative else ["and", "or"])]
        )
        if shape in ("and", "or"):
            phrase = (shape, *(("verb", self.pick(at + "verb" + side, list(INTRANSITIVE))) for side in ("", "2")))
        elif shape in ("verb", "is"):
            phrase = (shape, self.pick(at + shape, list(INTRANSITIVE) if shape == "verb" else ADJECTIVES))
        else:
            thing = self.noun_phrase(at + "o", OF_OBJECTS, depth, not relative)
            phrase = (shape, self.pick(at + "transitive", list(TRANSITIVE)), thing)
        return ("not", phrase) if shape != "gap" and self.pick(at + "not", [False, False, True]) else phrase

    def clause(self, at, depth):
        if depth and self.pick(at + "there", [False] * 9 + [True]):
            subject = (
                "phrase",
                self.pick(at + "sdet", ["a", "no", "at least two", "exactly two"]),
                None,
                self.pick(at + "snoun", list(NOUNS)),
                None,
            )
            return ("there", subject, self.verb_phrase(at + "v", 0))
        return ("clause", self.noun_phrase(at + "s", list(DETERMINERS), depth), self.verb_phrase(at + "v", depth))

    def sentence(self):
        shape = self.pick("shape", ["clause"] * 12 + ["if", "unless", "and", "or"])
        return self.clause("a", 1) if shape == "clause" else (shape, self.clause("a", 0), self.clause("b", 0))


class Choices(dict):
    def __init__(self, rng, start=()):
        super().__init__(start)
        self.rng = rng

    def __missing__(self, place):
        return self.setdefault(place, self.rng.random())


def draw(rng):
    """Premises and a hypothesis that differs from the first in a few choices."""
    choices = Choices(rng)
    premises = [Grammar(choices).sentence()]
    changed = Choices(rng, choices)
    for place in rng.sample(sorted(choices), rng.choice([1, 1, 2, 2, 3])):
        del changed[place]
    hypothesis = Grammar(changed).sentence()
    if rng.random() < 0.15:
        subject = Grammar(Choices(rng)).noun_phrase("s", ["every", "no"], 0, False)
        premises.append(("clause", subject, Grammar(changed).verb_phrase("av", 0)))
    return (premises, hypothesis) if hypothesis != premises[0] else draw(rng)


def text(sentence):
    words = say(sentence)
    return f"{words[0].upper()}{words[1:]}."


def has_counter_model(premises, hypothesis, proof, models):
    assumes_non_empty = any(assumption.kind == "non-empty restrictor" for assumption in proof.assumptions)
    for model in models:
        model.saw_empty = False
        truths = [model.holds(sentence) for sentence in premises]
        if all(truths) and model.holds(hypothesis) != (proof.label == "entailment"):
            if not (assumes_non_empty and model.saw_empty):
                return True
    return False


def test_no_strict_proof_has_a_counter_model(parser):
    rng = random.Random(int(os.environ.get("NATLOG_SOUNDNESS_SEED", 7)))
    models = [Model(rng) for _ in range(MODELS)]
    prover = Prover(strict=True)
    proved, wrong = Counter(), []
    for _ in range(0, PAIRS, 200):
        batch = [draw(rng) for _ in range(200)]
        parses = iter(parser.parse_many(text(each) for premises, claim in batch for each in (*premises, claim)))
        for premises, hypothesis in batch:
            *ours, theirs = (next(parses) for _ in range(len(premises) + 1))
            if proof := prover.attempt(ours, theirs).proof:
                proved[proof.label] += 1
                if has_counter_model(premises, hypothesis, proof, rng.sample(models, MODELS // 2)):
                    wrong.append(f"{proof.label}: {' '.join(proof.premises)} | {proof.hypothesis}")
    print(f"{PAIRS} pairs; proved {dict(proved)}; {len(wrong)} with a counter-model", *wrong, sep="\n")
    assert not wrong
    assert proved["entailment"] > PAIRS / 10
    assert proved["contradiction"] > PAIRS / 100
