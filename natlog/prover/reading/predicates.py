"""Reads one verb with all that depends on it, into items and a core."""

from dataclasses import dataclass, field

from natlog.lexicons.operators import FRAMES, OPERATORS, Frame, quantifier
from natlog.lexicons.senses import is_animate
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.marking import is_referential, is_scopeless
from natlog.prover.reading.adjuncts import AdjunctReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_PAST = frozenset({"VBD"})
_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_NEGATION_OUTSIDE = frozenset({"can", "could", "may", "need"})  # "cannot" is not-can; "must not" is must-not
_DEGREES = {"more": "more", "less": "less", "as": "as", "so": "as"}


@dataclass
class Predication:
    """A clause while it is being read."""

    head: Token
    rest: list[Token]  # the dependents that are still to be read
    core: Term = t.BE
    tense: str = ""
    passive: bool = False
    aux: list[Token] = field(default_factory=list)
    front: list[Term] = field(default_factory=list)  # operators over the whole clause, such as "if"
    subject: Term | None = None
    early: list[Term] = field(default_factory=list)  # adjuncts before the subject
    operators: list[Term] = field(default_factory=list)  # between the subject and the verb
    late: list[Term] = field(default_factory=list)
    alongside: list[Term] = field(default_factory=list)  # other predicates of the subject: "sits reading"
    apart: list[Term] = field(default_factory=list)  # the same, but outside the clause's negation and modals

    def take(self, *deps: str) -> Token | None:
        for child in self.rest:
            if child.dep in deps:
                self.rest.remove(child)
                return child
        return None

    @property
    def role(self) -> str:
        return t.OBJECT if self.passive else t.SUBJECT


