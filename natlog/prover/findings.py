"""What can be said of a pair word by word: each edit with its context, and which of them blocks a proof."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from natlog.lexicons.operators import quantifier
from natlog.prover import terms as t
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import child_context
from natlog.prover.projectivity import DOWNWARD, NON_MONOTONE, UPWARD
from natlog.prover.relations import FORWARD, INDEPENDENT, REVERSE, Relation, join
from natlog.prover.terms import Term

_CONTEXTS = {1: UPWARD, -1: DOWNWARD, 0: NON_MONOTONE}
_CONTENT = frozenset({*t.WORDS, t.NAME})
_SILENT = frozenset({"be", t.UNCERTAIN, ""})


class Finding(NamedTuple):
    """A fact about a pair, named for the classifier, with the tokens that it concerns."""

    name: str
    premise_tokens: tuple[int, ...] = ()
    hypothesis_tokens: tuple[int, ...] = ()


class _Word(NamedTuple):
    term: Term
    direction: int
    role: str  # in the nearest clause
    verb: str  # of that clause
    determiner: str
    under: str  # what keeps the clause from being asserted, if anything

    @property
    def text(self) -> str:
        return self.term.look.text or self.term.word


def _words(term: Term, found: list[_Word], marks: list[Term], state: tuple[int, str, str, str, str]) -> None:
    direction, role, verb, determiner, under = state
    kind = term.kind
    if not term.kids:
        if kind in _CONTENT and term.word not in _SILENT:
            found.append(_Word(term, *state))
        elif kind in (t.OPERATOR, t.OPAQUE, t.AMOUNT):
            marks.append(term)
        return
    if kind == t.CLAUSE:
        verb, role, determiner = term.core.word, "", ""
        under = under or next(
            (_name(item) for item in term.items if item.kind == t.OPERATOR and item != t.NEGATION), ""
        )
    elif kind == t.PHRASE:
        determiner = _name(term)
    elif kind == t.ARGUMENT:
        role = term.word
    elif kind in (t.COMPLEMENT, t.OR, t.OPERATOR, t.MODIFIED):
        under = under or (_name(term) if kind == t.OPERATOR else term.mark if kind == t.MODIFIED else kind)
        marks += [term] * (kind == t.OPERATOR)
    for index, kid in enumerate(term.kids):
        inner = direction if kind in (t.AND, t.ARGUMENT) else direction * child_context(term, index).direction
        _words(kid, found, marks, (inner, role, verb, determiner, under))


def _name(term: Term) -> str:
    """An operator or determiner, without what is particular to one sentence."""
    if term.word.startswith("?"):
        return "unknown"
    if term.kind == t.PHRASE and any(map(str.isdigit, term.word)):
        return f"{quantifier(term.word).scope} number"
    return term.word.partition("/")[2] or term.word


def _is_quantified(old: _Word, new: _Word) -> bool:
    """Whether a noun keeps its role, under a determiner that takes scope."""
    return old.term.kind == t.NOUN and old.role == new.role and old.determiner not in ("", "the", "these")


class Diagnosis:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self.findings: list[Finding] = []
        self._blockers: list[str] = []
        ours: list[_Word] = []
        theirs: list[_Word] = []
        marks: tuple[list[Term], list[Term]] = ([], [])
        _words(known.premise, ours, marks[0], (1, "", "", "", ""))
        _words(known.hypothesis, theirs, marks[1], (1, "", "", "", ""))
        relations = list(self._edits(ours, theirs))
        joined = join(*relations)
        self.findings.append(Finding(f"word edits join to {joined.words}"))
        self._operators(*marks)
        if joined.entails:
            self.findings.append(
                Finding(f"every word edit preserves truth; structure {'differs' if self._blockers else 'agrees'}")
            )

    @property
    def blocker(self) -> str:
        return (
            self._blockers[0]
            if self._blockers
            else "the sentences differ in structure, and no rule leads from one to the other"
        )

    def _edits(self, ours: list[_Word], theirs: list[_Word]) -> Iterator[Relation]:
        by_lemma: dict[str, list[_Word]] = {}
        for word in ours:
            by_lemma.setdefault(word.term.word, []).append(word)
        wanted = {word.term.word for word in theirs}
        spare = [word for word in ours if word.term.word not in wanted]
        kept = []
        for word in theirs:
            if same := by_lemma.get(word.term.word):
                kept.append((max(same, key=lambda old: (old.role == word.role) + (old.verb == word.verb)), word))
                continue
            old, relation = next(((old, r) for old in spare if (r := self._relate(old.term, word.term))), (None, None))
            if old and relation:
                spare.remove(old)
                kept.append((old, word))
                yield self._edit(
                    f"substitute {word.term.kind} by {relation.words}",
                    f"“{old.text}” → “{word.text}”",
                    relation,
                    old,
                    word,
                )
            else:
                yield self._edit(f"insert {word.term.kind}", f"inserting “{word.text}”", REVERSE, None, word)
        for old in spare:
            yield self._edit(f"delete {old.term.kind}", f"deleting “{old.text}”", FORWARD, old, None)
        for old, word in kept:
            self._compare(old, word)
        self._scopes([(ours.index(old), old, word) for old, word in kept if _is_quantified(old, word)])

    def _scopes(self, nouns: list[tuple[int, _Word, _Word]]) -> None:
        """Two quantified nouns of one verb, each with its place in the premise, in the hypothesis's order."""
        for (place, old, new), (later, other, second) in pairwise(nouns):
            if later < place and old.verb == other.verb and old.determiner != other.determiner:
                self._note("quantifiers change scope", old, new, f"“{new.text}” and “{second.text}” change scope")

    def _relate(self, old: Term, new: Term) -> Relation | None:
        if old.kind != new.kind or old.kind == t.NAME:
            return None
        lexicon, pos = self._known.lexicon, t.WORDS[old.kind]
        fold = self._known.fold
        if lexicon.may_entail(old.word, new.word, pos) and (found := lexicon.entails(old.word, new.word, pos, fold)):
            return found.relation
        if lexicon.may_entail(new.word, old.word, pos) and (found := lexicon.entails(new.word, old.word, pos, fold)):
            return found.relation.converse
        found = lexicon.excludes(old.word, new.word, pos)
        return found and found.relation

    def _edit(self, name: str, words: str, relation: Relation, old: _Word | None, new: _Word | None) -> Relation:
        word = old or new
        assert word
        context = _CONTEXTS[word.direction]
        projected = relation if relation.contradicts and word.direction > 0 else context.project(relation)
        self._note(f"{name} in {context} context", old, new)
        if not projected.entails:
            result = (
                "decides nothing" if projected in (INDEPENDENT, REVERSE) else "needs both to speak of the same thing"
            )
            self._blockers.append(
                f"{words} is {relation} in {'an' if context is UPWARD else 'a'} {context} context, "
                f"which gives {projected} and {result}"
            )
        return projected

    def _note(self, name: str, old: _Word | None, new: _Word | None, blocker: str = "") -> None:
        self.findings.append(Finding(name, old.term.look.tokens if old else (), new.term.look.tokens if new else ()))
        if blocker:
            self._blockers.append(blocker)

    def _compare(self, old: _Word, new: _Word) -> None:
        """A word that both sentences have, in different places."""
        kind = new.term.kind
        if old.direction != new.direction:
            self._note(
                f"{kind} moves from {_CONTEXTS[old.direction]} to {_CONTEXTS[new.direction]} context",
                old,
                new,
                f"“{new.text}” stands in the scope of other operators",
            )
        if kind == t.ADJECTIVE and old.term.mark != new.term.mark and old.term.mark and new.term.mark:
            standards = f"“{old.term.mark}” in the premise, and by “{new.term.mark}” in the hypothesis"
            place = "description" if new.determiner else "predicate"
            self._note(
                f"adjective in a {place} judged by another standard", old, new, f"“{new.text}” is judged by {standards}"
            )
        if kind in (t.NOUN, t.NAME) and old.role != new.role and old.role and new.role:
            swapped = {old.role, new.role} == {t.SUBJECT, t.OBJECT} and old.verb == new.verb
            roles = [role if role in (t.SUBJECT, t.OBJECT) else "oblique" for role in (old.role, new.role)]
            where = "the same" if old.verb == new.verb else "another"
            self._note(
                f"{roles[0]} becomes {roles[1]} of {where} verb",
                old,
                new,
                f"“{new.text}” has another role{': subject and object are swapped' * swapped}",
            )
        elif kind in (t.NOUN, t.NAME) and old.role == new.role == t.SUBJECT and old.verb != new.verb:
            self._note("subject of another verb", old, new)
        if kind == t.NOUN and old.determiner != new.determiner:
            self._note(f"determiner {old.determiner or 'none'} becomes {new.determiner or 'none'}", old, new)
        if kind in (t.VERB, t.ADJECTIVE, t.NOUN) and old.under and not new.under:
            self._note(
                f"{kind} asserted, but under {old.under} in the premise",
                old,
                new,
                f"the premise does not assert “{old.text}”: it stands under “{old.under}”",
            )

    def _operators(self, ours: list[Term], theirs: list[Term]) -> None:
        for side, own, other in (("premise", ours, theirs), ("hypothesis", theirs, ours)):
            words = {term.word for term in other}
            for term in own:
                if term.word not in words:
                    name = f"operator {_name(term)}" if term.kind == t.OPERATOR else term.kind
                    tokens = (term.look.tokens, ()) if own is ours else ((), term.look.tokens)
                    self.findings.append(Finding(f"{name} only in the {side}", *tokens))
                    if term.kind == t.OPERATOR or own is theirs:
                        verb = "deleting" if own is ours else "inserting"
                        self._blockers.append(f"no rule allows {verb} “{term.look.text or term.word}” here")
