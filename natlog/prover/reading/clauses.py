"""Reads whole clauses: coordination, relative clauses and sentence types."""

from collections.abc import Sequence
from itertools import pairwise

from natlog.lexicons.operators import FRAMES, MODIFIERS, operator
from natlog.lexicons.senses import is_animate, is_time
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.marking import is_referential, is_scopeless, scope
from natlog.prover.reading.adjuncts import UNCERTAIN_ADJUNCT
from natlog.prover.reading.base import Conjunct
from natlog.prover.reading.copulas import CopulaReader
from natlog.prover.reading.predication import SUBJECTS, Predication
from natlog.prover.reading.verbs import as_total
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_RULING = frozenset({"must", "may", "may not", "should"})
_INVERTED = frozenset({"should", "had", "were"})
_TOPIC = Term(t.PRONOUN, "this", look=Look("this"))


def _is_specific(filler: Term) -> bool:
    spelled = filler.look.text.lower()
    return (
        filler.kind == t.PHRASE
        and spelled.startswith("some")
        and (filler.word == "some" or spelled != "some" or bool(filler.look.aux))
    )


def _as_domain(item: Term, *, fronted: bool) -> Term:
    """In "in Rome everyone sings" the place limits who is meant, so it can be neither left out nor widened."""
    if item.kind != t.ARGUMENT or item.word not in word_class("limiting"):
        return item
    noun = t.head_noun(item.core.core) if item.core.kind == t.PHRASE else None
    if fronted or item.core.kind == t.NAME or (noun and is_time(noun.word)):
        return Term(t.COMPLEMENT, item.word, item.kids, "non-monotone", item.look)
    return item


