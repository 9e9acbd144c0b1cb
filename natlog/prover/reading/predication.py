"""A clause while it is being read: its tense, voice, modals and adjuncts."""

from dataclasses import dataclass, field

from natlog.lexicons.operators import OPERATORS
from natlog.lexicons.senses import may_act
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.marking import is_referential, is_scopeless
from natlog.prover.reading.adjuncts import AdjunctReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_PAST = frozenset({"VBD"})
_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_NEGATION_OUTSIDE = frozenset({"can", "could", "may", "need"})  # "cannot" is not-can; "must not" is must-not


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


class PredicationReader(AdjunctReader):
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
            noun = t.head_noun(subject.core) if subject and subject.kind == t.PHRASE else None
            inert = noun and not part.passive and not may_act(noun.word)  # "the glue may not hold" forbids nothing
            if about_facts or ((individual or inert) and following and following.norm == "not"):
                return "might"
        return OPERATORS.get(aux.lemma, aux.lemma)

    def saturate(self, subject: Term, predicate: Term) -> Term:
        """The statement that `predicate` holds of `subject`."""
        if predicate.kind == t.CLAUSE and predicate.kids[0].kids[:1] == (t.THE_GAP,):
            return predicate.with_kid(0, predicate.kids[0].with_kids((subject,)))
        return t.clause((t.argument(t.SUBJECT, subject),), predicate)
