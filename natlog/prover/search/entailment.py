"""The search for a chain of edits from one term to a weaker one, by the shapes of the two."""

from collections.abc import Iterator
from functools import cached_property

from natlog.lexicons.operators import quantifier
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.judgement import Edit, Edits, within
from natlog.prover.knowledge import Knowledge
from natlog.prover.rules.comparatives import is_comparative
from natlog.prover.rules.quantifiers import is_numeral, least
from natlog.prover.search.base import Found, Mode, first_found, then
from natlog.prover.search.restating import ClauseSearch
from natlog.prover.terms import Term

# The rule that changes a term's own word, by its kind.
_HEAD_RULES = {t.ARGUMENT: "preposition", t.ADJUNCT: "preposition", t.OPERATOR: "operator"}
_LEAF_RULES = dict.fromkeys(t.WORDS, "word") | {t.NAME: "name", t.AMOUNT: "amount"}
_WRAPPERS = frozenset({*_HEAD_RULES, t.COMPLEMENT, t.MODIFIED, t.NOT, t.ONLY, t.GROUP})
_SINGULAR = frozenset({"a", "the", "1", "=1"})
_MOST_DEPTH = 40


def _sort(term: Term) -> str:
    """Whether a term is a statement, a phrase, an item or a predicate."""
    while term.kind in (t.AND, t.OR, t.NOT, t.ONLY, t.GROUP):
        term = term.kids[0]
    if term.kind == t.CLAUSE:
        return "predicate" if t.has_gap(term) else "statement"
    if term.kind in (t.PHRASE, t.NAME, t.PRONOUN, t.AMOUNT):
        return "phrase"
    return "predicate" if term.kind in (t.NOUN, t.ADJECTIVE, t.COMPOUND, t.MODIFIED, t.ANYTHING) else "other"


def _is_copula(term: Term) -> bool:
    return term.kind == t.CLAUSE and len(term.kids) == 2 and term.core.kind != t.VERB and t.has_gap(term)


