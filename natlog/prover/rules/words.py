"""Rules for one word or name in place of another."""

from collections.abc import Iterator

from natlog.lexicons.operators import REFERS_TO, operator
from natlog.lexicons.senses import is_a, is_person, is_wearable, lies_in, main_senses
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.judgement import COMMON_SENSE, READING, SAME_REFERENT, WORD_SENSE, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import child_context
from natlog.prover.relations import ALTERNATION, EQUIVALENT, FORWARD
from natlog.prover.rendering import render
from natlog.prover.terms import Look, Term

WITHIN = frozenset({"in", "on", "at", "through", "across", "along", "down", "up"})
_PRESENT = frozenset({"present", "progressive"})


def same_thing(*phrases: Term) -> tuple[Assumption, ...]:
    return (Assumption(SAME_REFERENT, " and ".join(f"“{render(term)}”" for term in phrases) + " name the same thing"),)


def _same_class(before: Term, after: Term, known: Knowledge) -> bool:
    """Whether two adjectives are relative to the same noun, or to none."""
    if before.mark == after.mark or {before.mark, after.mark} == {"", "person"}:
        return True
    judgement = known.lexicon.entails(before.mark, after.mark, "n") if before.mark and after.mark else None
    return judgement is not None and judgement.relation is EQUIVALENT


