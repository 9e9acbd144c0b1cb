"""Strategies for two clauses that do not align as they stand: restate one or both, and try again."""

from collections.abc import Iterator

from natlog.prover import terms as t
from natlog.prover.clauses import abstract, wrap
from natlog.prover.judgement import Edit, Edits, undo
from natlog.prover.marking import scope
from natlog.prover.rules.paraphrases import FRAME_CHANGES, denying
from natlog.prover.search.alignment import ClauseAligner
from natlog.prover.search.base import Found, Mode, first_found, then
from natlog.prover.terms import Term

Versions = list[tuple[Term, Edits]]


def _is_negative(term: Term) -> bool:
    return term.core.kind == t.NOT or any(scope(item).direction < 0 for item in term.items)


class ClauseSearch(ClauseAligner):
    def clause_attempts(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        yield self.align(source, goal, mode)
        yield self._regrouped(source, goal, mode)
        if any(item.kind == t.OPERATOR for item in source.items):
            yield self.after_rewriting("implicative", source, goal, mode)
        if any(item.kind == t.OPERATOR for item in goal.items):
            yield first_found(
                then(self.derive(source, result, mode), lambda: last)
                for result, last in self.origins("implicative", goal, mode._replace(exact=True))
            )
        if _is_negative(source) or _is_negative(goal):
            yield from self._negated(source, goal, mode)
        yield from self._paraphrased(source, goal, mode)
        if not t.has_gap(source) and not t.has_gap(goal):
            yield from self._by_topic(source, goal, mode)
        yield self._under_operator(source, goal, mode)

    def _regrouped(self, source: Term, goal: Term, mode: Mode) -> Found:
        """One clause has coordinated verb phrases under its first items, and the other is flat."""
        for nested, flat in ((source, goal), (goal, source)):
            count = len(nested.items)
            if nested.core.kind in (t.AND, t.OR, t.CLAUSE) and 0 < count <= len(flat.items):
                if sum(item.kind != t.OPERATOR for item in flat.kids[:count]) > 1 or nested.core.kind == flat.core.kind:
                    continue
                wrapped = wrap(flat, count)
                if (unwrap := self.step("structure", wrapped, flat, mode)) is None:
                    continue
                if flat is goal and (edits := self.align(source, wrapped, mode)) is not None:
                    return edits + unwrap
                if flat is source and (edits := self.align(wrapped, goal, mode)) is not None:
                    return undo(unwrap) + edits
        return None

    def _under_operator(self, source: Term, goal: Term, mode: Mode) -> Found:
        """Both clauses open with one operator, such as "not" or "if", and the rest must be restated below it."""
        first, other = source.kids[0], goal.kids[0]
        if first.kind != t.OPERATOR or first.word != other.word or min(len(source.items), len(goal.items)) < 2:
            return None
        wrapped, wanted = wrap(source, 1), wrap(goal, 1)
        edits = self.align(wrapped, wanted, mode)
        return edits and (Edit((), source, wrapped, "structure", True), *edits, Edit((), wanted, goal, "structure"))

    def _negated(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        sources: Versions = [(source, ()), *self.rewrites("duality", source, mode)]
        goals: Versions = [(goal, ()), *self.origins("duality", goal, mode)]
        for restated, first in sources:
            for wanted, last in goals:
                if (first or last) and restated.items.count(t.NEGATION) == wanted.items.count(t.NEGATION):
                    middle = self.derive(restated, wanted, mode)
                    yield None if middle is None else first + middle + last
        if (
            not _is_negative(source)
            or any(f.kind in (t.ONLY, t.AMOUNT) for _, f in t.fillers(source))
            or source.core.kind != t.VERB
            or self.refuting
        ):
            for wanted, last in self.origins("narrow negation", goal, mode):
                middle = self.align(source, wanted, mode)
                yield None if middle is None else middle + last
        yield from self._excluded(source, goal, mode)

    def _excluded(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        """The clauses have opposite verbs, adjectives or adverbs: restate one as the denial of the other."""
        denials = [denying(source, goal.core)] if source.core.kind in t.WORDS else []
        for at, item in enumerate(source.items):
            if item.kind == t.ADJUNCT:
                rest = source.with_kid(at)
                denials += [
                    rest.with_kid(-1, t.NEGATION, other, rest.core) for other in goal.items if other.kind == t.ADJUNCT
                ]
        for denial in denials:
            if edits := self.step("exclusion", source, denial, mode):
                yield then(edits, lambda: self.derive(denial, goal, mode))
                subject = t.find_role(source, t.SUBJECT)
                ongoing = {source.word, goal.word} <= {"progressive", ""}
                if ongoing and subject is not None and len(source.items) > 1 and t.find_role(goal, t.OBJECT) is None:
                    bare = source.with_kids((source.kids[subject], source.core))  # one moment, whatever else is said
                    yield then(self.align(source, bare, mode), lambda: self.derive(bare, goal, mode))

    def _paraphrased(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        verbal = source.core.kind == t.VERB
        if verbal and any(row[1] == goal.core.word for row in FRAME_CHANGES.get(source.core.word, ())):
            for restated, _ in self.rewrites("frame", source, mode):
                restated = (
                    restated.with_kid(-1, goal.core) if restated.core == goal.core else restated
                )  # as it is spelled
                first = self.step("frame", source, restated, mode)
                yield then(first, lambda: self.align(restated, goal, mode))
        if verbal and goal.core.kind == t.VERB:
            if goal.core == t.BE or any(
                i.kind == t.ADJUNCT and i.core.word in ("outdoors", "indoors") for i in goal.items
            ):
                yield self.after_rewriting("place", source, goal, mode)
            sources: Versions = [*self.rewrites("attachment", source, mode), (source, ())]
            goals: Versions = [*self.origins("attachment", goal, mode), (goal, ())]
            (restated, first), (wanted, last) = sources[0], goals[0]
            if first or last:
                middle = (
                    self.derive(restated, wanted, mode) if goal.core != t.BE else self.align(restated, wanted, mode)
                )
                yield None if middle is None else first + middle + last
            yield self.after_rewriting("converse", source, goal, mode)
        if source.core == t.BE:
            yield self.after_rewriting("predication", source, goal, mode)
        if goal.core == t.BE:
            yield self.before_restoring("predication", source, goal, mode)
        if (
            source.core.kind == t.AND and goal.core.kind == t.VERB
        ):  # the goal may align with one verb phrase, in another voice
            for part in source.core.kids:
                if part.kind == t.CLAUSE and self.coverage.covers(part, goal.core, facts=False):
                    chosen = source.with_kid(-1, part)
                    yield then(
                        self.inside(source, len(source.items), part, mode),
                        lambda: self.after_rewriting("structure", chosen, goal, mode),
                    )

    def _fronted(self, term: Term, index: int) -> tuple[Term, Term]:
        """A clause with one argument first, and the same as that argument and a predicate."""
        first = term.with_kids((term.kids[index], *term.with_kid(index).kids))
        return first, abstract(first)

    def _by_topic(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        """Compares all that each clause says of one thing, in its predicate or in its description."""
        for role in (t.OBJECT, t.SUBJECT) if goal.core.look.passive else (t.SUBJECT,):
            if (index := t.find_role(goal, role)) is not None:
                yield from self._about(source, goal, index, mode)

    def _about(self, source: Term, goal: Term, index: int, mode: Mode) -> Iterator[Found]:
        ordered, wanted = self._fronted(goal, index)
        last = then(self.step("structure", wanted, ordered, mode), lambda: self.step("reordering", ordered, goal, mode))
        topic = goal.kids[index].core
        noun = t.head_noun(topic.core) if topic.kind == t.PHRASE else topic
        for at, filler in t.fillers(source) if last is not None else ():
            own = at == 0 or source.kids[at].word == t.SUBJECT
            if not own and not (noun and self.coverage.covers(filler, noun, facts=False)):
                continue
            fronted, restated = self._fronted(source, at)
            first = then(
                self.step("reordering", source, fronted, mode),
                lambda: self.step("structure", fronted, restated, mode, reverse=True),
            )
            if first is not None and last is not None:
                middle = first_found(self._with_description(restated, wanted, mode))
                yield None if middle is None else first + middle + last

    def _with_description(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        yield self.align(source, goal, mode)
        old, new = source.kids[0].core, goal.kids[0].core
        if old.word in ("most", "every", "both") and new.word in (
            "a",
            "some",
        ):  # only "some" lets the predicate join the noun
            weaker = source.replaced((0, 0), old.with_word(new.word, new.look))
            if (first := self.inside(source, 0, weaker.kids[0], mode)) is not None:
                yield then(first, lambda: first_found(self._with_description(weaker, goal, mode)))
        direction = 0 if mode.exact else scope(source.kids[0]).direction
        sources = list(self.rewrites("conservativity", source, mode)) if direction >= 0 else []
        goals = list(self.origins("conservativity", goal, mode)) if direction <= 0 else []
        if mode.flipped and source.kids[0].core.word in ("the", "these"):
            sources = sources[:1]
        for (restated, first), (wanted, last) in zip(
            sources or [(source, ())] * 2, goals or [(goal, ())] * 2, strict=False
        ):
            if first or last:
                middle = self.align(restated, wanted, mode)
                yield None if middle is None else first + middle + last
