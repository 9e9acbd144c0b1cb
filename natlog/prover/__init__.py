"""The natural-logic prover: read, mark, search, check."""

from natlog.lexicons.user import read_lexicon
from natlog.prover.checker import ProofError
from natlog.prover.findings import Finding
from natlog.prover.judgement import Assumption
from natlog.prover.polarity import MarkedToken, Polarity, polarity
from natlog.prover.projectivity import Projectivity, project
from natlog.prover.proof import Proof, Step
from natlog.prover.prover import Attempt, Prover, fold_of
from natlog.prover.relations import Relation, join

__all__ = [
    "Assumption",
    "Attempt",
    "Finding",
    "MarkedToken",
    "Polarity",
    "Projectivity",
    "Proof",
    "ProofError",
    "Prover",
    "Relation",
    "Step",
    "fold_of",
    "join",
    "polarity",
    "project",
    "read_lexicon",
]
