"""Judges statements against their candidate evidence: the step that every application shares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from natlog.applications.contradiction import contradicts
from natlog.applications.discrepancies import Discrepancy, discrepancies
from natlog.applications.documents import Passage
from natlog.applications.evidence import Candidate
from natlog.applications.matching import Match, phrase
from natlog.applications.measures import Measures, measure, opinion
from natlog.applications.scales import Scales, load_scales
from natlog.applications.words import content_words
from natlog.collector import paused_collector
from natlog.engine import Engine, bundled
from natlog.errors import InputError
from natlog.features.reading import Reading
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from natlog.prover import Proof
from natlog.syntax import Sentence
from natlog.verdict import DecidedBy, Verdict

_BATCH = 64  # statements
_OBJECTION = 0.3
_KEPT_PARSES = 10_000


@dataclass(frozen=True)
class Assessment:
    """How some passages bear on a statement. `support` is at least 0.5 exactly when the label is entailment."""

    label: str
    support: float
    decided_by: DecidedBy
    passages: tuple[Passage, ...] = ()
    proof: Proof | None = field(default=None, repr=False)
    unsupported: tuple[str, ...] = ()  # the statement's words that the passages do not bear out
    discrepancies: tuple[Discrepancy, ...] = ()
    verdict: Verdict | None = field(default=None, repr=False, compare=False)  # the engine's, on these passages
    measures: Measures = field(default_factory=dict, repr=False, compare=False)
    marks: tuple[tuple[int, int], ...] = field(default=(), repr=False)  # the offsets of the words at fault

    @property
    def reason(self) -> str:
        """Why, in one line."""
        if self.proof:
            kinds = self.proof.kind.replace(" + ", ", ")
            proved = f"proved (assumes: {kinds})" if self.proof.assumptions else "proved"
            return "; ".join([proved, *(each.text for each in self.discrepancies if each.clashes)])
        if self.discrepancies:
            return "; ".join(map(str, self.discrepancies))
        if not self.passages:
            return "no passage bears on it"
        if self.label == NEUTRAL and self.unsupported:
            return f"not in the source: {', '.join(self.unsupported)}"
        if self.decided_by == "none":
            return "no proof was found"
        finds = {ENTAILMENT: "support", CONTRADICTION: "a contradiction", NEUTRAL: "too little support"}
        return f"the classifier finds {finds[self.label]}"

    def brief(self) -> Assessment:
        """A copy without the parses and the prover's working, for results that are kept by the thousand."""
        return replace(self, verdict=None, measures={})

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "support": self.support,
            "decided_by": self.decided_by,
            "reason": self.reason,
            "evidence": [passage.to_dict() for passage in self.passages],
            "proof": self.proof.to_dict() if self.proof else None,
            "unsupported": list(self.unsupported),
            "discrepancies": [{"kind": each.kind, "text": each.text} for each in self.discrepancies],
        }


class _Trial(NamedTuple):
    """A statement beside one candidate."""

    passages: tuple[Passage, ...]
    verdict: Verdict
    match: Match
    discrepancies: tuple[Discrepancy, ...]
    measures: Measures

    @property
    def fit(self) -> float:
        """How likely it is that the statement speaks of these passages, whatever it says of them."""
        found = self.measures
        misfit = found["share not covered"] + 0.3 * found["share of new word pairs"] + 0.1 * found["discrepancy"]
        return 2 * found["proved"] - misfit - 0.08 * (len(self.passages) - 1)


