"""Runs an engine over the scored pairs."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from natlog.engine import Engine
from natlog.evaluation.gold import Gold
from natlog.evaluation.predictions import Predictions, check_schemes
from natlog.labels import Scheme

# Wraps items in a progress bar, given what is being done and how many there are.
Track = Callable[[Iterable[Any], str, int], Iterable[Any]]


def untracked(items: Iterable[Any], _description: str, _total: int) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Run:
    """What is kept of the verdicts, in the gold labels' scheme."""

    predictions: Predictions
    proved: NDArray[np.bool_]  # the verdict shows a proof
    by_proof: NDArray[np.bool_]  # and the proof decided it
    phenomena: list[tuple[str, ...]]


def run(engine: Engine, gold: Gold, *, phenomena: bool = False, n_jobs: int = 1, track: Track = untracked) -> Run:
    if is_mutual(engine, gold):
        forward = replace(gold, scheme=Scheme.TWO_WAY)
        swapped = [replace(row, premise=row.hypothesis, hypothesis=row.premise_text) for row in gold.rows]
        sides = forward, replace(forward, rows=swapped)
        return _both_ways(*(run(engine, side, phenomena=phenomena, n_jobs=n_jobs, track=track) for side in sides))
    check_schemes(engine.scheme, gold.scheme)
    labels, size = engine.scheme.labels, len(gold.pairs)
    choices, shares = np.zeros(size, np.intp), np.zeros((size, len(labels)))
    proved, by_proof, kinds = np.zeros(size, np.bool_), np.zeros(size, np.bool_), []
    engine.infer("A dog runs.", "A dog moves.")  # tables load on first use, which is not to be timed
    start = time.process_time()
    verdicts = engine.infer_many(gold.pairs, n_jobs)
    for at, verdict in enumerate(track(verdicts, f"Judging with {engine.model.name}", size)):
        choices[at], shares[at] = labels.index(verdict.label), [verdict.probabilities[label] for label in labels]
        proved[at], by_proof[at] = verdict.proof is not None, verdict.decided_by == "proof"
        if phenomena:
            kinds.append(verdict.phenomena)
    seconds = time.process_time() - start if n_jobs == 1 else None  # workers' time cannot be seen from here
    return Run(Predictions(engine.scheme, choices, shares, seconds).in_scheme(gold.scheme), proved, by_proof, kinds)


def is_mutual(engine: Engine, gold: Gold) -> bool:
    """Whether an entailment model is scored on paraphrases, which it takes to be entailment both ways."""
    return gold.scheme is Scheme.PARAPHRASE and engine.scheme is not Scheme.PARAPHRASE


def _both_ways(forward: Run, backward: Run) -> Run:
    first, second = forward.predictions, backward.predictions
    choices = np.maximum(first.choices, second.choices)  # 0 only if both entail

    def settled(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.asarray((one & other) | (one & (first.choices == 1)) | (other & (second.choices == 1)))

    proved, by_proof = settled(forward.proved, backward.proved), settled(forward.by_proof, backward.by_proof)
    return Run(Predictions(Scheme.PARAPHRASE, choices), proved, by_proof, forward.phenomena)


def signature(engine: Engine, gold: Gold) -> dict[str, str]:
    """All that a score depends on."""
    strict = {"strict": "yes"} if engine.analyser.prover.strict else {}
    return {**engine.versions, **strict, "labels": str(gold.scheme), "data": gold.digest}


def signature_text(parts: dict[str, str]) -> str:
    return "|".join(f"{name}:{value}" for name, value in parts.items())
