"""Reads a pair, searches for a proof and has it checked."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from natlog.lexicons.user import LexiconSource, read_lexicon
from natlog.prover.checker import ProofError, check
from natlog.prover.findings import Diagnosis, Finding
from natlog.prover.knowledge import Knowledge
from natlog.prover.lexicon import load_lexicon
from natlog.prover.proof import Proof
from natlog.prover.reading import Reading, read
from natlog.prover.relevance import relevant_roots
from natlog.prover.search import candidates
from natlog.prover.terms import AND, Term, conjuncts
from natlog.syntax import Sentence
from natlog.syntax.grafting import grafted_pairs

FOLDS = 5
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})


def fold_of(premise: str) -> int:
    """The fold of a training pair. Relations are also learned without each fold, so none proves its own pair."""
    return zlib.crc32(premise.encode(errors="replace")) % FOLDS


@dataclass(frozen=True)
class Attempt:
    """What the prover made of a pair."""

    proof: Proof | None
    _known: Knowledge = field(repr=False, compare=False)

    @cached_property
    def blocker(self) -> str | None:
        """Without a proof, the edit that stands in its way, from the statement that is most like the hypothesis."""
        if self.proof:
            return None
        known = self._known
        wanted = {term.word for term in known.hypothesis.walk() if not term.kids}
        nearest = max(conjuncts(known.premise), key=lambda each: len(wanted & {term.word for term in each.walk()}))
        premise = known.premise if known.hypothesis.kind == AND else nearest
        return Diagnosis(Knowledge(premise, known.hypothesis, known.lexicon, strict=known.strict)).blocker

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(Diagnosis(self._known).findings)


class Prover:
    """With `strict`, no proof assumes that two phrases name the same thing, a reading, or common sense."""

    def __init__(self, *, strict: bool = False, lexicon: LexiconSource | None = None) -> None:
        self.strict = strict
        self.lexicon = load_lexicon(read_lexicon(lexicon) if lexicon is not None else ())

    def attempt(
        self, premises: Sequence[Sentence], hypothesis: Sentence, *, held_out_fold: int | None = None
    ) -> Attempt:
        tried = []
        for ours, theirs in readings(premises, hypothesis):
            known = Knowledge(ours.term, theirs.term, self.lexicon, strict=self.strict, fold=held_out_fold)
            tried.append(known)
            for edits in candidates(known):
                if _has_unread_news(premises, hypothesis, theirs.term):
                    break
                try:
                    checked = check(edits, known)
                except ProofError:
                    continue
                normalisations = (ours.normalisations, theirs.normalisations)
                return Attempt(Proof.of(premises, hypothesis, known, checked, normalisations), known)
        return Attempt(None, tried[0])


def _has_unread_news(premises: Sequence[Sentence], hypothesis: Sentence, reading: Term) -> bool:
    """Whether a bad parse hid from the reader a word of the hypothesis that no premise has."""
    seen = {index for term in reading.walk() for index in term.look.tokens}
    unread = {token.lemma for token in hypothesis.tokens if token.pos in _CONTENT and token.i not in seen}
    return bool(unread and unread - {token.lemma for premise in premises for token in premise.tokens})


@lru_cache(256)  # a sentence tends to come in several pairs
def _read_one(sentence: Sentence) -> Reading:
    return read([sentence])


def readings(premises: Sequence[Sentence], hypothesis: Sentence) -> Iterator[tuple[Reading, Reading]]:
    """The pair as it was parsed, and then with either sentence's parse carried over to the other."""
    single = len(premises) == 1 and len(premises[0].roots) == 1
    ours = _read_one(premises[0]) if single else read(premises, relevant_roots(premises, hypothesis))
    theirs = _read_one(hypothesis) if len(hypothesis.roots) == 1 else read([hypothesis])
    yield ours, theirs
    for premise, claim in grafted_pairs(premises[0], hypothesis) if len(premises) == 1 else ():
        yield (ours if premise is premises[0] else read([premise])), (theirs if claim is hypothesis else read([claim]))