class Judge:
    """Without a proof, a statement is supported if its `decision` scale reaches `threshold`."""

    def __init__(self, engine: Engine | None = None, *, require_proof: bool = False, threshold: float = 0.5) -> None:
        self.engine = engine = engine_or_default(engine)
        if ENTAILMENT not in engine.scheme.labels:
            raise InputError(
                f"The model {engine.model.name} judges paraphrases, not entailment; run it with natlog predict."
            )
        self.scales: Scales = load_scales()
        self._require_proof, self._threshold = require_proof or engine.model.prover_only, threshold
        self._parses: dict[str, Sentence] = {}

    def assess(self, requests: Iterable[tuple[str, Sequence[Candidate]]]) -> Iterator[Assessment]:
        """For each statement, lazily, what its best candidate shows."""
        requests = iter(requests)
        while batch := list(islice(requests, _BATCH)):
            yield from self._assess(batch)

    @paused_collector()
    def _assess(self, batch: list[tuple[str, Sequence[Candidate]]]) -> list[Assessment]:
        self._parse(batch)
        found = []
        for statement, candidates in batch:
            trials = [trial for each in candidates if (trial := self._try(statement, each))]
            found.append(self._conclude(trials) if trials else _unrelated(statement))
        return found

    def decide(self, measures: Measures) -> bool:
        if measures["proved"] or measures["discrepancy"] or self._require_proof:
            return bool(measures["proved"])
        # The classifier knows no headings or antecedents, so a plain match needs only its lack of objection.
        plain = measures["plain match"] and measures["probability of contradiction"] < _OBJECTION
        return max(self.scales.decision.probability(measures), 0.5 * plain) >= self._threshold

    def support(self, measures: Measures, label: str) -> float:
        """Supported statements lie between 0.5 and 1, and contradicted ones below 0.1."""
        grade = self.scales.grade.probability(measures)
        return {ENTAILMENT: 0.5 + grade / 2, NEUTRAL: 0.49 * grade, CONTRADICTION: 0.1 * grade}[label]

    def _parse(self, batch: list[tuple[str, Sequence[Candidate]]]) -> None:
        if len(self._parses) > _KEPT_PARSES:
            self._parses.clear()
        texts = [statement for statement, candidates in batch if candidates]
        texts += [passage.statement for _, candidates in batch for each in candidates for passage in each.passages]
        new = [text for text in dict.fromkeys(texts) if text not in self._parses]
        self._parses.update(zip(new, self.engine.analyser.parser.parse_many(new), strict=True))

    def _try(self, statement: str, candidate: Candidate) -> _Trial | None:
        premises = [self._parses[passage.statement] for passage in candidate.passages]
        try:
            verdict = self.engine.infer(premises, self._parses[statement])
        except InputError:  # a passage in another language is no evidence
            return None
        match = Match(verdict.analysis.case(), candidate.context)
        proved = verdict.proof is not None and verdict.label == ENTAILMENT
        found = discrepancies(match, proved=proved)
        proved = proved and not found
        measures = measure(match) | opinion(verdict.probabilities) | {"proved": proved, "discrepancy": bool(found)}
        return _Trial(candidate.passages, verdict, match, found, measures)

    def _conclude(self, trials: list[_Trial]) -> Assessment:
        trials.sort(key=lambda trial: -trial.fit)
        best = trials[0]
        if self.decide(best.measures):
            return self._assessment(best, ENTAILMENT)
        # A best passage that is not at fault may well support the statement, whatever another says.
        rivals = trials if best.discrepancies or best.match.unsupported else trials[:1]
        for trial in sorted(rivals, key=lambda trial: len(trial.passages)):
            admitted = trial.verdict.proof or not self.engine.model.prover_only
            if admitted and contradicts(trial.verdict, trial.match, trial.discrepancies):
                return self._assessment(trial, CONTRADICTION)
        return self._assessment(best, NEUTRAL)

    def _assessment(self, trial: _Trial, label: str) -> Assessment:
        verdict, new = trial.verdict, trial.match.new
        proof = verdict.proof if verdict.label == label else None
        unproved = label == NEUTRAL and self._require_proof
        decided_by: DecidedBy = "proof" if proof else "none" if unproved else "classifier"
        unsupported = [] if label == ENTAILMENT and proof else trial.match.unsupported
        faulty = sorted({*unsupported, *(h for each in trial.discrepancies for h in each.tokens)})
        return Assessment(
            label,
            self.support(trial.measures, label),
            decided_by,
            trial.passages,
            proof,
            tuple(dict.fromkeys(phrase(new, h) for h in unsupported)),
            trial.discrepancies,
            verdict,
            trial.measures,
            tuple(_offsets(new, h) for h in faulty),
        )


def engine_or_default(engine: Engine | None) -> Engine:
    if engine is not None and not isinstance(engine, Engine):
        raise InputError(f"The engine is of type {type(engine).__name__}; give what natlog.load returns.")
    return engine or bundled("general", False)


def _offsets(reading: Reading, i: int) -> tuple[int, int]:
    token = reading.tokens[i]
    return token.start, token.start + len(token.text)


def _unrelated(statement: str) -> Assessment:
    return Assessment(NEUTRAL, 0, "none", unsupported=tuple(dict.fromkeys(content_words(statement))))