def word(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """A synonym or a more general word."""
    if before.word == after.word and {before.kind, after.kind} == {t.ADJECTIVE, t.COMPOUND}:
        return Judgement(EQUIVALENT, "the same word")
    if before.kind != after.kind or before.kind not in t.WORDS or not _same_class(before, after, known):
        return None
    if before.word == after.word:
        return Judgement(EQUIVALENT, "the same word")
    if after.word.endswith(f" {before.word}"):
        return None  # WordNet's "little girl" is just a girl
    judgement = known.lexicon.entails(before.word, after.word, t.WORDS[before.kind], known.fold)
    if judgement and before.kind == t.COMPOUND and judgement.relation is not EQUIVALENT:
        return None  # a dog hater need be no animal hater
    return judgement


def opposite(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """A word that cannot hold of the same thing."""
    if before.kind == t.MODIFIED and before.mark == "privative":
        return Judgement(ALTERNATION, f"“{before.word}” is privative") if before.core == after else None
    if before.kind != after.kind or before.kind not in t.WORDS or before.kind == t.COMPOUND:
        return None
    if before.mark and after.mark and not _same_class(before, after, known):
        return None
    judgement = known.lexicon.excludes(before.word, after.word, t.WORDS[before.kind])
    return (
        None if judgement and judgement.assumptions and (known.is_mixed(before) or known.is_mixed(after)) else judgement
    )


def preposition(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    if before.kind not in (t.ARGUMENT, t.ADJUNCT) or before.with_word(after.word) != after:
        return None
    if before.kind == t.ARGUMENT and child_context(t.clause((before,), t.EXISTS), 1).direction <= 0:
        judgement = known.lexicon.entails(before.word, after.word, "p")
        return judgement if judgement and judgement.relation is EQUIVALENT else None
    noun = t.head_noun(before.core.core) if before.core.kind == t.PHRASE else None
    if noun and before.word in WITHIN and (after.word == "in" or noun.word in word_class("ground")):
        if (after.word in ("in", "on") and noun.word in word_class("ground")) or (
            after.word == "in" and before.word == "through"
        ):
            return Judgement(
                FORWARD, "natlog's lexicon", (Assumption(COMMON_SENSE, f"“{render(before)}” is “{after.word}” it"),)
            )
    return known.lexicon.entails(before.word, after.word, "p", known.fold)


def weaker_operator(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """Must to may, always to often, begin to start."""
    if before.kind != t.OPERATOR or after.kind != t.OPERATOR:
        return None
    old, new = operator(before.word), operator(after.word)
    if before.word == after.word:
        bare = "/" in before.word and old.signature[0] == "+" and not after.kids
        return Judgement(FORWARD, "an adjunct narrows its verb") if bare else None
    if before.kids != after.kids:
        return None
    if after.word in old.entails:
        return Judgement(FORWARD, "operator table")
    (verb, _, frame), (other, _, other_frame) = before.word.partition("/"), after.word.partition("/")
    if frame in ("to", "ing") and other_frame in ("to", "ing") and old[1:4] == new[1:4]:
        if verb == other and verb in word_class("either frame"):
            return Judgement(EQUIVALENT, "the same verb")
        judgement = known.lexicon.entails(verb, other, "v") if verb != other and frame == other_frame else None
        return judgement if judgement and judgement.relation is EQUIVALENT else None
    return None


def tense(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """A participle or caption has any tense. What was being done may not have been finished."""
    if before.kind != t.CLAUSE or before.with_word(after.word) != after:
        return None
    tenses = {before.word, after.word}
    if "" in tenses or tenses <= _PRESENT:
        return Judgement(EQUIVALENT, "tense")
    if tenses == {"past", "past progressive"}:
        if t.find_role(before, t.OBJECT) is None and before.core.word in word_class("activity"):
            return Judgement(EQUIVALENT, "aspect")
        if before.word == "past":
            return Judgement(FORWARD, "aspect", inner=child_context(before, len(before.items)))
    return None


def modifier(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """A very tall pupil is tall, and the tallest pupil is a pupil."""
    if before.kind == t.MODIFIED and before.mark in ("intensifier", "selective") and before.core == after:
        return Judgement(FORWARD, f"“{before.word}” narrows what it modifies")
    if before.kind == t.MODIFIED and before.word in word_class("privative noun") and after == Term(t.NOUN, before.word):
        return Judgement(FORWARD, "natlog's lexicon")
    return None


def _name_words(name: Term) -> list[str]:
    words = [word for word in name.word.split() if word != "the"]
    while len(words) > 1 and words[0] in word_class("title"):
        del words[0]
    return words


def short_name(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """James Byron Dean is James Dean, and Acme Corporation is Acme."""
    if before.kind != t.NAME or after.kind != t.NAME:
        return None
    listed = known.lexicon.entails(before.word, after.word, "n") if before.word in known.lexicon.terms else None
    if listed and listed.relation is EQUIVALENT:
        return listed
    short, long = sorted((_name_words(before), _name_words(after)), key=len)
    if len(short) < len(long) and max(before, after, key=lambda name: len(name.word)) not in known.premise.walk():
        return None  # a fuller name says more
    remaining = iter(long)
    dropped = set(long) - set(short)
    if (
        not short
        or not all(word in remaining for word in short)
        or (short == long and before.word not in after.word and after.word not in before.word)
    ):
        return None
    company = dropped <= word_class("company suffix") and short[0] == long[0]
    person = (
        word_class("name head").isdisjoint(long) and word_class("name particle").isdisjoint(long) and "," not in long
    )
    person = person and not any(main_senses(word, "a") and main_senses(word, "a")[0].tagged != 0 for word in dropped)
    common = any(not sense.proper for sense in main_senses(long[-1], "n")) and len(short) == 1 and short[0] != long[-1]
    if company or (
        person
        and not common
        and all(word.rstrip(".").isalpha() for word in long)
        and (short[-1] == long[-1] or (short == long[:1] and len(long) == 2))
    ):
        return Judgement(EQUIVALENT, "a shorter form of the name", same_thing(before, after))
    return None


def containment(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """In Berlin is in Germany."""
    if before.kind != t.ARGUMENT or before.word not in ("in", "from") or before.with_kids(after.kids) != after:
        return None
    if before.core.kind == t.NAME == after.core.kind and lies_in(before.core.word, after.core.word):
        return Judgement(
            FORWARD,
            "WordNet: a part",
            (Assumption(WORD_SENSE, f"“{render(before.core)}” is the place in {render(after.core)}"),),
        )
    return None


def pronoun(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    if before.kind == t.PRONOUN and known.referent(before.word) == after:
        return Judgement(EQUIVALENT, "the only antecedent", same_thing(before, after))
    return None


def instance(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """Paris to a city, she to someone; and every city to Paris."""
    individual, general = (after, before) if before.kind == t.PHRASE else (before, after)
    if general.kind != t.PHRASE or general.core.kind != t.NOUN:
        return None
    noun = general.core.word
    if (
        individual.kind == t.NAME
        and individual.word == noun
        and general.word in ("a", "generic")
        and not general.look.text
    ):
        return Judgement(EQUIVALENT, "the same word")
    if general.word not in (("every",) if general is before else ("a", "some")):
        return None
    if individual.kind == t.PRONOUN:
        sort = REFERS_TO.get(individual.word)
        fits = noun == "person" and sort in ("person", "people", "male", "female")
        return Judgement(FORWARD, "a pronoun") if fits else None
    if individual.kind != t.NAME:
        return None
    proper = all(sense.proper for sense in main_senses(individual.word, "n")) and not is_person(individual.word)
    if (proper or individual.word in known.lexicon.terms) and (
        found := known.lexicon.entails(individual.word, noun, "n")
    ):
        return found._replace(relation=FORWARD)
    if (
        noun == "person"
        and not is_a(individual.word, "location.n.01")
        and word_class("company suffix").isdisjoint(individual.word.split())
    ):
        return Judgement(FORWARD, "a name", (Assumption(SAME_REFERENT, f"“{render(individual)}” is a person"),))
    return None


def fused(term: Term, known: Knowledge) -> Iterator[tuple[Term, Judgement]]:
    """Words that the lexicon knows as one noun: soft drink, heart attack."""
    if term.kind != t.AND:
        return
    for at, part in enumerate(term.kids):
        if part.kind == t.NOUN:
            for start in range(at - 1, -1, -1):
                words = term.kids[start : at + 1]
                if words[0].kind not in (t.ADJECTIVE, t.COMPOUND):
                    break
                if known.lexicon.knows(text := " ".join(each.word for each in words)):
                    noun = Term(t.NOUN, text, look=Look(" ".join(each.look.text for each in words)))
                    yield (
                        t.coordinate(t.AND, (*term.kids[:start], noun, *term.kids[at + 1 :])),
                        Judgement(EQUIVALENT, "one term"),
                    )


def compound(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """A wall of rock, or made of rock, is a rock wall."""
    if (
        before.kind != t.CLAUSE
        or after.kind not in (t.COMPOUND, t.ADJECTIVE)
        or len(before.kids) != 3
        or not t.has_gap(before)
    ):
        return None
    link = before.kids[1]
    made = before.core.word == "make" and before.kids[0].word == t.OBJECT
    if link.kind != t.ARGUMENT or link.word not in ("of", "for") or not (made or before.core == t.BE):
        return None
    other = link.core
    if other.kind == t.PHRASE and other.word in ("a", "some") and other.core == Term(t.NOUN, after.word):
        doubt = Assumption(READING, f"“{render(after)}” before a noun means “{render(before)}”")
        return Judgement(EQUIVALENT, "a compound noun", (doubt,))
    return None


def colour(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    """Whoever is in a blue shirt is in blue."""
    if (
        after.kind != t.NOUN
        or after.word not in word_class("colour")
        or Term(t.ADJECTIVE, after.word) not in before.kids
    ):
        return None
    noun = t.head_noun(before) if before.kind == t.AND else None
    doubt = Assumption(READING, f"“{after.word}” means {after.word} clothes")
    return Judgement(FORWARD, "a colour as a noun", (doubt,)) if noun and is_wearable(noun.word) else None
