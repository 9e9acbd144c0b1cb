"""Pairs whose hypothesis only reuses the premise's words: who did what, and whether the premise asserts it."""

from collections.abc import Iterator
from typing import NamedTuple

from natlog.classifiers.generated.words import Words, past, sentence
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from natlog.pairs import Pair


class Event(NamedTuple):
    agent: str
    verb: str
    patient: str = ""


class _Story:
    """Builds a premise and records the label of each event that it mentions."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.events: dict[Event, str] = {}
        self.people: list[str] = []
        self.misreadings: list[str] = []  # runs of the premise's words that read as a sentence which it does not assert
        self._roles, self._names = words.several("role", 14), words.several("name", 14)
        either = words.several("optional object", 8)
        self._transitive = words.several("treat", 10)
        self._intransitive = words.sample(words.several("unrelated verb", 8) + either, 16)
        self.optional = set(either)  # verbs that go without their object here

    def text(self) -> str:
        words, roll = self.words, self.words.random()
        if roll < 0.45:
            return self._clause(ENTAILMENT, 0.6)
        if roll < 0.72:
            kind, label = words.choice([("asserting link", ENTAILMENT), ("conditional link", NEUTRAL)])
            link, main, other = words.pick(kind), self._clause(label), self._clause(label)
            return f"{link} {other}{words.choice([',', ''])} {main}" if words.chance(0.6) else f"{main} {link} {other}"
        if roll < 0.8:
            link, label = words.choice(
                [("and", ENTAILMENT), ("but", ENTAILMENT), ("or", NEUTRAL), ("or else", NEUTRAL)]
            )
            return f"{self._clause(label)}, {link} {self._clause(label)}"
        if roll < 0.93:
            kind, label = words.choice([("factive", ENTAILMENT), ("unasserting report", NEUTRAL)])
            report, link = f"{self._person(False)} {words.pick(kind)}", words.choice(["that", ""])
            known, content = len(self.people), self._clause(label)
            if not link and not report.endswith(("glad", "out")):
                self.misreadings.append(f"{report} {self.people[known]}")
            return f"{report} {link} {content}"
        kind, label = words.choice([("asserting adverb", ENTAILMENT), ("unasserting adverb", NEUTRAL)])
        return f"{words.pick(kind)}, {self._clause(label)}"

    def _person(self, named: bool = True) -> str:
        person = self._names.pop() if named and self.words.chance(0.15) else f"the {self._roles.pop()}"
        self.people.append(person)
        return person

    def _phrase(self, elaborate: float) -> tuple[str, str]:
        """A person, and a phrase for them that may mention others."""
        words = self.words
        if not words.chance(elaborate):
            person = self._person()
            return person, person
        person, roll = self._person(False), words.random()
        if roll < 0.3:
            return person, f"{person} {words.pick('nearby')} {self._person()}"
        if roll < 0.38:
            return person, f"{self._person()}'s {person.removeprefix('the ')}"
        if roll < 0.5:
            verb = self._intransitive.pop()
            self.events[Event(person, verb)] = ENTAILMENT
            return person, f"{person} who {past(verb)}"
        if roll < 0.6:  # a passive participle, which looks like a main verb
            verb = self._transitive.pop()
            self.misreadings.append(f"{person} {past(verb)} {(where := words.pick('circumstance'))}")
            return person, f"{person} {past(verb)} {where}"
        verb, other = self._transitive.pop(), self._person()
        form, acts = words.choice([("who {v} {o}", True), ("that {v} {o}", True), *_PATIENT_CLAUSES])
        self.events[Event(person, verb, other) if acts else Event(other, verb, person)] = ENTAILMENT
        return person, f"{person} {form.format(v=past(verb), o=other)}"

    def _clause(self, label: str, elaborate: float = 0.12) -> str:
        words = self.words
        agent, subject = self._phrase(elaborate)
        agents, patients, verb, complement = [agent], [""], self._intransitive.pop(), ""
        if words.chance(0.65):
            patient, complement = self._phrase(elaborate / 2)
            patients, verb = [patient], self._transitive.pop()
        if agent == subject and words.chance(elaborate / 2):
            link, label = ("and", label) if words.chance(0.7) else ("or", NEUTRAL)
            if patients[0] == complement != "" and words.chance(0.5):
                patients.append(self._person())
                complement = f"{complement} {link} {patients[1]}"
            else:
                agents.append(self._person())
                subject = f"{subject} {link} {agents[1]}"
        text = f"{subject} {past(verb)} {complement}"
        if len(agents) == len(patients) == 1 and label == ENTAILMENT and words.chance(0.25):
            kind, label = words.choice(_CONTROLS)
            text = f"{subject} {words.pick(kind)} {verb} {complement}"
        elif complement and words.chance(0.2):
            text = f"{complement} {'were' if len(patients) > 1 else 'was'} {past(verb)} by {subject}"
        self.events |= {Event(one, verb, other): label for one in agents for other in patients}
        return f"{text} {words.pick('circumstance') if words.chance(0.15) else ''}"


_PATIENT_CLAUSES = [
    ("that {o} {v}", False),
    ("who was {v} by {o}", False),
    ("{v} by {o}", False),
    ("whom {o} {v}", False),
]
_CONTROLS = [
    ("asserting control", ENTAILMENT),
    ("unasserting control", NEUTRAL),
    ("unasserting control", NEUTRAL),
    ("denying control", CONTRADICTION),
]


def structure(words: Words) -> Iterator[Pair]:
    """One premise, with an event that it mentions and with one whose parts are mixed up."""
    story = _Story(words)
    premise = sentence(story.text())
    event = words.choice(list(story.events))
    yield Pair(premise, _tell(words, event), story.events[event])
    if story.misreadings:
        yield Pair(premise, sentence(words.choice(story.misreadings)), NEUTRAL)
    event = words.choice(list(story.events))
    other = words.choice(story.people)
    mixed = [event._replace(agent=other)]
    if event.patient:
        mixed += [event._replace(patient=other), Event(event.patient, event.verb, event.agent)]
    elif event.verb in story.optional:  # the next clause's subject, read as this verb's object
        mixed = [event._replace(patient=person) for person in story.people]
    mixed = [each for each in mixed if each not in story.events and each.agent != each.patient]
    if mixed:
        yield Pair(premise, _tell(words, words.choice(mixed)), NEUTRAL)


def _tell(words: Words, event: Event) -> str:
    if event.patient and words.chance(0.15):
        return sentence(f"{event.patient} was {past(event.verb)} by {event.agent}")
    return sentence(f"{event.agent} {past(event.verb)} {event.patient}")
