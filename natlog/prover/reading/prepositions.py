"""Reads prepositional phrases."""

import math

from natlog.lexicons.numbers import Interval
from natlog.lexicons.operators import (
    FRAMES,
    OPERATORS,
    operator,
)
from natlog.lexicons.senses import is_message, is_person
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.reading.phrases import PhraseReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_YEARS = range(1000, 2200)


class PrepositionReader(PhraseReader):
    def preposition(self, head: Token) -> list[Term]:
        """The items of a prepositional phrase, or of several that are coordinated."""
        members = self.conjuncts(head)
        if self._is_viewpoint(head):
            return [self.unknown_operator(head)]
        if len(members) == 1:
            return [self._prepositional(head, self.words(head))]
        if all(word in ("", ",", "and") and self.child(token, "pobj") for token, word in members):
            return [self._prepositional(token, self.words(token)) for token, _ in members]
        return [self._sealed(head)]

    def _is_viewpoint(self, head: Token) -> bool:
        """Whether a phrase may set its clause outside the facts: "at best", "under the proposal, ..."."""
        thing = self.child(head, "pobj", "amod", "pcomp")
        if thing is None or self.tokens[head.head].pos not in ("VERB", "AUX", "ADJ"):
            return False
        if " ".join(token.norm for token in self.tokens[head.i : thing.i + 1]) in word_class("hedging"):
            return True
        if head.i > head.head or head.norm not in word_class("framing") or thing.pos != "NOUN":
            return False
        return head.norm == "to" or is_message(thing.lemma)

    def _sealed(self, head: Token) -> Term:
        unknown = self.opaque(head)
        if unknown.mark or self.words(head) in word_class("hedging"):
            return self.unknown_operator(head)
        return Term(t.ADJUNCT, "", (unknown,))

    def _prepositional(self, head: Token, role: str) -> Term:
        look = self.look(head)
        dependents = [c for c in self.dependents(head) if self.words(c) not in ("just", "right", "even", "also")]
        if len(dependents) == 1 and dependents[0].dep == "prep" and self.child(dependents[0], "pobj"):  # "up to"
            inner = dependents[0]
            return self._prepositional(inner, f"{role} {self.words(inner)}").with_look(
                text=f"{role} {self.words(inner)}"
            )
        if not dependents:
            return Term(t.ADJUNCT, "", (Term(t.ADVERB, role, look=look),), "upward")
        if (
            len(dependents) > 1
            or (dependents[0].dep not in ("pobj", "pcomp") and dependents[0].norm not in word_class("colour"))
            or role in word_class("hedging")
        ):
            return self._sealed(head)
        (child,) = dependents
        if child.pos in ("VERB", "AUX"):
            stated = self.child(child, "nsubj", "nsubjpass")
            filler = self.opaque(child) if stated else self.verb_phrase(child)
        else:
            filler = self.noun_phrase(child)
        if (
            role in ("in", "on", "with")
            and child.lemma in word_class("unreal")
            and self.tokens[head.head].pos in ("VERB", "AUX")
        ):
            return self.unknown_operator(head)
        if role in OPERATORS and role != "since":
            return Term(t.OPERATOR, operator(OPERATORS[role]).name, (filler,), look=look)
        if filler.kind == t.AMOUNT and (limit := _limit(role, Interval.parse(filler.word))):
            text = Look(f"{look.text} {filler.look.text}", filler.look.tokens)
            return t.argument(limit[0], filler.with_word(str(limit[1]), text), look._replace(text=" "))
        if role in ("between", "among") and filler.kind == t.AND:
            filler = Term(t.GROUP, kids=(filler,))
        if filler.kind == t.AMOUNT and role == "for":  # whoever stayed for two days also stayed for one
            filler = Term(
                t.AMOUNT,
                filler.word,
                mark="duration" * ("second" in filler.word or "month" in filler.word),
                look=filler.look,
            )
        noun = t.head_noun(filler.core) if filler.kind == t.PHRASE and filler.word == "no" else None
        if role == "with" and noun and noun.word != "thing" and not is_person(noun.word):
            role, filler, look = (
                "without",
                filler.with_word("a", Look("any", filler.look.tokens)),
                look._replace(text="without"),
            )
        governor = self.tokens[head.head]
        if (
            role in ("without", "upon")
            and head.i < governor.i
            and governor.tag not in ("VBD", "VBG")
            and governor.pos == "VERB"
        ):
            return self.unknown_operator(head)  # a condition: "without rain, crops die"
        if governor.pos == "VERB" and (frame := FRAMES.get((f"{governor.lemma} {role}", "pp"))):
            return Term(t.ADJUNCT, role, (filler,), frame.context, look)
        if role in ("of", "for") and governor.lemma in word_class("depicting"):
            return Term(t.ADJUNCT, role, (filler,), "upward", look)
        if role == "without":
            return Term(t.ADJUNCT, role, (filler,), "anti-additive", look)
        if role in word_class("sealing") or filler.kind == t.CLAUSE or child.pos in ("VERB", "AUX"):
            upward = role in ("about", "against", "within", "by", "after", "for", "while")
            return Term(t.ADJUNCT, role, (filler,), "upward" if upward else "non-monotone", look)
        return t.argument(role, filler, look)


def _limit(role: str, amount: Interval) -> tuple[str, Interval] | None:
    """A preposition that bounds an amount, as a role and an interval: within 30 days, before 1990."""
    if role == "within" and amount.scale != "number":
        return role, amount._replace(low=0)
    if amount.scale == "number" and amount.low == amount.high and amount.low.is_integer() and int(amount.low) in _YEARS:
        if role == "before":
            return "in", Interval("number", -math.inf, amount.low - 1)
        if role == "after":
            return "in", Interval("number", amount.low + 1, math.inf)
    return None