class PredicateReader(AdjunctReader):
    def predication(self, head: Token, like: Predication | None, skip: Token | None) -> Predication:
        """`like` is the conjunct whose auxiliaries this one shares, and `skip` a dependent that is read elsewhere."""
        part = Predication(head, [child for child in self.dependents(head) if child != skip])
        part.aux = [child for child in part.rest if child.dep in ("aux", "auxpass")]
        self._inflection(part, like)
        if subject := part.take(*SUBJECTS):
            part.subject = self._floated(part, self.noun_phrase(subject))
        if part.take("expl"):
            return self._existential(part)
        if not (self._control(part) or self._copula(part) or self._ellipsis(part)):
            self._verb(part)
        self._adjuncts(part)
        return part

    def _floated(self, part: Predication, subject: Term) -> Term:
        """ "The boys all left" is "all the boys left"."""
        for child in part.rest:
            if child.norm in word_class("floating") and child.dep != "dobj" and not self.children[child.i]:
                if subject.kind == t.PHRASE and subject.word in ("these", "some") and not self.child(part.head, "neg"):
                    subject = subject.with_word("both" if child.norm == "both" else "every", self.look(child))
                elif self.child(part.head, "neg") or not all(map(is_referential, t.conjuncts(subject))):
                    continue
                part.rest.remove(child)
                break
        return subject

    def _inflection(self, part: Predication, like: Predication | None) -> None:
        head = part.head
        verbs = [*part.aux, head]
        finite = verbs[0]
        be = any(aux.lemma in ("be", "get") for aux in part.aux[-1:])
        part.passive = head.tag in ("VBN", "VBD") and (be or (not part.aux and head.dep == "acl"))
        if like and not part.aux:
            part.passive, part.tense = like.passive and head.tag != "VBG", like.tense
        elif head.tag == "VBN" and not part.aux and not self.child(head, "nsubj"):
            part.passive = head.dep != "conj" or self.child(head, "dobj") is None
        if finite.tag in _FINITE and not (part.passive and not part.aux) and not (like and not part.aux):
            progressive = any(verb.tag == "VBG" for verb in verbs[1:])
            perfect = any(aux.lemma == "have" for aux in part.aux) and not progressive
            past = finite.tag in _PAST or perfect
            part.tense = (
                ("past progressive" if past else "progressive") if progressive else "past" if past else "present"
            )
        elif head.tag == "VBN" and not part.passive and not part.tense:
            part.tense = "past"
        if part.passive:
            self.note("passive")

    def _verb_look(self, part: Predication, *particles: Token) -> Look:
        shown = [aux for aux in part.aux if aux.tag not in ("MD", "TO")]
        look = self.look(part.head, *particles)
        return Look(look.text, (*look.tokens, *(a.i for a in shown)), " ".join(a.norm for a in shown), part.passive)

    def _existential(self, part: Predication) -> Predication:
        """ "There is a fox in the barn" says of a fox that it is in the barn."""
        self.note("there-sentence")
        pivot = part.take("attr", "dobj")
        thing = self.noun_phrase(pivot) if pivot else part.subject
        if part.head.lemma != "be" or thing is None:
            part.subject, part.core = None, self.opaque(part.head)
            part.core, part.rest = Term(t.OPAQUE, part.core.word, mark="there", look=part.core.look), []
            return part
        participle = next((c for c in part.rest if c.dep in ("advcl", "xcomp", "acl", "ccomp") and c.tag in ("VBG", "VBN") and not self.child(c, "mark", *SUBJECTS)), None)  # fmt: skip
        said = [self.verb_phrase(participle)] if participle else []
        if participle:
            part.rest.remove(participle)
        self._adjuncts(part)
        places = [self.located([item]) for item in (*part.early, *part.late) if item.kind != t.OPERATOR]
        part.operators += [item for item in part.late if item.kind == t.OPERATOR]
        if thing.kind == t.PHRASE and quantifier(thing.word).kind in ("existential", "negative") and not said:
            *kept, last = t.conjuncts(thing.core)
            if kept and last.kind in (t.CLAUSE, t.OR) and not t.head_noun(last) and last.look.text != "before":
                thing, said = thing.with_kids((t.coordinate(t.AND, kept),)), [last]
        part.front, part.operators = [*part.front, *part.operators], []
        part.early, part.late, part.subject = [], [], thing.with_look(aux="pivot")
        part.core = t.coordinate(t.AND, (*said, *places)) if said or places else t.EXISTS
        return part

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

    def _copula(self, part: Predication) -> bool:
        head = part.head
        if head.lemma != "be":
            state = part.passive and part.tense == "present" and len(part.aux) == 1 and not self.child(head, "agent", "prep", "xcomp", "ccomp", "dobj", "oprd", "prt", "conj")  # fmt: skip
            if state and part.aux[0].lemma == "be" and load_wordnet().senses(head.norm, "a"):  # "the shop is closed"
                part.core, part.passive = Term(t.ADJECTIVE, head.norm, look=self.look(head)), False
            return part.core != t.BE
        part.core = Term(t.VERB, "be", look=self._verb_look(part))
        if predicate := part.take("acomp"):
            if not (self._comparison(part, predicate) or self._evaluation(part, predicate)):
                noun = t.head_noun(part.subject.core) if part.subject and part.subject.kind == t.PHRASE else None
                specific = part.subject and quantifier(part.subject.word).kind in ("referential", "existential")
                own = [c for c in self.dependents(predicate) if c.dep == "prep" and not self.child(predicate, "conj")]
                adjective = self.quality(
                    predicate,
                    noun=noun.word if noun and specific and load_wordnet().senses(noun.word, "n") else "",
                    skip=own,
                )
                frame = FRAMES.get((f"be {adjective.word} {own[0].norm}", "pp")) if own else None
                if frame and (thing := self.child(own[0], "pobj")):
                    part.late.append(
                        Term(
                            t.COMPLEMENT, own[0].norm, (self.noun_phrase(thing),), frame.context, self.look(own.pop(0))
                        )
                    )
                if own or frame:  # "afraid of dogs" is read as a verb with its arguments
                    part.rest += own
                    part.core = Term(t.VERB, f"be {adjective!r}" if adjective.kids else f"be {adjective.word}", look=self._verb_look(part, predicate))  # fmt: skip
                else:
                    part.core = adjective
                self._negate_core(part)
        elif predicate := part.take("attr"):
            if not self._evaluation(part, predicate):
                self._nominal_predicate(part, self.noun_phrase(predicate))
        elif not self.child(head, "prep", "advmod", "ccomp", "xcomp") or self._only_vacuous(part):
            self._ellipsis(part)
        elif (word := self.child(head, "prep", "advmod")) and word.norm in ("on", "off") and not self.dependents(word):
            part.rest.remove(word)
            part.core = Term(t.ADJECTIVE, word.norm, look=self.look(word))
        elif complement := part.take("ccomp", "xcomp"):
            part.late.append(Term(t.COMPLEMENT, "that", (self.opaque(complement),)))
        return True

    def _only_vacuous(self, part: Predication) -> bool:
        return all(
            c.dep in ("neg", "aux", "mark") or (c.dep == "advcl" and c.i < c.head) or c.norm in word_class("vacuous")
            for c in part.rest
        )

    def _negate_core(self, part: Predication) -> None:
        """In "is not hot but salty" the negation stays with the first conjunct."""
        negation = self.child(part.head, "neg")
        if negation and part.core.kind == t.AND and negation in part.rest:
            if any(token.norm == "but" for token in self.tokens[negation.i : self.sentence.subtree(part.head)[-1].i]):
                part.rest.remove(negation)
                part.core = part.core.with_kid(0, Term(t.NOT, kids=(part.core.kids[0],)))

    def _nominal_predicate(self, part: Predication, thing: Term) -> None:
        def predicate(term: Term) -> Term | None:
            if term.kind == t.PHRASE and term.word in ("a", "some", "1"):
                return term.core
            if term.kind in (t.AND, t.OR, t.NOT) and all(kids := [predicate(kid) for kid in term.kids]):
                parts = [kid for kid in kids if kid]
                return term.with_kids(parts) if term.kind == t.NOT else t.coordinate(term.kind, parts)
            return None

        subject = part.subject
        if thing.kind == t.NAME and subject and subject.kind == t.PHRASE and subject.word in ("a", "1", "the"):
            part.subject, thing = thing, subject  # "one of the tenors is Luciano"
        if core := predicate(thing):
            part.core = core
            self._negate_core(part)
        else:
            part.late.append(t.argument(t.OBJECT, thing))

    def _comparison(self, part: Predication, adjective: Token) -> bool:
        """ "Taller than" and "as tall as" are verbs with the standard as their object."""
        dependents = self.dependents(adjective)
        link = next((c for c in (*dependents, *part.rest) if c.dep == "prep" and c.norm in ("than", "as")), None)
        standard = link and self.child(link, "pobj")
        words = [child for child in dependents if child != link]
        degree = (
            _DEGREES.get(words[0].norm) if len(words) == 1 else "more" if not words and adjective.tag == "JJR" else None
        )
        if (
            not link
            or not standard
            or not degree
            or (degree == "as") != (link.norm == "as")
            or self.child(adjective, "conj")
        ):
            return False
        if link in part.rest:
            part.rest.remove(link)
        part.core = Term(
            t.VERB, f"{degree} {adjective.lemma} than", look=self._verb_look(part, adjective, link, *words)
        )
        look = part.core.look
        part.core = part.core.with_look(
            aux=f"{look.aux} {part.head.norm}".strip(), text=self.look(adjective, link, *words).text
        )
        other = self.noun_phrase(standard)
        if (
            other.kind == t.OR and not self.is_licensed(part.head) and not self.child(part.head, "neg")
        ):  # taller than either is taller than both
            other = Term(t.AND, kids=other.kids)
        part.late.append(t.argument(t.OBJECT, other))
        return True

    def _evaluation(self, part: Predication, predicate: Token) -> bool:
        """ "It is true that S" and "is glad that S" take a complement, as verbs do."""
        complement = self.child(part.head, "ccomp") or self.child(predicate, "ccomp", "acl")
        if not complement or complement.i < predicate.i or not self.child(complement, *SUBJECTS, "expl"):
            return False
        words = [
            token
            for child in self.dependents(predicate)
            if child != complement
            for token in self.sentence.subtree(child)
        ]
        name = " ".join(("be", *(token.norm for token in sorted((*words, predicate)))))
        if complement in part.rest:
            part.rest.remove(complement)
        part.core = Term(t.VERB, name, look=Look(name[3:], (predicate.i, part.head.i), part.head.norm))
        part.late.append(self._complement(name, complement))
        return True

    def _ellipsis(self, part: Predication) -> bool:
        """ "The bridge was open but the tunnel wasn't" repeats the last predicate."""
        head, last = part.head, self.antecedent
        condition = self.child(head, "advcl")
        if condition and condition.i < head.i and head.lemma == "do" and not self.child(head, "dobj"):
            last = self.statement(condition)  # "if Al sang, Bo did too"
        if (
            last is None
            or last.kind != t.CLAUSE
            or not (head.lemma in ("be", "do", "have") or head.tag == "MD")
            or part.aux
        ):
            return False
        if (
            part.subject is None
            and head.i
            and self.tokens[head.i - 1].norm == "so"
            and (late := part.take("dobj", "attr", "npadvmod"))
        ):
            part.subject = self.noun_phrase(late)
        subject = t.find_role(last, t.OBJECT if last.core.look.passive else t.SUBJECT)
        if not self._only_vacuous(part) or part.subject is None or subject is None:
            return False
        copular = (
            last.core.look.passive or last.core.kind != t.VERB or last.core.word == "be" or "progressive" in last.word
        )
        items = [item for item in last.items[subject + 1 :] if item != t.NEGATION]
        if (head.lemma == "be") != copular or any(
            item.kind == t.OPERATOR and "/" not in item.word for item in items[head.tag == "MD" :]
        ):
            return False
        if any(term.kind == t.PRONOUN or term.kind == t.COMPLEMENT for item in items for term in item.walk()):
            return False  # "Al sold his car and so did Bo" has two readings
        self.note("ellipsis")
        part.passive = last.core.look.passive
        part.core, part.late = last.core, items[head.tag == "MD" and bool(items) and items[0].kind == t.OPERATOR :]
        if head.tag == "MD":
            part.rest.insert(0, head._replace(dep="aux"))
        part.tense = last.word if head.lemma == "have" or "progressive" in last.word else part.tense
        return True

    def _verb(self, part: Predication) -> None:
        head = part.head
        extras = [particle] if (particle := part.take("prt")) else []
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
            elif frame := FRAMES.get((word, "np")):
                part.late.append(Term(t.COMPLEMENT, t.OBJECT, (filler,), frame.context))
            else:
                part.late.insert(
                    len(part.late) if receiver and receiver.i < thing.i else 0, t.argument(t.OBJECT, filler)
                )
        if (complement := self.child(head, "ccomp")) in part.rest and complement and self.reports(head, complement):
            part.rest.remove(complement)
            part.late.append(self._complement(word, complement))
        if predicate := part.take("acomp", "attr", "oprd"):
            content = self.quality(predicate) if predicate.pos == "ADJ" else self.opaque(predicate)
            part.late.append(Term(t.COMPLEMENT, "as", (content,), "non-monotone"))

    def reports(self, head: Token, complement: Token) -> bool:
        """Whether a clause is a verb's complement, and not just next to it."""
        return complement.i > head.i or (head.lemma, "that") in FRAMES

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
        asks = any(c.tag in ("WRB", "WP", "WDT") or c.norm in ("if", "whether") for c in self.sentence.subtree(head)[:2] if c.norm != "that")  # fmt: skip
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

    def saturate(self, subject: Term, predicate: Term) -> Term:
        """The statement that `predicate` holds of `subject`."""
        if predicate.kind == t.CLAUSE and predicate.kids[0].kids[:1] == (t.THE_GAP,):
            return predicate.with_kid(0, predicate.kids[0].with_kids((subject,)))
        return t.clause((t.argument(t.SUBJECT, subject),), predicate)

    def _adjuncts(self, part: Predication) -> None:
        """Reads what is left, in surface order."""
        head, rest = part.head, sorted(part.rest)
        part.rest = []
        subject = self.child(head, *SUBJECTS, "expl")
        for at, child in enumerate(rest):
            following = rest[at + 1] if at + 1 < len(rest) else None
            if child.dep in ("aux", "auxpass"):
                if name := self._modal(part, child, following):
                    part.operators.append(Term(t.OPERATOR, name, look=self.look(child)))
            elif (
                child.norm == "not"
                and part.operators
                and part.operators[-1].look.text in _NEGATION_OUTSIDE
                and part.operators[-1].word != "might"
            ):
                part.operators.insert(-1, Term(t.OPERATOR, "not", look=self.look(child)))
            elif self.is_participle(child) and (subject or head.dep != "ROOT"):
                apart = child.i < head.i or self.after_comma(child)
                (part.apart if apart else part.alongside).append(self.verb_phrase(child))
            else:
                negated = any(later.dep == "neg" or later.tag == "MD" for later in rest[at + 1 :] if later.i < head.i)
                fronted = subject is not None and child.i < subject.i
                for item in self.adjunct(child, tense=part.tense, outside=negated and not fronted):
                    if item.kind == t.OPERATOR and (
                        item.kids or fronted or item.word[0] == "?" or self.after_comma(child)
                    ):
                        part.front.append(item)
                    elif item.kind == t.OPERATOR and (
                        child.i < head.i or head.lemma in ("be", "do", "have") or head.tag == "MD" or item.word != "not"
                    ):
                        part.operators.append(item)
                    elif item.kind == t.OPERATOR:
                        part.front.append(self.unknown_operator(child))
                    else:
                        (part.early if fronted else part.late).append(item)
        if len(part.late) > 1 and sum(not is_scopeless(item) for item in part.late) > 1:
            part.late.sort(key=lambda item: min((i for term in item.walk() for i in term.look.tokens), default=0))

    def _modal(self, part: Predication, aux: Token, following: Token | None) -> str | None:
        if aux.tag != "MD" and aux.lemma not in ("need", "ought"):
            return None
        if aux.lemma == "may":  # possibility, or permission?
            about_facts = any(a.lemma == "have" for a in part.aux) or part.head.tag == "VBG" or part.head.lemma == "be"
            subject = part.subject
            individual = subject and is_referential(subject) and subject.word not in ("you", "we", "i", "the", "these")
            if about_facts or (individual and following and following.norm == "not"):
                return "might"
        return OPERATORS.get(aux.lemma, aux.lemma)
