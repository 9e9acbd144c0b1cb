"""A model's scores on a few fixed pairs, which show whether its features have shifted under it."""

import warnings
from collections.abc import Iterable

import numpy as np

from natlog.classifiers.model import Model, Probe
from natlog.features.analyser import Analyser, Problem
from natlog.features.families import NATURAL_LOGIC, extract

_PAIRS = (
    ("Every violinist in the hall owns a bicycle.", "Every young violinist in the hall owns a vehicle."),
    ("Three hikers crossed the frozen river.", "No hiker crossed the river."),
    ("The mayor thanked a nurse from Lisbon.", "A tired nurse praised the mayor on Friday."),
)
_TOLERANCE = 0.02


class DriftWarning(UserWarning):
    """A model no longer gives the scores that it gave when it was trained."""


def take_probes(model: Model, analyser: Analyser, pairs: Iterable[tuple[str, str]] = _PAIRS) -> tuple[Probe, ...]:
    """The model's scores with this parser and the default prover."""
    if not model.families:
        return ()
    problems = [Problem((premise,), hypothesis) for premise, hypothesis in pairs]
    analyses = analyser.plain().analyse(problems, prove=NATURAL_LOGIC in model.families)
    return tuple(
        Probe(
            a.premise.text, a.hypothesis.text, model.scorer.scores(extract(a.case(), model.families)).round(3).tolist()
        )
        for a in analyses
    )


def check_probes(model: Model, analyser: Analyser) -> None:
    """Warns if the scores have moved."""
    now = take_probes(model, analyser, [(probe.premise, probe.hypothesis) for probe in model.probes])
    moves = [float(np.abs(np.subtract(a.scores, b.scores)).max()) for a, b in zip(model.probes, now, strict=False)]
    if max(moves, default=0) > _TOLERANCE:
        warnings.warn(
            f"The scores of the model {model.name} on its probe pairs have moved by up to {max(moves):.2f}: the parser,"
            " prover or lexicon differs from the one it was trained with. Train it again for its full accuracy.",
            DriftWarning,
            stacklevel=4,
        )
