"""Aligns the items of two clauses, and finds an order in which the edits between them are valid."""

from natlog.prover import terms as t
from natlog.prover.judgement import Edits
from natlog.prover.rules.deletion import is_optional
from natlog.prover.rules.words import WITHIN
from natlog.prover.search.base import Found, Mode, SearchBase
from natlog.prover.terms import Term


class ClauseAligner(SearchBase):
    def align(self, source: Term, goal: Term, mode: Mode) -> Found:
        """Applies whichever edit is valid now, from the innermost item out, until none is left or none is valid.

        An edit to an operator changes the context of all that follows it, so a blocked edit is tried again.
        """
        if (source.core.kind == t.VERB) != (goal.core.kind == t.VERB):
            return None
        targets = self._match(source, goal)
        if targets is None:
            return None
        edits = self.step("tense", source, current := source.with_word(goal.word), mode)
        while edits is not None and current != goal:
            done = len(edits)
            for at in reversed(range(len(current.kids))):
                target = goal.core if at == len(targets) else goal.kids[j] if (j := targets[at]) is not None else None
                edited = current.with_kid(at, target) if target else current.with_kid(at)
                found = (
                    self.inside(current, at, target, mode) if target else self.step("deletion", current, edited, mode)
                )
                if found:
                    edits, current = edits + found, edited
                    if target is None:
                        del targets[at]
            if None not in targets:
                current, more = self._complete(current, goal, targets, mode)
                edits += more
            if len(edits) == done:
                return None
        return edits

    def _complete(self, current: Term, goal: Term, targets: list[int | None], mode: Mode) -> tuple[Term, Edits]:
        """Puts the items in the goal's order, then inserts what is missing."""
        edits: Edits = ()
        order = sorted(range(len(targets)), key=lambda at: targets[at] or 0)
        ordered = current.with_kids((*(current.kids[at] for at in order), current.core))
        if (found := self.step("reordering", current, ordered, mode)) is None:
            return current, ()
        targets[:] = [targets[at] for at in order]
        current, edits = ordered, found
        for index, item in enumerate(goal.items):
            if index not in targets:
                at = sum(target is not None and target < index for target in targets)
                longer = current.with_kid(at, item, current.kids[at])
                if found := self.step("deletion", current, longer, mode, reverse=True):
                    targets.insert(at, index)
                    current, edits = longer, edits + found
        return current, edits

    def _match(self, source: Term, goal: Term) -> list[int | None] | None:
        """For each item of `source`, the item of `goal` that it is to become."""
        scored = [
            (one != other, one.word != other.word, -self.coverage.shared(one, other), at, index)
            for at, one in enumerate(source.items)
            for index, other in enumerate(goal.items)
            if one.kind == other.kind and self._may_become(one, other)
        ]
        targets: list[int | None] = [None] * len(source.items)
        for *_, at, index in sorted(scored, key=lambda score: (score[0], score[2], *score[1:])):
            if targets[at] is None and index not in targets:
                targets[at] = index
        for clause, unmatched in (
            (source, [item for item, target in zip(source.items, targets, strict=True) if target is None]),
            (goal, [item for index, item in enumerate(goal.items) if index not in targets]),
        ):
            if any(
                item == t.NEGATION or (item.kind != t.OPERATOR and not is_optional(item, clause)) for item in unmatched
            ):
                return None
        return targets

    def _may_become(self, one: Term, other: Term) -> bool:
        if one.word == other.word:
            return True
        if one.kind == t.OPERATOR:
            renamed = one.with_word(other.word)
            return any(self.step("operator", *pair, Mode()) for pair in ((one, renamed), (renamed, one)))
        if one.kind == t.ARGUMENT and {one.word, other.word} <= WITHIN:
            return True
        lexicon = self.known.lexicon
        return lexicon.may_entail(one.word, other.word, "p") or lexicon.may_entail(other.word, one.word, "p")