class ClauseReader(CopulaReader):
    def sentence_term(self, root: Token) -> Term:
        """One sentence of the text."""
        if root.pos not in ("VERB", "AUX") or not self.dependents(root):
            term = self._fragment(root)
        else:
            term = self.statement(root)
        last = max(self.children[root.i], default=root)
        asks = last.norm == "?" or self.tokens[min(last.i + 1, len(self.tokens) - 1)].norm == "?"
        if asks or (self.tokens[-1].norm == "?" and root == self.sentence.roots[-1]):
            return t.clause((Term(t.OPERATOR, "question", look=Look("is it true that")),), term)
        opening = (
            self.sentence.subtree(root)[0] if self.tokens[0].norm in _INVERTED or len(self.sentence.roots) > 1 else None
        )
        if opening and opening.norm in _INVERTED:  # "should it rain, ..."
            return t.clause((self.unknown_operator(opening),), term)
        infinitive = next((child for child in self.children[root.i] if (child.dep, child.tag) == ("aux", "TO")), None)
        if root.pos in ("VERB", "AUX") and (marker := self.marker(root) or infinitive):  # no main clause
            return t.clause((self.unknown_operator(marker),), term)
        if doubt := self._doubt(root):
            return t.clause((self.unknown_operator(doubt),), term)
        return term

    def _doubt(self, root: Token) -> Token | None:
        """A hedge in brackets, or an "or" or "but" that the parse leaves without a conjunct: "all but won"."""
        own = self.sentence.subtree(root)
        for before, word in pairwise(self.tokens[own[0].i : own[-1].i + 3]):
            if before.norm == "(" and (word.norm in MODIFIERS["modal"] or word.norm in MODIFIERS["hedge"]):
                return word
            if word.dep == "cc" and word.norm in ("or", "but") and before.pos not in ("PUNCT", "INTJ"):
                if word.i < own[-1].i and not any(later.dep == "conj" and later.i > word.i for later in own):
                    return word
        return None

    def _fragment(self, root: Token) -> Term:
        """A caption says that something exists; a bare word describes some one thing."""
        if not self.dependents(root) and not self.child(root, "conj"):
            wordnet = load_wordnet()
            word = root.lemma if root.tag in ("NNS", "NNPS") else root.norm
            counts = {t.NOUN: 3 * wordnet.frequency(word, "n"), t.ADJECTIVE: 2 * wordnet.frequency(word, "a")}
            counts[t.VERB] = wordnet.frequency(root.lemma, "v")
            kind = max(counts, key=lambda kind: counts[kind])
            core = Term(kind, root.lemma if kind == t.VERB else word, look=self.look(root))
            return t.clause((t.argument(t.SUBJECT, _TOPIC),), core)
        if (
            root.pos == "ADP"
            and (last := self.antecedent)
            and last.core.kind == t.VERB
            and all(map(is_scopeless, last.items))
        ):
            (item, *more) = self.preposition(root)  # "Al spoke to Bo. And to Cy."
            if item.kind == t.ARGUMENT and not more:
                self.note("ellipsis")
                return last.with_kids((*(other for other in last.items if other.word != item.word), item, last.core))
        if root.pos not in ("NOUN", "PROPN", "PRON") or self.child(root, *SUBJECTS):
            return self.opaque(root)
        thing = self.noun_phrase(root)
        if thing.kind == t.PHRASE:
            parts = t.conjuncts(thing.core)
            doing = next(
                (
                    p
                    for p in parts[1:]
                    if p.kind == t.CLAUSE
                    and p.core.look.text.endswith("ing")
                    and not p.word
                    and p.look.text != "before"
                ),
                None,
            )
            if doing:
                thing = thing.with_kids((t.coordinate(t.AND, [part for part in parts if part is not doing]),))
                return self.saturate(thing, doing)
        return t.clause((t.argument(t.SUBJECT, thing),), t.EXISTS)

    def statement(self, head: Token) -> Term:
        """A clause with all that is coordinated with it."""
        groups: list[list[Conjunct]] = []
        for member in self.conjuncts(head):
            if (
                not groups
                or self.child(member.token, *SUBJECTS, "expl")
                or self._is_inverted(member.token)
                or self._is_gapped(member)
            ):
                groups.append([])
            groups[-1].append(member)
        spliced = self.child(head, "ccomp")
        if spliced and self.reports(head, spliced):
            spliced = None
        parts = [self.statement(spliced)] if spliced else []
        shared: list[Term] = []
        for group in groups:
            gapped = self._gapped(group[0].token) if len(group) == 1 and self._is_gapped(group[0]) else None
            front, term = ([], gapped) if gapped else self._coordinated(group, None, spliced)
            if len(groups) > 1 and group is groups[0]:  # "if A, B and C"
                shared, front = front, []
            elif len(groups) > 1 and not self.after_comma(group[0].token):
                subject = self.child(group[0].token, *SUBJECTS)
                trailing = [item for item in front if subject and min(item.look.tokens, default=0) > subject.i]
                shared, front = shared + trailing, [item for item in front if item not in trailing]
                if (embedded := self.child(head, "ccomp")) and embedded.i > head.i and not spliced:
                    front.insert(0, Term(t.OPERATOR, "?"))  # it may belong to the complement
            parts.append(term.with_kids((*front, *term.kids)))
            self.antecedent = term
        connectives = [group[0].connective for group in groups]
        whole = self.connect(connectives, parts)
        if whole.kind == t.NOT:
            return self.opaque(head)
        return t.clause(shared, whole) if shared else whole

    def _is_gapped(self, member: Conjunct) -> bool:
        """Whether a conjunct is a subject and its phrases without their verb: "Al went by car, and Bo by train"."""
        token = member.token
        return (
            bool(member.connective)
            and token.pos in ("PROPN", "NOUN")
            and self.child(token, "prep") is not None
            and self.tokens[self.sentence.subtree(token)[0].i - 2].norm == ","
        )

    def _gapped(self, head: Token) -> Term | None:
        last = self.antecedent
        if (
            last is None
            or last.core.kind != t.VERB
            or t.find_role(last, t.SUBJECT) != 0
            or not all(map(is_scopeless, last.items[2:]))
        ):
            return None
        links = [child for child in self.dependents(head) if child.dep == "prep"]
        items = [item for link in links for item in self.preposition(link)]
        roles = {item.word for item in items}
        if any(item.kind == t.OPERATOR for item in (*items, *last.items)) or t.find_role(last, items[0].word) is None:
            return None
        self.note("ellipsis")
        subject = self._unwrapped(head, [child for child in self.dependents(head) if child not in links])
        kept = (item for item in last.items[1:] if item.word not in roles)
        return last.with_kids((t.argument(t.SUBJECT, subject), *kept, *items, last.core))

    def _is_inverted(self, token: Token) -> bool:
        return token.lemma in ("do", "be", "have") and self.tokens[token.i - 1].norm == "so"

    def verb_phrase(self, head: Token) -> Term:
        """A relative clause, participle or infinitive, as a predicate."""
        gap = t.THE_GAP
        if head.dep == "relcl":
            pronoun = next(
                (
                    token
                    for token in self.sentence.subtree(head)[:2]
                    if token.norm in word_class("relative") or token.tag[0] == "W"
                ),
                None,
            )
            if pronoun and (pronoun.norm not in word_class("relative") or pronoun.dep in ("det", "poss")):
                return self.opaque(head)
            if pronoun and pronoun.dep != "mark":
                self.gaps.add(pronoun.i)
            if not pronoun and (first := self.child(head, "aux")) and first.tag == "TO":
                # "A book to read" does not say who reads, or that anyone does.
                front, purpose = self._coordinated(self.conjuncts(head), gap, None)
                return self.opaque(head) if front else Term(t.COMPLEMENT, "to", (purpose,), "upward", Look("to"))
        members = self.conjuncts(head)
        if any(self.child(token, *SUBJECTS) for token, _ in members[1:]):
            return self.opaque(head)
        front, term = self._coordinated(members, gap, None)
        gaps = [at for at, filler in t.fillers(term) if filler.kind == t.GAP]
        if not gaps:
            stranded = next(
                (
                    at
                    for at, item in enumerate(term.items)
                    if item.kind == t.ADJUNCT and item.core.word in word_class("preposition")
                ),
                None,
            )
            if term.core.kind != t.VERB or any(item.kind == t.COMPLEMENT for item in term.items):
                return self.opaque(head)
            if stranded is not None:
                term = term.with_kid(stranded, t.argument(term.kids[stranded].core.word, gap))
            elif t.find_role(term, t.OBJECT) is None:
                term = term.with_kid(-1, t.argument(t.OBJECT, gap), term.core)
            gaps = [at for at, filler in t.fillers(term) if filler.kind == t.GAP]
        if len(gaps) != 1:
            return self.opaque(head)
        term = term.with_kids((term.kids[gaps[0]], *front, *term.with_kid(gaps[0]).kids))
        stranded = next(
            (
                at
                for at, item in enumerate(term.items)
                if item.kind == t.ADJUNCT
                and item.core.word in word_class("preposition")
                and max(item.core.look.tokens, default=0) == self.sentence.subtree(head)[-1].i
            ),
            None,
        )
        if stranded is not None and term.kids[0].word == t.OBJECT and not term.core.look.passive:  # "who we looked at"
            term = term.with_kid(stranded).with_kid(
                0, term.kids[0].with_word(term.kids[stranded].core.word, term.kids[stranded].core.look)
            )
        bare = len(term.kids) == 2 and term.core.kind != t.VERB and not term.word.startswith("past")
        return term.core if bare else term

    def _coordinated(
        self, members: Sequence[Conjunct], gap: Term | None, skip: Token | None
    ) -> tuple[list[Term], Term]:
        """Verb phrases with one subject: the operators over all of them, and the clause."""
        first = self._member(members[0].token, None, skip)
        subject = first.subject or gap
        front, outer = first.front, []
        if subject is None and first.head.tag in ("VB", "VBP") and first.core.kind != t.OPAQUE:
            front = [Term(t.OPERATOR, "imperative"), *front]
            subject = Term(t.PRONOUN, "you")
        parts = [first]
        for token, connective in members[1:]:
            finite = token.tag in ("VBZ", "VBD", "VBP", "MD") and not (first.aux and token.tag == first.head.tag)
            finite = finite and not (first.aux and token.norm == token.lemma and first.head.norm == first.head.lemma)
            own = finite or self.child(token, "aux", "auxpass") is not None
            parts.append(self._member(token, None if own else first, None))
            if not own and connective != "but" and len(parts) == 2:
                outer, first.operators = first.operators, []
            elif first.operators and connective == "or" and len(parts) == 2 and not self.child(token, "aux"):
                outer, first.operators = first.operators, []  # "never sings or dances"
            if outer and own and connective != "or":
                return [], t.clause((), self.opaque(members[0].token))
            front += parts[-1].front
        subject = subject and as_total(self._interpret(subject, first, outer), first.core.word)
        if len(parts) == 1 and not first.alongside and not first.apart:
            return front, self._assemble(first, subject)
        if subject is None:
            return [], t.clause((), self.opaque(members[0].token))
        if len(parts) == 1 and not first.apart:
            outer, first.operators = first.operators, []
        self._share_adjuncts(parts)
        phrases = [
            t.coordinate(t.AND, (self._assemble(part, t.THE_GAP), *part.alongside, *part.apart)) for part in parts
        ]
        core = self.connect((word for _, word in members[1:]), phrases)
        if core.kind == t.NOT:
            outer, core = outer if t.NEGATION in outer else [*outer, t.NEGATION], core.core
        return front, t.clause((t.argument(t.SUBJECT, subject), *outer), core)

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

    def _member(self, token: Token, like: Predication | None, skip: Token | None) -> Predication:
        if token.pos in ("VERB", "AUX"):
            return self.predication(token, like, skip)
        copular = like and (like.head.lemma == "be" or any(aux.lemma == "be" for aux in like.aux))
        if like and copular and token.pos == "ADJ":
            return Predication(token, [], self._one_quality(token, t.ADJECTIVE, "", ()), like.tense)
        unknown = self.opaque(token)
        return Predication(token, [], unknown, front=[self.unknown_operator(token)] if unknown.mark else [])

    def _share_adjuncts(self, parts: Sequence[Predication]) -> None:
        """In "sang and danced at the party" it is open whether the singing was at the party."""
        for part in parts:
            before = part is not parts[0] and parts[0].early
            after = part is not parts[-1] and not part.late and parts[-1].late and not parts[-1].aux
            if (before or after) and part.core.kind == t.VERB:
                part.late.append(UNCERTAIN_ADJUNCT)

    def _interpret(self, subject: Term, part: Predication, outer: Sequence[Term]) -> Term:
        """What the rest of the clause makes of a subject: generic, or a group that acts as one."""
        if subject.kind == t.AND and scope(subject).direction > 0:  # "Ida and no child" is no group
            words = {part.core.word.removeprefix("be "), *(p.word for p in t.conjuncts(part.core))}
            if any(item.word == t.OBJECT for item in part.late):
                words.clear()
            words |= {item.core.word for item in part.late if item.kids}
            counted = any(
                item.kids and (item.core.kind == t.AMOUNT or (item.word == t.OBJECT and item.core.word[:1].isdigit()))
                for item in part.late
            )
            if counted or part.core.word in word_class("joint") or not word_class("collective").isdisjoint(words):
                return Term(t.GROUP, kids=(subject,))
            return subject.with_kids(self._interpret(kid, part, outer) for kid in subject.kids)
        if subject.kind == t.PHRASE and subject.word == "a" and part.tense == "present" and not subject.look.aux:
            habit = any(
                p.kind == t.CLAUSE
                and p.word == "present"
                and p.core.kind == t.VERB
                and p.core.word not in word_class("stative")
                for p in t.conjuncts(subject.core)
            )
            tough = any(
                item.word.startswith("be ") and operator(item.word).scope == "non-monotone" for item in part.operators
            )
            if subject.look.text.lower() in ("a", "an") and (habit or tough):
                return subject.with_word("generic")  # "a student who cheats fails"
        if subject.kind != t.PHRASE or subject.look.text or subject.look.aux or is_referential(subject):
            return subject
        operators = {item.word for item in (*outer, *part.operators)}
        noun = t.head_noun(subject.core)
        if subject.word == "a" and noun and is_animate(noun.word):  # a headline: "woman has a drink"
            return subject
        if operators & _RULING:
            return subject.with_word("regulated")
        lasting = (
            (part.passive and (part.core.word, "np") in FRAMES)
            or part.tense == "present"
            or (part.tense == "past" and part.core.kind != t.VERB)
        )
        return subject.with_word("generic") if lasting or any("/" not in word for word in operators) else subject

    def _assemble(self, part: Predication, subject: Term | None) -> Term:
        late, early = part.late, part.early
        if part.subject and part.subject.kind == t.PHRASE and part.subject.word in ("every", "most", "almost every"):
            early = [_as_domain(item, fronted=True) for item in early]
            late = [
                _as_domain(item, fronted=False) if part.tense == "present" and part.core != t.BE else item
                for item in late
            ]
        operators = part.operators
        if t.NEGATION in operators and part.head.dep in ("ROOT", "conj"):  # "some" escapes a main clause's negation
            wide = [item for item in late if item.kind == t.ARGUMENT and _is_specific(item.core)]
            at = operators.index(t.NEGATION)
            operators, late = [*operators[:at], *wide, *operators[at:]], [i for i in late if i not in wide]
        own = [t.argument(part.role, subject)] if subject else []
        leading = (*own, *early) if subject is t.THE_GAP else (*early, *own)
        copula = " ".join(
            token.norm for token in (*part.aux, part.head) if token.lemma in ("be", "have") and token.tag != "MD"
        )
        look = Look(tokens=(part.head.i,), aux=copula) if part.core.kind != t.VERB else Look()
        term = t.clause((*leading, *operators, *late), part.core, part.tense, look)
        if len(term.kids) == 2 and subject and subject.kind != t.GAP and part.core.kind == t.CLAUSE:
            inner = self.saturate(subject, part.core)
            return inner.with_word(inner.word or part.tense)
        return term