class EntailmentSearch(ClauseSearch):
    def __init__(self, known: Knowledge, budget: int) -> None:
        super().__init__(known, budget)
        self._memo: dict[tuple[Term, Term, Mode, bool], Found] = {}
        self._depth = 0

    @cached_property
    def is_scene(self) -> bool:
        """Whether the premise describes one moment, as a caption does, so that its plurals name particular groups."""
        first = t.conjuncts(self.known.premise)[0]
        while first.kind == t.CLAUSE and first.core.kind in (t.AND, t.CLAUSE) and not first.word:
            first = t.conjuncts(first.core)[0]
        if first.kind != t.CLAUSE or first.word in ("", "progressive"):
            return first.kind == t.CLAUSE
        eventive = first.core.kind == t.VERB and first.core.word not in word_class("stative")
        if first.word != "present" or not eventive or any(item.kind == t.OPERATOR for item in first.items):
            return False
        subject = next((filler for _, filler in t.fillers(t.conjuncts(self.known.premise)[0])), first)
        located = any(item.word in word_class("locative") or item.word in word_class("path") for item in first.items)
        return located or quantifier(subject.word).kind == "existential" or subject.kind == t.AND

    def derive(self, source: Term, goal: Term, mode: Mode) -> Found:
        if source == goal:
            return ()
        key = (source, goal, mode, self.refuting)
        if key in self._memo:
            return self._memo[key]
        facts = mode.facts and bool(self.known.facts)
        if self.budget <= 0 or self._depth > _MOST_DEPTH or not self.coverage.covers(source, goal, facts=facts):
            return None
        self.budget -= bool(source.kids or goal.kids)
        self._memo[key] = None  # a goal is no way to itself
        self._depth += 1
        found = self._memo[key] = first_found(self._attempts(source, goal, mode))
        self._depth -= 1
        return found

    def _attempts(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        if goal == t.EXISTS:
            yield self.step("existence", source, goal, mode)
            return
        if mode.asserted and goal.kind == t.CLAUSE and (is_comparative(goal.core) or goal.core.kind == t.ADJECTIVE):
            yield self.step("comparison", source, goal, mode)
        yield from self._coordinated(source, goal, mode)
        if source.kind == goal.kind:
            yield from self._alike(source, goal, mode)
        yield from self._unlike(source, goal, mode)
        if mode.facts and not mode.exact and self.known.facts:
            yield from self._by_premises(source, goal, mode)

    def _coordinated(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        if goal.kind == t.AND:
            yield self._each_conjunct(source, goal, mode)
            yield self.before_restoring("term", source, goal, mode)
        elif source.kind == t.OR:
            yield self._each_disjunct(source, goal, mode)
        elif not mode.exact:
            if source.kind == t.AND:
                for part in sorted(source.kids, key=lambda part: -self.coverage.shared(part, goal)):
                    if (rest := self.derive(part, goal, mode)) is not None:
                        yield (Edit((), source, part, "conjunction"), *rest)
            if goal.kind == t.OR:
                for part in goal.kids:
                    if (first := self.derive(source, part, mode._replace(asserted=False))) is not None:
                        yield (*first, Edit((), part, goal, "disjunction"))
        if source.kind == t.AND:
            yield self.after_rewriting("term", source, goal, mode)

    def _each_conjunct(self, source: Term, goal: Term, mode: Mode) -> Found:
        """Derives each conjunct of the goal from one of the source's, or else from the whole source."""
        candidates = t.conjuncts(source)
        chosen = []
        edits: list[Edit] = []
        for at, wanted in enumerate(goal.kids):
            ranked = (
                (wanted,)
                if wanted in candidates
                else sorted(candidates, key=lambda c: -self.coverage.shared(c, wanted))
            )
            for part in (*ranked, source) if source.kind == t.AND else ranked:
                if (found := self.derive(part, wanted, mode)) is not None:
                    chosen.append(part)
                    edits += within(at, found)
                    break
            else:
                return None
        return then(self.step("conjunction", source, goal.with_kids(chosen), mode), lambda: tuple(edits))

    def _each_disjunct(self, source: Term, goal: Term, mode: Mode) -> Found:
        mode = mode._replace(asserted=False)
        chosen = []
        edits: list[Edit] = []
        for at, part in enumerate(source.kids):
            for wanted in (*sorted(goal.kids, key=lambda kid: kid != part), goal) if goal.kind == t.OR else (goal,):
                if (found := self.derive(part, wanted, mode)) is not None:
                    chosen.append(wanted)
                    edits += within(at, found)
                    break
            else:
                return None
        return then(tuple(edits), lambda: self.step("disjunction", source.with_kids(chosen), goal, mode))

    def _alike(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        kind = source.kind
        if kind == t.CLAUSE:
            yield from self.clause_attempts(source, goal, mode)
        elif kind == t.PHRASE:
            yield from self._phrases(source, goal, mode)
        elif kind in _LEAF_RULES:
            yield self.step(_LEAF_RULES[kind], source, goal, mode)
        elif kind in _WRAPPERS and source.mark == goal.mark:
            rule, renamed = _HEAD_RULES.get(kind, ""), source.with_word(goal.word, goal.look)
            if len(source.kids) == len(goal.kids) == 1:
                yield then(self.step(rule, source, renamed, mode), lambda: self.inside(renamed, 0, goal.core, mode))
            else:
                yield self.step(rule, source, goal, mode)

    def _phrases(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        """The restrictor may be edited under the old determiner, under the new one, or under "some" between them."""
        if not mode.flipped and not self._is_natural(source, goal):
            return
        if mode.flipped and goal.word in ("the", "these", "generic") and source.word not in (goal.word, "every"):
            return  # that a thing is not so says nothing of others like it
        for name in dict.fromkeys(
            (goal.word, source.word, "some" if quantifier(source.word).kind == "referential" else goal.word)
        ):
            if name == "some" and goal.word == "generic" and not self.is_scene:
                continue
            before = source.with_word(name, goal.look if name == goal.word else None)
            after = before.with_kids(goal.kids)
            last = self.step("determiner", after, goal, mode)
            if (
                last
                and name == "every"
                and goal.word not in ("generic", "regulated", "these")
                and not self.refuting
                and source.look.text.lower() not in ("every", "each", "all")
            ):
                continue  # "all the guests" may include no tall guest
            if last is not None and (first := self.step("determiner", source, before, mode)) is not None:
                if (middle := self.inside(before, 0, goal.core, mode)) is not None:
                    yield first + middle + last
        if self.refuting and not mode.flipped and (self.is_scene or source.word in ("the", "these")):
            if self.derive(goal.core, source.core, Mode(asserted=False)) is not None:
                yield self.step("same referent", source, goal, mode)

    def _is_natural(self, source: Term, goal: Term) -> bool:
        """Rules out what logic allows but a reader would not accept: a dog as "dogs", three dogs as "two dogs"."""
        old, new = source.word, goal.word
        if old == new:
            return True
        if is_numeral(new):
            return old == f"={new}" or (new == "1" and old in _SINGULAR) or (new == "2" and old == "both")
        if new in ("some", "these", "generic") and old in _SINGULAR:
            return new == "some" and (
                self.refuting
                or (old == "a" and source.look.text.lower() in ("", "some", "any") and not source.look.aux)
            )
        if old == "generic" and source.look.text and new == "a":
            return False
        if new == "the":
            noun = t.head_noun(source.core)
            return old in _SINGULAR or (old == "generic" and noun is not None and noun.look.text.lower() == noun.word)
        if new in ("these", "generic") and quantifier(old).kind == "existential":
            return self.is_scene and source.look.text not in ("some", "some of the")
        return new != "generic" or old != "these" or self.is_scene

    def _unlike(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        kinds = (source.kind, goal.kind)
        if source.kind in (t.MODIFIED, t.ONLY):
            rule = "modifier" if source.kind == t.MODIFIED else "only"
            yield then(self.step(rule, source, source.core, mode), lambda: self.derive(source.core, goal, mode))
        if source.kind == t.MODIFIED and source.mark == "privative":
            yield self.step("modifier", source, goal, mode)
        if kinds == (t.AND, t.PHRASE) and goal.word not in _SINGULAR:
            yield self._counted(source, goal, mode)
        if goal.kind == t.NOT:
            yield from self._denied(source, goal, mode)
        if t.PRONOUN in kinds and not self.known.strict:
            yield from self._resolved(source, goal, mode)
        if t.PHRASE in kinds and (t.NAME in kinds or t.PRONOUN in kinds):
            if mode.flipped or goal.word != "some":
                yield self.step("instance", source, goal, mode)
            if kinds == (t.PHRASE, t.NAME) and not source.look.text and source.word == "a":  # "fluent Esperanto"
                bare = source.with_kids((Term(t.NOUN, goal.word),))
                yield then(self.derive(source, bare, mode), lambda: self.step("instance", bare, goal, mode))
        if kinds == (t.AND, t.NOUN):
            yield self.step("colour", source, goal, mode)
        if kinds == (t.ARGUMENT, t.ARGUMENT):
            yield self.step("containment", source, goal, mode)
            yield self.after_rewriting("region", source, goal, mode)
        if kinds == (t.AND, t.CLAUSE) and self.is_scene:
            yield self.before_restoring("setting", source, goal, mode)
        if kinds in ((t.ADJECTIVE, t.COMPOUND), (t.COMPOUND, t.ADJECTIVE)):
            yield self.step("word", source, goal, mode)
        if kinds in ((t.CLAUSE, t.COMPOUND), (t.CLAUSE, t.ADJECTIVE)):
            yield self.step("compound", source, goal, mode)
        elif kinds == (t.COMPOUND, t.CLAUSE):
            yield self.step("compound", source, goal, mode, reverse=True)
        if source.kind == t.CLAUSE:
            if not (_is_copula(source) and _is_copula(goal)) or source.core.kind == t.CLAUSE:
                yield self.after_rewriting("structure", source, goal, mode)
            yield self.after_rewriting("complement", source, goal, mode)
            if (
                goal.kind in (t.AND, t.OR)
                or any(item.kind == t.OPERATOR for item in source.items)
                or source.core.kind == t.OR
            ):
                yield self.after_rewriting("distribution", source, goal, mode)
        if goal.kind == t.CLAUSE:
            if not (_is_copula(source) and _is_copula(goal)) or goal.core.kind == t.CLAUSE:
                yield self.before_restoring("structure", source, goal, mode)
            yield self.before_restoring("complement", source, goal, mode)
            yield self.before_restoring("distribution", source, goal, mode)
        if mode.asserted and source.kind == t.CLAUSE:
            for rule in ("presupposition", "description", "omission"):
                yield self.after_rewriting(rule, source, goal, mode)

    def _counted(self, source: Term, goal: Term, mode: Mode) -> Found:
        """Makes each conjunct a number of the goal's kind of thing, and adds them up."""
        total = sum(map(least, source.kids))
        if not all(map(least, source.kids)) or len(set(source.kids)) < len(source.kids):
            return None
        alike = source.with_kids(t.phrase("a" if least(part) == 1 else part.word, goal.core) for part in source.kids)
        edits: Found = ()
        for at, wanted in enumerate(alike.kids):
            edits = then(edits, lambda: self.inside(source, at, wanted, mode))
        counted = t.phrase(f"{total:.15g}", goal.core)
        return then(
            then(edits, lambda: self.step("counting", alike, counted, mode)), lambda: self.derive(counted, goal, mode)
        )

    def _denied(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        denied = goal.core
        if source.kind == t.PHRASE == denied.kind:
            edited = source.with_kids(denied.kids)
            yield then(
                self.inside(source, 0, denied.core, mode), lambda: self.step("other quantity", edited, goal, mode)
            )
        elif source.kind in (t.AMOUNT, t.ONLY):
            yield self.step("only" if source.kind == t.ONLY else "other quantity", source, goal, mode)
        else:
            for part in dict.fromkeys((*t.conjuncts(denied), source.core if source.kind == t.MODIFIED else denied)):
                narrow = goal.with_kids((part,))
                yield then(self.step("exclusion", source, narrow, mode), lambda: self.inside(narrow, 0, denied, mode))

    def _resolved(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        if source.kind == t.PRONOUN and (referent := self.known.referent(source.word)):
            yield then(self.step("pronoun", source, referent, mode), lambda: self.derive(referent, goal, mode))
        if goal.kind == t.PRONOUN and (antecedent := self.known.referent(goal.word)):
            yield then(
                self.derive(source, antecedent, mode),
                lambda: self.step("pronoun", antecedent, goal, mode, reverse=True),
            )

    def _by_premises(self, source: Term, goal: Term, mode: Mode) -> Iterator[Found]:
        """Works back from the goal through a premise that says: whatever is this is that."""
        sort = _sort(goal)
        for condition, result in self.known.facts:
            if _sort(result) == sort == _sort(source) and sort != "other":
                last = self.derive(result, goal, mode._replace(facts=False))
                if last is not None and (first := self.derive(source, condition, mode)) is not None:
                    middle: Edits = (Edit((), condition, result, "premise"),)
                    yield first + middle + last
