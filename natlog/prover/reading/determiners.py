"""Reads determiners and numbers, and the common nouns that they go with."""

import re

from natlog.lexicons.numbers import UNITS, Interval, Quantity, read_quantity
from natlog.lexicons.operators import (
    DETERMINERS,
)
from natlog.lexicons.senses import is_animate
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.marking import is_referential
from natlog.prover.reading.modifiers import ModifierReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_PARTITIVE = re.compile(r"( of)? (the|these|those)$")
_COMPARING = frozenset({"more", "less", "fewer", "least", "half", "twice"})
_DETERMINING = ("det", "predet", "nummod", "neg", "quantmod")


class DeterminerReader(ModifierReader):
    def _common(self, head: Token, dependents: list[Token]) -> Term:
        plural = head.tag in ("NNS", "NNPS") and head.norm not in word_class("invariant")
        determiners: list[Token] = []
        modifiers: list[Token] = []
        owner = None
        for child in dependents:
            if child.dep == "poss":
                owner = child
            elif child.i > head.i and child.norm in word_class("floating") and not self.children[child.i]:
                determiners.insert(0, child)
            elif child.i < head.i and (
                child.dep in _DETERMINING
                or child.norm in _COMPARING
                or (child.norm == "little" and not plural and child == dependents[0] and not is_animate(head.lemma))
                or (not modifiers and self.words(child) in DETERMINERS and child.norm not in ("certain", "only"))
            ):
                determiners.append(child)
            else:
                modifiers.append(child)
        if head.lemma in UNITS and not modifiers and not owner and len(determiners) == 1:
            only = determiners[0]
            quantity = Quantity(1, 1) if only.lemma == "a" and self.words(only) == only.norm else self._quantity(only)
            if quantity and not quantity.unit and not self.dependents(only):
                return self._amount(quantity, head.lemma, self.look(only, head))
        if head.lemma in UNITS and len(determiners) == len(modifiers) == 1 and modifiers[0].norm == "of":
            quantity, stuff = self._quantity(determiners[0]), self.child(modifiers[0], "pobj")
            substance = stuff and self.noun_phrase(stuff)
            if (
                quantity
                and quantity.bound not in ("at most", "less than")
                and substance
                and substance.kind == t.PHRASE
                and not substance.look.text
            ):  # "two litres of milk"
                measure = Term(
                    t.COMPLEMENT,
                    "measure",
                    (self._amount(quantity, head.lemma, self.look(determiners[0], head)),),
                    "upward",
                    Look("amounting to"),
                )
                return substance.with_kids((t.coordinate(t.AND, (substance.core, measure)),))
        standard = self._standard(head, determiners, modifiers)
        predicate = self.nominal(head, modifiers, self._elided_noun(head))
        if standard:
            return t.phrase(
                f"more than {standard.word}", predicate, Look(f"more ({standard.look.text})", (determiners[0].i,))
            )
        names = [
            None if self.dependents(d) or self.child(d, "conj") else self._determiner(d, plural=plural)
            for d in determiners
        ]
        look = self.look(*determiners) if determiners else Look()
        if determiners and determiners[0].norm == "another":
            predicate, look = t.coordinate(t.AND, (Term(t.ADJECTIVE, "other"), predicate)), look._replace(text="a")
        if owner:
            self.note("possessive")
            possessor = self.noun_phrase(owner)
            predicate = t.coordinate(t.AND, (predicate, t.prepositional("of", possessor, Look("of", aux="'s"))))
            plain = is_referential(possessor) or (possessor.kind == t.PHRASE and possessor.word in ("a", "some"))
            at = sum(d.i < owner.i for d in determiners)
            names.insert(at, ("these" if plural else "the") if plain else None)
            look = look._replace(text=look.text or "the")
        partitive = determiners and self.words(determiners[0]).endswith(" the")
        if (
            len(names) == 2
            and (partitive or names[0] in ("these", "the", "every"))
            and (count := names[1])
            and count[0].isdigit()
        ):
            names, predicate = names[:1], t.coordinate(t.AND, (Term(t.COMPOUND, count), predicate))
            look = look._replace(text=look.text.split()[0])
        if len(names) == 2 and names[1] in ("the", "these") and names[0] not in ("a", None):
            names = names[:1]
        if not names:
            return t.phrase("some" if plural else "a", predicate, look)
        if len(names) == 1 and names[0]:
            return t.phrase(names[0], predicate, look)
        unknown = self.opaque(*determiners)
        return t.phrase(f"?{unknown.word}", predicate, unknown.look._replace(text=unknown.look.text or "the"))

    def _determiner(self, token: Token, *, plural: bool) -> str | None:
        """The quantifier that a token, with its fixed phrase, spells."""
        spelled = self.words(token)
        words = spelled if spelled in DETERMINERS else _PARTITIVE.sub("", spelled)
        if words in ("any", "either"):
            return self._polarity_item(token)
        if name := DETERMINERS.get(words) or DETERMINERS.get(f"{words} of"):
            singular = {"some": "a"} if not plural and not words.endswith("of") else {"the": "these"} if plural else {}
            counting = name == "many" and self.tokens[token.head].dep not in ("nsubj", "nsubjpass")
            return "much" if counting else singular.get(name, name)
        if not (quantity := self._quantity(token)):
            return None
        if quantity.unit:
            return str(quantity.interval("share", 0.01)) if quantity.unit == "percent" else None
        if quantity.bound in ("", "exactly"):
            return f"{'=' * bool(quantity.bound)}{quantity.value:.15g}"
        if quantity.bound == "all but":
            return str(Interval("rest", quantity.value, quantity.value))
        return str(quantity.interval("count", whole=True))

    def _polarity_item(self, token: Token) -> str:
        """ "Any" is existential where something licenses it, and else free choice."""
        return "a" if self.is_licensed(token) else "every"

    def _headless(self, head: Token, rest: list[Token]) -> Term:
        """A number or a determiner on its own, or with an of-phrase: "two of them"."""
        words = self.words(head)
        whole = self.child(rest[0], "pobj") if len(rest) == 1 and rest[0].norm == "of" else None
        if whole and (name := self._determiner(head, plural=True)) and not is_referential(t.phrase(name, t.EXISTS)):
            group = self.noun_phrase(whole)
            self.note("partitive")
            definite = group.kind == t.PHRASE and (is_referential(group) or not group.look.text)
            return t.phrase(name, group.core if definite else t.prepositional("of", group), self.look(head))
        if not rest and words == "one" and (noun := self._elided_noun(head)):
            return t.phrase("a", noun)
        if not rest and (quantity := self._quantity(head)):
            return self._amount(quantity, quantity.unit, self.look(head))
        if not rest and words in ("this", "that", "these", "those", "here", "there", "now", "then"):
            return Term(t.PRONOUN, words, look=self.look(head))
        if not rest and head.pos == "ADJ" and words not in DETERMINERS and words not in _COMPARING:  # "in red"
            return t.phrase("a", Term(t.NOUN, words, look=self.look(head)), Look())
        unknown = self.opaque(head)
        return Term(t.OPAQUE, unknown.word, mark="quantifier", look=unknown.look)

    def _quantity(self, token: Token) -> Quantity | None:
        words = _PARTITIVE.sub("", self.words(token)).split() or ["-"]
        quantity = read_quantity(words)
        return quantity if quantity and quantity.end == len(words) else None

    def _amount(self, quantity: Quantity, unit: str, look: Look) -> Term:
        scale, size = UNITS.get(unit, ("number", 1))
        return Term(t.AMOUNT, str(quantity.interval(scale, size)), look=look)

    def _standard(self, head: Token, determiners: list[Token], modifiers: list[Token]) -> Term | None:
        """The than-phrase of "more orders than Acme", wherever it is attached."""
        if [word.norm for word in determiners] != ["more"] or self.dependents(determiners[0]):
            return None
        for child in (*modifiers, *self.children[head.head]):
            if child.i > head.i and self.sentence.subtree(child)[0].norm == "than":
                self.used.add(child.i)
                modifiers[:] = [other for other in modifiers if other != child]
                return self.opaque(child)
        return None

    def _elided_noun(self, head: Token) -> Term | None:
        """The noun that "one" repeats: the object of the clause before."""
        if head.norm not in ("one", "ones") or self.antecedent is None:
            return None
        at = t.find_role(self.antecedent, t.OBJECT)
        thing = self.antecedent.kids[at].core if at is not None and head.dep == "dobj" else None
        return t.head_noun(thing.core) if thing and thing.kind == t.PHRASE else None
