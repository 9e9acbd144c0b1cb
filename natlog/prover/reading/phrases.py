"""Reads noun phrases and prepositional phrases."""

import math
import re
from collections.abc import Sequence

from natlog.lexicons.numbers import UNITS, Interval, Quantity, read_quantity
from natlog.lexicons.operators import (
    DETERMINERS,
    OPERATORS,
    PERSONAL_PRONOUNS,
    QUANTIFIED_PRONOUNS,
    operator,
    quantifier,
)
from natlog.lexicons.senses import is_common_noun, is_language, is_person
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.marking import is_referential
from natlog.prover.reading.modifiers import UNCERTAIN_MODIFIER, ModifierReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_PARTITIVE = re.compile(r"( of)? (the|these|those)$")
_COMPARING = frozenset({"more", "less", "fewer", "least", "half", "twice"})
_DETERMINING = ("det", "predet", "nummod", "neg", "quantmod")
_YEARS = range(1000, 2200)


class PhraseReader(ModifierReader):
    def noun_phrase(self, head: Token) -> Term:
        members = self.conjuncts(head)
        if len(members) == 1:
            return self._simple(head)
        parts = [self._simple(token) for token, _ in members]
        connectives = [word for _, word in members]
        first = parts[0]
        if connectives == ["", "but"] and first.kind == t.PHRASE and first.word in ("every", "no"):
            return self._excepting(first, parts[1])
        later_bare = all(part.kind == t.PHRASE and not part.look.text for part in parts[1:])
        if first.kind == t.PHRASE and later_bare:
            restrictors = self._share_modifiers([token for token, _ in members], [part.core for part in parts])
            parts = [part.with_kids((restrictor,)) for part, restrictor in zip(parts, restrictors, strict=True)]
            if first.look.text and first.word not in ("a", "some", "the", "these"):
                if "and" not in connectives:  # "no cat or dog" has one determiner
                    return first.with_kids((t.coordinate(t.OR, restrictors),))
                if first.word != "every":
                    return first.with_kids((Term(t.MODIFIED, "and", (Term(t.AND, kids=tuple(restrictors)),), "modal"),))
                parts = [first.with_kids((restrictor,)) for restrictor in restrictors]
        if first.kind == t.ONLY and not first.mark:
            return first.with_kids((self.connect(connectives, [first.core, *parts[1:]]),))
        return self.connect(connectives, parts)

    def _share_modifiers(self, heads: Sequence[Token], restrictors: list[Term]) -> list[Term]:
        """In "old men and women" the women may be old, and in "men and women who sing" the men may sing."""
        before = self.child(heads[0], "amod", "compound") is not None
        after = self.child(heads[-1], "prep", "relcl", "acl") is not None
        return [
            t.coordinate(t.AND, (UNCERTAIN_MODIFIER, restrictor))
            if restrictor.kind == t.NOUN and ((before and at > 0) or (after and at < len(heads) - 1))
            else restrictor
            for at, restrictor in enumerate(restrictors)
        ]

    def _simple(self, head: Token) -> Term:
        if head.i in self.gaps:
            return Term(t.GAP, look=self.look(head))
        if head.pos in ("VERB", "AUX") or head.tag in ("WP", "WDT", "WRB"):
            return self.opaque(head)
        dependents = self.dependents(head)
        wrappers = [
            child
            for child in dependents
            if child.dep != "det"
            and (self.words(child) in word_class("exceptive") or (child.norm in ("only", "just", "not") and self._opens(child, head)))
        ] if dependents else []  # fmt: skip
        term = self._unwrapped(head, [child for child in dependents if child not in wrappers])
        for child in reversed(wrappers):
            if child.i > head.i:
                exception = self.child(child, "pobj")
                known = exception and term.kind == t.PHRASE and term.word in ("every", "no")
                term = self._excepting(term, self.noun_phrase(exception)) if exception and known else self.opaque(head)
            elif child.norm == "not":
                term = Term(t.NOT, kids=(term,), look=self.look(child))
            elif term.kind == t.PHRASE and not term.look.text:
                term = term.with_word("only", self.look(child))
            else:
                term = Term(t.ONLY, kids=(term,), look=self.look(child))
        return term

    def _opens(self, child: Token, head: Token) -> bool:
        """Whether a word stands before the whole phrase, as in "only the cat" and unlike "the only cat"."""
        return child.i < head.i and self.dependents(head)[0] == child

    def _excepting(self, whole: Term, exception: Term) -> Term:
        """ "Every item except food" is every item that is not food, and no food."""
        self.note("exceptive")
        parts = t.conjuncts(exception)
        others = [
            Term(t.NOT, kids=(part.core if part.kind == t.PHRASE else t.prepositional(t.OBJECT, part),))
            for part in parts
        ]
        bare = [part.kind == t.PHRASE and not part.look.text for part in parts]
        if whole.word == "every":
            parts = tuple(
                t.phrase("no", part.core) if is_bare else Term(t.NOT, kids=(part,))
                for part, is_bare in zip(parts, bare, strict=True)
            )
        return t.coordinate(t.AND, (whole.with_kids((t.coordinate(t.AND, (whole.core, *others)),)), *parts))

    def _unwrapped(self, head: Token, dependents: list[Token]) -> Term:
        words = self.words(head)
        asides = [
            child
            for child in dependents
            if child.i > head.i
            and child.norm not in word_class("floating")
            and (child.dep == "appos" or (child.dep in ("relcl", "acl") and self.after_comma(child)))
        ]
        rest = [child for child in dependents if child not in asides] if asides else dependents
        if words in ("every one", "any one") and not self.child(head, "prep"):
            words = words.replace(" ", "")
        if words in QUANTIFIED_PRONOUNS:
            name, noun = QUANTIFIED_PRONOUNS[words]
            look = Look(" ".join(words.split()[:-1]) if words != "no one" else "no", self.look(head).tokens)
            noun_term = Term(t.NOUN, noun, look=Look(noun, look.tokens))
            determiner = self._polarity_item(head) if name == "any" else name
            text = "some" if name == "a" else name
            term = t.phrase(determiner, self.nominal(head, rest, noun_term), look._replace(text=text, aux="pronoun"))
        elif head.tag in ("PRP", "PRP$", "EX") or words in ("each other", "one another"):
            term = Term(
                t.PRONOUN,
                PERSONAL_PRONOUNS.get(words, words.replace("one another", "each other")),
                look=self.look(head),
            )
            if any(child.norm not in ("all", "both") for child in rest):
                return self.opaque(head)
        elif (head.pos == "PROPN" or self._is_mistagged_name(head, rest)) and (
            name_term := self._name(head, rest, asides)
        ):
            term = name_term
        elif head.pos not in ("NOUN", "PROPN") and not (words in ("one", "ones") and self.child(head, "det", "amod")):
            term = self._headless(head, rest)
        else:
            term = self._common(head, rest)
        return self._with_asides(head, term, asides) if asides else term

    def _is_mistagged_name(self, head: Token, rest: list[Token]) -> bool:
        if rest or head.tag != "NN" or not head.text.istitle():
            return False
        opens = head.i == 0 or self.tokens[head.i - 1].pos == "PUNCT"
        return not opens or all(sense.proper for sense in load_wordnet().senses(head.lemma, "n"))

    def _name(self, head: Token, rest: list[Token], asides: list[Token]) -> Term | None:
        """A proper name. Whatever else modifies it is an aside."""
        if any((c.dep in ("poss", "nummod") and c.i < head.i) or (c.dep == "det" and c.norm != "the") for c in rest):
            return None
        if is_language(head.norm) or (head.text.islower() and load_wordnet().frequency(head.lemma, "n") > 2):
            return None
        senses = load_wordnet().senses(head.lemma, "n")
        if [child.norm for child in rest] == ["the"] and senses and not any(sense.proper for sense in senses):
            return None  # "the Tenant"
        if not rest and head.i == 0 and is_common_noun(head.lemma):  # a capital that only opens the sentence
            return None
        if head.tag == "NNPS" and (not rest or any(c.norm in DETERMINERS and c.norm != "the" for c in rest)):
            return None
        own, others = [head], []
        for child in rest:
            part = self.sentence.subtree(child)
            if child.dep != "det" and all(
                p.text[0].isupper() or p.text[0].isdigit() or p.norm in word_class("name particle") for p in part
            ):
                own += part
            elif child.dep != "det":
                others.append(child)
        if any(
            child.dep in ("prep", "advmod") or child.dep not in ("amod", "compound", "relcl", "acl") for child in others
        ):
            return None
        asides += others
        own.sort()
        look = Look(" ".join(part.text for part in own).replace(" - ", "-"), tuple(part.i for part in own))
        return Term(t.NAME, " ".join(part.norm for part in own), look=look)

    def _with_asides(self, head: Token, term: Term, asides: list[Token]) -> Term:
        """What is said of a referent in passing holds whatever the rest of the sentence does."""
        for child in asides:
            if child.dep == "appos":
                other = self.noun_phrase(child)
                if any(token.norm == "not" for token in self.tokens[head.i : child.i]):  # "tea, not coffee"
                    return self.opaque(head)
                if self.child(child, "conj") or other.kind not in (t.PHRASE, t.NAME):
                    return self._with_unknown(head, term, asides)  # more likely a list
                is_name = other.kind == t.NAME
                predicate = t.prepositional(t.OBJECT, other) if is_name else other.core
                if not is_name and other.word not in ("a", "some", "the", "these"):
                    return self._with_unknown(head, term, asides)
                if is_name and term.kind == t.NAME:
                    term = term.with_word(f"{term.word} , {other.word}", Look(f"{term.look.text}, {other.look.text}"))
                    continue
                if is_name and term.kind == t.PHRASE and term.word in ("a", "the"):
                    term, predicate = other, term.core
            elif child.i < head.i:
                described = self.nominal(head, [child], t.EXISTS)
                if described.kind == t.MODIFIED:
                    return self.opaque(head)
                predicate = t.conjuncts(described)[0]
            else:
                predicate = self.verb_phrase(child)
            self.note("apposition" if child.dep == "appos" else "non-restrictive modifier")
            if is_referential(term):
                self.asides.append(t.clause((t.argument(t.SUBJECT, term),), predicate))
            elif term.kind == t.PHRASE and quantifier(term.word).kind == "existential":
                term = term.with_kids((t.coordinate(t.AND, (term.core, predicate)),))
            else:
                return self.opaque(head)
        return term

    def _with_unknown(self, head: Token, term: Term, asides: list[Token]) -> Term:
        unknown = self.opaque(*asides)
        if (
            term.kind != t.PHRASE
            or quantifier(term.word).kind != "existential"
            or " or " in unknown.word
            or unknown.mark
        ):
            return self.opaque(head)
        return t.coordinate(t.AND, (term, unknown))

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

    def _polarity_item(self, token: Token) -> str:
        """ "Any" is existential where something licenses it, and else free choice."""
        return "a" if self.is_licensed(token) else "every"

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

    def preposition(self, head: Token) -> list[Term]:
        """The items of a prepositional phrase, or of several that are coordinated."""
        members = self.conjuncts(head)
        if len(members) == 1:
            return [self._prepositional(head, self.words(head))]
        if all(word in ("", ",", "and") and self.child(token, "pobj") for token, word in members):
            return [self._prepositional(token, self.words(token)) for token, _ in members]
        return [self._sealed(head)]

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
