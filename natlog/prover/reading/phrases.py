"""Reads noun phrases: coordination, pronouns, names and what is said of them in passing."""

from collections.abc import Sequence

from natlog.lexicons.operators import (
    DETERMINERS,
    PERSONAL_PRONOUNS,
    QUANTIFIED_PRONOUNS,
    quantifier,
)
from natlog.lexicons.senses import is_common_noun, is_language
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.marking import is_referential
from natlog.prover.reading.determiners import DeterminerReader
from natlog.prover.reading.modifiers import UNCERTAIN_MODIFIER
from natlog.prover.terms import Look, Term
from natlog.syntax import Token


class PhraseReader(DeterminerReader):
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
        wrappers = (
            [
                child
                for child in dependents
                if child.dep != "det"
                and (
                    self.words(child) in word_class("exceptive")
                    or (child.norm in ("only", "just", "not") and self._opens(child, head))
                )
            ]
            if dependents
            else []
        )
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
                if (first := self.child(child, "aux")) and first.tag == "TO":  # a headline: "Acme to close plant"
                    return self.opaque(head)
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
