"""When a proof decides a verdict, and with what probabilities."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from natlog import labels
from natlog.features.analyser import Proved
from natlog.labels import Scheme

_ENTAILING = ("equivalence", "forward_entailment")
_EXCLUDING = ("negation", "alternation")
RELATION_LABELS = {
    Scheme.THREE_WAY: dict.fromkeys(_ENTAILING, labels.ENTAILMENT) | dict.fromkeys(_EXCLUDING, labels.CONTRADICTION),
    Scheme.TWO_WAY: dict.fromkeys(_ENTAILING, labels.ENTAILMENT) | dict.fromkeys(_EXCLUDING, labels.NOT_ENTAILMENT),
    Scheme.PARAPHRASE: {"equivalence": labels.PARAPHRASE} | dict.fromkeys(_EXCLUDING, labels.NOT_PARAPHRASE),
}
_ANY_KIND = "*"
_AND = " + "  # between the kinds of assumption in `Proof.kind`
_PRIOR_PRECISION = 0.95
_PRIOR_PAIRS = 10


class Record(NamedTuple):
    """How one kind of proof of one label did on held-out pairs."""

    decides: bool
    probabilities: Sequence[float]
    pairs: int = 0
    proof_right: int = 0
    classifier_right: int = 0


class Outcome(NamedTuple):
    """A held-out pair with a proof. Labels are indices into the scheme's."""

    proved: Proved
    gold: int
    predicted: int | None  # by the classifier


@dataclass(frozen=True)
class ProofPolicy:
    """`relations` says which relation proves which label. If it is empty, proofs never decide."""

    relations: Mapping[str, str] = field(default_factory=dict)
    records: Mapping[str, Mapping[str, Record]] = field(default_factory=dict)  # by label, then by kind

    def rule(self, proved: Proved) -> tuple[str, Record] | None:
        """The label that a proof stands for, and its kind's record. A rare mix takes that of its weakest part."""
        if (label := self.relations.get(proved.relation)) is None:
            return None
        records = self.records[label]
        if proved.kind in records:
            return label, records[proved.kind]
        parts = [records[kind] for kind in proved.kind.split(_AND) if kind in records]
        return label, min(parts, key=lambda part: (part.decides, max(part.probabilities)), default=records[_ANY_KIND])

    def fits(self, scheme: Scheme) -> bool:
        """Whether every label that can be proved is the scheme's, and has probabilities for all of the scheme's."""
        return all(
            label in scheme.labels
            and _ANY_KIND in self.records[label]
            and all(len(record.probabilities) == len(scheme.labels) for record in self.records[label].values())
            for label in self.relations.values()
        )


def fit_policy(
    scheme: Scheme, outcomes: Iterable[Outcome], *, trust_plain: bool = False, prior: ProofPolicy | None = None
) -> ProofPolicy:
    """A kind of proof decides unless the classifier beats it by more than a standard error where they differ.

    With `trust_plain` a proof without assumptions always decides. Kinds seen too rarely keep the `prior`'s record.
    """
    relations = RELATION_LABELS[scheme]
    groups: dict[str, dict[str, list[Outcome]]] = {label: defaultdict(list) for label in relations.values()}
    for outcome in outcomes:
        if label := relations.get(outcome.proved.relation):
            groups[label][outcome.proved.kind].append(outcome)
    records: dict[str, dict[str, Record]] = {}
    for label, kinds in groups.items():
        size, proved = len(scheme.labels), scheme.labels.index(label)
        guess = [_PRIOR_PRECISION if at == proved else (1 - _PRIOR_PRECISION) / (size - 1) for at in range(size)]
        pooled = _record([outcome for kind in kinds.values() for outcome in kind], proved, guess)
        records[label] = {**(prior.records.get(label, {}) if prior else {}), _ANY_KIND: pooled._replace(decides=True)}
        for kind, seen in sorted(kinds.items()):
            if len(seen) >= _PRIOR_PAIRS or (kind not in records[label] and _AND not in kind):
                record = _record(seen, proved, pooled.probabilities)
                trusted = trust_plain and not seen[0].proved.assumes
                records[label][kind] = record._replace(decides=record.decides or trusted)
    return ProofPolicy(relations, records)


def _record(outcomes: Sequence[Outcome], proved: int, prior: Sequence[float]) -> Record:
    counts = [sum(outcome.gold == at for outcome in outcomes) for at in range(len(prior))]
    losses = sum(proved != outcome.gold == outcome.predicted for outcome in outcomes)
    wins = sum(proved == outcome.gold != outcome.predicted for outcome in outcomes)
    probabilities = favouring(proved, [n + _PRIOR_PAIRS * share for n, share in zip(counts, prior, strict=True)])
    right = sum(outcome.gold == outcome.predicted for outcome in outcomes)
    return Record(losses - wins <= math.sqrt(losses + wins), probabilities, len(outcomes), counts[proved], right)


def favouring(label: int, counts: Sequence[float]) -> list[float]:
    """The counts as probabilities, with the label's raised if it would not be the greatest."""
    raised = list(counts)
    raised[label] = max(counts[label], 1.05 * max(n for at, n in enumerate(counts) if at != label))
    return [n / sum(raised) for n in raised]
