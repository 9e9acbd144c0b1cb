"""Reads clauses with "be", and those whose predicate is left out."""

from natlog.lexicons.operators import FRAMES, quantifier
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.reading.predication import SUBJECTS, Predication
from natlog.prover.reading.verbs import VerbReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_DEGREES = {"more": "more", "less": "less", "as": "as", "so": "as"}


class CopulaReader(VerbReader):
    def _existential(self, part: Predication) -> Predication:
        """ "There is a fox in the barn" says of a fox that it is in the barn."""
        self.note("there-sentence")
        pivot = part.take("attr", "dobj")
        thing = self.noun_phrase(pivot) if pivot else part.subject
        if part.head.lemma != "be" or thing is None:
            part.subject, part.core = None, self.opaque(part.head)
            part.core, part.rest = Term(t.OPAQUE, part.core.word, mark="there", look=part.core.look), []
            return part
        if pivot and self.child(pivot, "conj") and self.child(pivot, "relcl", "acl") and thing.kind in (t.AND, t.OR):
            # In "there are men who sell figs and two goats" the goats may be sold.
            thing = Term(t.ONLY, thing.kind, (thing,), "mixed")
        participle = next(
            (
                c
                for c in part.rest
                if c.dep in ("advcl", "xcomp", "acl", "ccomp")
                and c.tag in ("VBG", "VBN")
                and not self.child(c, "mark", *SUBJECTS)
            ),
            None,
        )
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

    def _copula(self, part: Predication) -> bool:
        head = part.head
        if head.lemma != "be":
            state = (
                part.passive
                and part.tense == "present"
                and len(part.aux) == 1
                and not self.child(head, "agent", "prep", "xcomp", "ccomp", "dobj", "oprd", "prt", "conj")
            )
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
                    part.core = Term(
                        t.VERB,
                        f"be {adjective!r}" if adjective.kids else f"be {adjective.word}",
                        look=self._verb_look(part, predicate),
                    )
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

    def _negate_core(self, part: Predication) -> None:
        """In "is not hot but salty" the negation stays with the first conjunct."""
        negation = self.child(part.head, "neg")
        if negation and part.core.kind == t.AND and negation in part.rest:
            if any(token.norm == "but" for token in self.tokens[negation.i : self.sentence.subtree(part.head)[-1].i]):
                part.rest.remove(negation)
                part.core = part.core.with_kid(0, Term(t.NOT, kids=(part.core.kids[0],), look=self.look(negation)))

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

    def _only_vacuous(self, part: Predication) -> bool:
        return all(
            c.dep in ("neg", "aux", "mark") or (c.dep == "advcl" and c.i < c.head) or c.norm in word_class("vacuous")
            for c in part.rest
        )
