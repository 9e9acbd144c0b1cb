"""Looks for a chain of edits from the premise to the hypothesis whose relations join to a verdict."""

from collections.abc import Iterator

from natlog.prover import terms as t
from natlog.prover.judgement import Edit, Edits
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import child_context
from natlog.prover.rules.quantifiers import is_numeral
from natlog.prover.search.base import Mode
from natlog.prover.search.contradiction import Versions, contradictions
from natlog.prover.search.entailment import EntailmentSearch
from natlog.prover.terms import Look, Term

_BUDGET = 150  # goals for each verdict, beside some for each statement of the premise
_BUDGET_PER_STATEMENT = 100
_MOST_BUDGET = 2_000
_TOP = Mode()


def candidates(known: Knowledge) -> Iterator[Edits]:
    """Chains for the checker: first for entailment, then for contradiction."""
    premise, hypothesis = known.premise, known.hypothesis
    budget = min(_BUDGET + _BUDGET_PER_STATEMENT * (len(t.conjuncts(premise)) - 1), _MOST_BUDGET)
    search = EntailmentSearch(known, budget)
    starts = [(premise, ()), *_with_exact_numbers(premise, hypothesis, known)]
    for start, first in starts:
        if (edits := search.derive(start, hypothesis, _TOP)) is not None:
            yield first + edits
    search.budget, search.refuting = budget, True
    for start, first in starts:
        for edits in contradictions(search, start, hypothesis):
            if edits is not None:
                yield first + edits


def _with_exact_numbers(premise: Term, hypothesis: Term, known: Knowledge) -> Versions:
    """The premise with a numeral read as exact, if the hypothesis puts a bound on a count."""
    if premise.kind != t.CLAUSE or hypothesis.kind != t.CLAUSE or known.strict:
        return
    for at, filler in t.fillers(premise):
        if filler.kind == t.PHRASE and is_numeral(filler.word) and child_context(premise, at).direction > 0:
            bounded = (f for _, f in t.fillers(hypothesis) if f.kind == t.PHRASE and f.word.startswith(("count", "=")))
            if any(t.head_noun(other.core) == t.head_noun(filler.core) for other in bounded):
                exact = filler.with_word(f"={filler.word}", Look(f"exactly {filler.look.text}"))
                yield premise.replaced((at, 0), exact), (Edit((at, 0), filler, exact, "exact number"),)
