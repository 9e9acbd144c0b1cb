"""Reads a verb with its objects and complements."""

from natlog.lexicons.operators import FRAMES, OPERATORS, Frame
from natlog.lexicons.senses import is_animate, is_concrete
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.marking import is_referential
from natlog.prover.reading.predication import SUBJECTS, Predication, PredicationReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token
from natlog.syntax.multiwords import FIXED

_LONGEST_IDIOM = 3  # words after the verb


def as_total(filler: Term, verb: str) -> Term:
    """What rises or is reduced is a total, so its description can be neither widened nor narrowed."""
    noun = t.head_noun(filler.core) if filler.kind == t.PHRASE and verb in word_class("scalar") else None
    if noun is None or is_animate(noun.word) or (filler.look.text and is_concrete(noun.word)):
        return filler
    return filler.with_kids((Term(t.MODIFIED, "total", filler.kids, "modal", Look(" ")),))


class VerbReader(PredicationReader):
    def _verb(self, part: Predication) -> None:
        head = part.head
        particle = self.child(head, "prt")
        extras = [particle] if particle and not self.dependents(particle) and part.take("prt") else []
        thing = part.take("dobj")
        link = next((child for child in part.rest if child.dep == "prep" and self.unit(child)[0].i == head.i + 1), None)
        if (
            link
            and not thing
            and not part.passive
            and f"{head.lemma} {self.words(link)}" in word_class("prepositional")
            and self.child(link, "pobj")
        ):
            part.rest.remove(link)
            extras, thing = [link], self.child(link, "pobj")
        word = " ".join((head.lemma, *map(self.words, extras)))
        if word == "dress" and part.passive and link and link.norm == "in" and (thing := self.child(link, "pobj")):
            part.rest.remove(link)
            word, part.passive, extras = "wear", False, [link]
        word = self._idiom(head) or word
        part.core = Term(t.VERB, word, look=self._verb_look(part, *extras))
        if receiver := part.take("dative"):
            self.note("dative")
            role = "for" if word in word_class("benefactive") else "to"
            part.late += (
                self.preposition(receiver)
                if receiver.pos in ("ADP", "PART")
                else [t.argument(role, self.noun_phrase(receiver))]
            )
        for at, child in enumerate(part.rest) if part.passive and not self.child(head, "agent") else ():
            if (
                child.norm == "by"
                and (doer := self.child(child, "pobj"))
                and is_animate(doer.lemma)
                and word not in word_class("self-motion")
            ):
                part.rest[at] = child._replace(dep="agent")
        if agent := part.take("agent"):
            doer = self.child(agent, "pobj")
            ordinary = doer and part.passive and not self.child(agent, "conj")
            part.late += (
                [t.argument(t.SUBJECT, self.noun_phrase(doer), self.look(agent))]
                if doer and ordinary
                else self.preposition(agent)
            )
        if thing and self._object_control(part, word, thing):
            return
        if thing:
            filler = self.noun_phrase(thing)
            if filler.kind == t.AND and word in word_class("collective"):
                filler = Term(t.GROUP, kids=(filler,))
            if part.passive:  # "Ann was given a book": the subject is the receiver
                part.late.append(Term(t.COMPLEMENT, "retained", (filler,), "upward"))
            elif frame := FRAMES.get((word, "np")) or (not is_referential(filler) and FRAMES.get((word, "kind"))):
                part.late.append(Term(t.COMPLEMENT, t.OBJECT, (filler,), frame.context))
            else:
                at = len(part.late) if receiver and receiver.i < thing.i else 0
                part.late.insert(at, t.argument(t.OBJECT, as_total(filler, word)))
        if (complement := self.child(head, "ccomp")) in part.rest and complement and self.reports(head, complement):
            part.rest.remove(complement)
            part.late.append(self._complement(word, complement))
        if predicate := part.take("acomp", "attr", "oprd") or self._linked(part):
            content = self.quality(predicate) if predicate.pos == "ADJ" else self.opaque(predicate)
            part.late.append(Term(t.COMPLEMENT, "as", (content,), "non-monotone"))

    def _idiom(self, head: Token) -> str | None:
        """A verb that WordNet lists with the words after it, up to a noun or adjective: "lose heart"."""
        if (words := head.lemma) in word_class("light verb"):  # it never holds without its object anyway
            return None
        for token in self.tokens[head.i + 1 : head.i + 1 + _LONGEST_IDIOM]:
            words += f" {token.norm}"
            if token.pos in ("NOUN", "ADJ") and token.dep != FIXED and load_wordnet().senses(words, "v"):
                return words
        return None

    def _linked(self, part: Predication) -> Token | None:
        """The predicate of "fell ill", parsed as an adverb."""
        frequency = load_wordnet().frequency
        for child in part.rest if part.head.lemma in word_class("linking") else ():
            if child.i == part.head.i + 1 and frequency(child.norm, "a") > frequency(child.norm, "r"):
                part.rest.remove(child)
                return child
        return None

    def _control(self, part: Predication) -> bool:
        """A verb or adjective whose complement shares its subject is an operator: managed to, is able to."""
        head = part.head
        adjective = self.child(head, "acomp") if head.lemma == "be" else None
        complement = self.child(head, "xcomp") or (adjective and self.child(adjective, "xcomp"))
        particle = self.child(head, "prt")
        link = None
        if not complement:
            link = self.child(adjective or head, "prep")
            complement = link and self.child(link, "pcomp")
        if not complement or self.child(complement, *SUBJECTS) or self.child(head, "dobj", "attr", "ccomp"):
            return False
        if complement.pos not in ("VERB", "AUX") or (adjective and len(self.dependents(adjective)) > 1):
            return False
        word = f"be {(adjective or head).norm}" if adjective or part.passive else head.lemma
        word = "be going" if head.norm in ("going", "gon") and complement.tag == "VB" else word
        word = " ".join((word, *(extra.norm for extra in (particle, link) if extra)))
        frame = "ing" if complement.tag == "VBG" and not self.child(complement, "aux") else "to"
        name = OPERATORS.get(word if link else f"{word} {frame}")
        if not name and frame == "ing" and (word, frame) not in FRAMES:
            return False
        part.rest = [child for child in part.rest if child not in (complement, adjective, particle, link)]
        part.passive = False
        self._adjuncts(part)
        own = [item for item in (*part.early, *part.late) if item.kind != t.OPERATOR]
        part.front += [item for item in part.late if item.kind == t.OPERATOR]
        look = self._verb_look(part, *filter(None, (adjective, particle, link)))
        look = look._replace(text=f"{look.text} to" if frame == "to" else look.text, passive=False)
        if name:  # a modal's adjuncts belong to its complement
            part.operators.append(Term(t.OPERATOR, name, look=look))
        else:
            part.operators.append(Term(t.OPERATOR, f"{word}/{frame}", tuple(own), look=look))
        inner = self.verb_phrase(complement)
        part.early, part.late = [], own if name else []
        if inner.kind == t.CLAUSE and inner.kids[0].kids[:1] == (t.THE_GAP,):
            part.passive, part.core = inner.kids[0].word == t.OBJECT, inner.core
            leading = next((at for at, item in enumerate(inner.kids) if at and item.kind != t.OPERATOR), 1)
            part.operators += inner.kids[1:leading]
            part.late = [*inner.kids[leading:-1], *part.late]
        else:
            part.core = inner
        return True

    def _object_control(self, part: Predication, word: str, thing: Token) -> bool:
        """ "Forced Ida to run" has the complement "Ida runs"."""
        complement, frame = self.child(part.head, "xcomp"), "np to"
        link = next((child for child in part.rest if child.norm == "from" and self.child(child, "pcomp")), None)
        if link:
            complement, frame = self.child(link, "pcomp"), "from"
        if not complement or (word, frame) not in FRAMES or self.child(complement, *SUBJECTS):
            return False
        part.rest.remove(link or complement)
        content = self.saturate(self.noun_phrase(thing), self.verb_phrase(complement))
        part.late.append(Term(t.COMPLEMENT, frame, (content,), FRAMES[word, frame].context))
        return True

    def _complement(self, word: str, head: Token) -> Term:
        marker = self.child(head, "mark")
        asks = any(
            c.tag in ("WRB", "WP", "WDT") or c.norm in ("if", "whether")
            for c in self.sentence.subtree(head)[:2]
            if c.norm != "that"
        )
        if asks or (marker and marker.norm != "that") or not self.child(head, *SUBJECTS, "expl"):
            return Term(t.COMPLEMENT, "whether", (self.opaque(head),))
        if head.pos not in ("VERB", "AUX"):  # "painted the door red"
            return Term(t.COMPLEMENT, "as", (self.opaque(head),))
        first = self.child(head, "aux", "auxpass") or head
        frame = "np to" if first.tag == "TO" else "np ing" if first.tag == "VBG" else "that"
        if first.tag in ("VB", "VBP") and first == head and not marker and (word, "np bare") in FRAMES:
            frame = "np bare"
        if first.tag == "VBN" and first == head and (word, "that") not in FRAMES:
            frame = "np done"
        look = Look("that" * (frame == "that"), (marker.i,) if marker else ())
        return Term(t.COMPLEMENT, frame, (self.statement(head),), FRAMES.get((word, frame), Frame()).context, look)

    def reports(self, head: Token, complement: Token) -> bool:
        """Whether a clause is a verb's complement, and not just next to it."""
        quoted = any(token.norm == '"' for token in self.tokens[complement.i : head.i])
        return complement.i > head.i or quoted or (head.lemma, "that") in FRAMES
