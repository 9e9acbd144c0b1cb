"""Natural language inference by natural logic and a readable linear classifier.

Names are imported on first use, so importing natlog does no work.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from natlog.version import VERSION as __version__  # noqa: F401

if TYPE_CHECKING:
    from natlog.applications.checking import check as check
    from natlog.applications.deduplication import dedupe as dedupe
    from natlog.applications.paraphrasing import paraphrase as paraphrase
    from natlog.applications.paraphrasing import paraphrase_many as paraphrase_many
    from natlog.applications.ranking import rank as rank
    from natlog.classifiers.model import Model as Model
    from natlog.classifiers.training import train as train
    from natlog.corpora import read_pairs as read_pairs
    from natlog.engine import Engine as Engine
    from natlog.engine import infer as infer
    from natlog.engine import infer_many as infer_many
    from natlog.engine import load as load
    from natlog.engine import polarity as polarity
    from natlog.engine import prove as prove
    from natlog.errors import NatlogError as NatlogError
    from natlog.evaluation.comparison import compare as compare
    from natlog.evaluation.evaluation import evaluate as evaluate
    from natlog.prover import Proof as Proof
    from natlog.prover import Relation as Relation
    from natlog.prover import join as join
    from natlog.prover import project as project
    from natlog.verdict import Verdict as Verdict

# Each public name and its module.
_EXPORTS = {
    "Engine": "engine",
    "Model": "classifiers.model",
    "NatlogError": "errors",
    "Proof": "prover",
    "Relation": "prover",
    "Verdict": "verdict",
    "check": "applications.checking",
    "compare": "evaluation.comparison",
    "dedupe": "applications.deduplication",
    "evaluate": "evaluation.evaluation",
    "infer": "engine",
    "infer_many": "engine",
    "join": "prover",
    "load": "engine",
    "paraphrase": "applications.paraphrasing",
    "paraphrase_many": "applications.paraphrasing",
    "polarity": "engine",
    "project": "prover",
    "prove": "engine",
    "rank": "applications.ranking",
    "read_pairs": "corpora",
    "train": "classifiers.training",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'natlog' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"natlog.{_EXPORTS[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_EXPORTS})
