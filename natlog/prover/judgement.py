"""What a rule says of an edit."""

from typing import NamedTuple

from natlog.prover.projectivity import BOTH, Projectivity
from natlog.prover.relations import Relation
from natlog.prover.terms import Path, Term

# The kinds of assumption.
SAME_REFERENT = "same referent"
NON_EMPTY = "non-empty restrictor"
TRUSTED_SOURCE = "trusted source"
WORD_SENSE = "word sense"
EXCLUSION = "exclusion"
LEARNED = "learned relation"
READING = "reading"
COMMON_SENSE = "common sense"
NOT_STRICT = frozenset({SAME_REFERENT, READING, COMMON_SENSE, LEARNED})


class Assumption(NamedTuple):
    """Something that a proof takes for granted."""

    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Judgement(NamedTuple):
    relation: Relation
    source: str
    assumptions: tuple[Assumption, ...] = ()
    inner: Projectivity = BOTH  # the context of the change within the edited term
    senses: tuple[tuple[str, int], ...] = ()  # the WordNet sense taken for each word

    @property
    def outcome(self) -> Relation:
        """The relation between the edited term and the new one."""
        return self.inner.project(self.relation)

    @property
    def converse(self) -> "Judgement":
        return self._replace(relation=self.relation.converse)


class Edit(NamedTuple):
    """Replaces the term at `path`. If `reverse`, the rule leads from `after` to `before`."""

    path: Path
    before: Term
    after: Term
    rule: str
    reverse: bool = False


Edits = tuple[Edit, ...]


def undo(edits: Edits) -> Edits:
    """The same chain, walked from its end."""
    return tuple(Edit(path, after, before, rule, not reverse) for path, before, after, rule, reverse in reversed(edits))


def within(index: int, edits: Edits) -> Edits:
    """Edits to a child, as edits to its parent."""
    return tuple(Edit((index, *edit.path), edit.before, edit.after, edit.rule, edit.reverse) for edit in edits)
