"""Reads adjectives, adverbs and nouns with their modifiers, as predicates."""

from collections.abc import Sequence

from natlog.lexicons.operators import FRAMES, MODIFIERS
from natlog.lexicons.senses import is_a, is_animate, is_idiom, is_person
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.reading.base import Reader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_BEFORE_NOUN = ("amod", "compound", "nmod", "nummod")
_NOT_INTERSECTIVE = {word: name for name in ("selective", "modal", "privative") for word in MODIFIERS[name]}
UNCERTAIN_MODIFIER = Term(t.ADJECTIVE, t.UNCERTAIN)


def _relative_to(predicate: Term, noun: str) -> Term:
    """A dog that is small is a small dog."""
    if predicate.kind == t.ADJECTIVE and predicate.word in MODIFIERS["subsective"]:
        return Term(t.ADJECTIVE, predicate.word, mark=noun, look=predicate.look)
    return (
        predicate.with_kids(_relative_to(kid, noun) for kid in predicate.kids) if predicate.kind == t.AND else predicate
    )


class ModifierReader(Reader):
    def quality(self, head: Token, kind: str = t.ADJECTIVE, noun: str = "", skip: Sequence[Token] = ()) -> Term:
        """Coordinated adjectives or adverbs. A subsective one is relative to `noun`."""
        members = self.conjuncts(head)
        parts = [self._one_quality(token, kind, noun, skip) for token, _ in members]
        if len(parts) > 1 and parts[0].kind == t.NOT and members[1].connective == "or":  # "not hot or cold"
            return Term(t.NOT, kids=(t.coordinate(t.OR, (parts[0].core, *parts[1:])),))
        return self.connect((word for _, word in members), parts)

    def _one_quality(self, head: Token, kind: str, noun: str, skip: Sequence[Token]) -> Term:
        if head.dep == "conj" and head.pos in ("VERB", "AUX") and self.dependents(head):
            return self.verb_phrase(head)
        word, look, dependents = self.words(head), self.look(head), self.dependents(head)
        if head.i > 1 and self.tokens[head.i - 1].tag == "HYPH" and dependents and dependents[-1].i < head.i:
            whole = self.opaque(*dependents)  # "four-legged" is one word
            word, dependents = f"{whole.word}-{word}".replace(" ", "-"), []
            look = Look(word, (*whole.look.tokens, head.i))
        relative = kind == t.ADJECTIVE and word in MODIFIERS["subsective"]
        term = Term(kind, word, mark=noun if relative else "", look=look)
        for child in reversed(dependents):
            words = self.words(child)
            if child in skip or (words in word_class("vacuous") and words not in ("too", "so", "well", "really")):
                continue
            if words == "not":
                term = Term(t.NOT, kids=(term,), look=self.look(child))
            elif child.i < head.i and not self.dependents(child):
                manner = words.endswith("ly") and not words.endswith("ally")  # and no respect: "morally bankrupt"
                holds = words in MODIFIERS["intensifier"] or (manner and words not in MODIFIERS["hedge"])
                holds = holds and words not in word_class("hedging")
                term = Term(t.MODIFIED, words, (term,), "intensifier" if holds else "modal", self.look(child))
            else:
                other = self.opaque(child)
                term = Term(t.MODIFIED, other.word, (term,), "modal", other.look)
        return term

    def nominal(self, head: Token, dependents: Sequence[Token], noun: Term | None = None) -> Term:
        """A noun with its modifiers, which are `dependents`."""
        before = [child for child in dependents if child.i < head.i]
        noun = noun or Term(t.NOUN, head.lemma, look=self.look(head))
        if before and before[-1].i == head.i - 1 and is_idiom(term := f"{before[-1].norm} {noun.word}"):
            if not self.dependents(before[-1]):
                noun = Term(t.NOUN, term, look=self.look(before.pop(), head))
        later = [child for child in dependents if child.i > head.i]
        for link in later:  # "a lack of water" is no lack that is of water
            if (frame := FRAMES.get((f"{noun.word} {link.norm}", "pp"))) and (thing := self.child(link, "pobj")):
                later.remove(link)
                noun = Term(
                    t.COMPLEMENT,
                    f"{noun.word} {link.norm}",
                    (self.noun_phrase(thing),),
                    frame.context,
                    self.look(head, link),
                )
                break
        after = [part for child in later for part in self._after_noun(child)]
        if any(
            part.kind == t.OPAQUE and part.word.startswith(("not", "but not", "rather", "instead")) for part in after
        ):
            return self.opaque(head)
        after = [_relative_to(part, noun.word) for part in after]
        predicate = noun
        for child in reversed(before):
            if child.norm in ("colored", "coloured") and self.tokens[child.i - 1].norm in word_class("colour"):
                predicate = t.coordinate(t.AND, (*map(self.quality, self.dependents(child)), predicate))
                continue
            word = self.opaque(child).word.replace(" ", "-") if self.children[child.i] else child.norm
            name = _NOT_INTERSECTIVE.get(word) or _NOT_INTERSECTIVE.get(child.norm)
            if child.tag in ("JJS", "RBS") or any(
                c.norm in ("most", "least") or c.tag in ("JJS", "RBS") for c in self.children[child.i]
            ):
                name = "selective"
            if (
                child.norm in word_class("material")
                and (is_animate(noun.word) or is_a(noun.word, "plant.n.02"))
                and not is_person(noun.word)
            ):
                name = "modal"
            if child.dep not in _BEFORE_NOUN:
                name = name or ("intensifier" if child.norm in word_class("vacuous") else "modal")
            if name == "selective" and predicate.mark == "selective":  # "the second tallest"
                name = "modal"
            if name == "selective":  # picks from all that the rest of the phrase describes
                predicate, after = t.coordinate(t.AND, (predicate, *after)), []
            if name:
                predicate = Term(t.MODIFIED, word, (predicate,), name, self.opaque(child).look)
            else:
                predicate = t.coordinate(t.AND, (*self._before_noun(child, noun.word), predicate))
        return t.coordinate(t.AND, (predicate, *after))

    def _before_noun(self, child: Token, noun: str) -> list[Term]:
        wordnet = load_wordnet()
        plain = not self.children[child.i]
        if child.tag == "VBG" and plain and is_animate(noun) and not wordnet.senses(child.norm, "a"):
            verb = Term(t.VERB, child.lemma, look=self.look(child))
            return [t.clause((t.argument(t.SUBJECT, t.THE_GAP),), verb, look=Look("before"))]
        if child.pos in ("NOUN", "PROPN", "NUM") or child.tag == "VBG":
            adjectival = wordnet.frequency(child.norm, "a") > wordnet.frequency(child.lemma, "n") / 2
            if not plain and not adjectival:
                if self.child(child, "conj") is None and (inner := self.dependents(child)):
                    whole = self.opaque(child)
                    own = Term(t.COMPOUND, child.lemma, look=self.look(child))
                    words = " ".join(self.opaque(part).word for part in inner)
                    hedged = not _NOT_INTERSECTIVE.keys().isdisjoint(words.split()) or whole.mark
                    look = Look(" ".join(self.opaque(part).look.text for part in inner), whole.look.tokens)
                    return [Term(t.MODIFIED, words, (own,), "modal" if hedged else "intensifier", look)]
            elif not adjectival:
                return [Term(t.COMPOUND, child.norm if child.tag == "VBG" else child.lemma, look=self.look(child))]
        return [self.quality(child, noun=noun)]

    def _after_noun(self, child: Token) -> list[Term]:
        if child.dep == "prep":
            return [self.located(self.preposition(child))]
        if child.dep in ("relcl", "acl") and child.pos in ("VERB", "AUX"):
            if child.dep == "acl" and (self.child(child, "mark") or self.child(child, "nsubj", "nsubjpass")):
                return [self.opaque(child)]  # "the claim that ..."
            self.note("relative clause" if child.dep == "relcl" else "participle")
            return [self.verb_phrase(child)]
        if child.dep in ("amod", "acl") and child.pos == "ADJ":
            return [self.quality(child)]
        if self.words(child) in word_class("vacuous"):
            return []
        return [self.opaque(child)]

    def located(self, items: list[Term]) -> Term:
        """A prepositional phrase as a predicate."""
        if len(items) == 1 and items[0].word == "without" and items[0].kids:
            held = items[0].core
            if held.kind != t.CLAUSE:
                items = [t.NEGATION, t.argument("with", held, Look("with", items[0].look.tokens))]
        return t.clause((t.argument(t.SUBJECT, t.THE_GAP), *items), t.BE)
