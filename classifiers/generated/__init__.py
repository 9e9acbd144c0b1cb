"""Training pairs from a grammar and from edits of real sentences, labelled by construction.

Crowd-written corpora hold almost no pairs whose words all match but whose logic fails, so a classifier trained on them
alone takes overlap for entailment.
"""

from natlog.classifiers.generated.contrasts import contrasts, terms
from natlog.classifiers.generated.monotonicity import monotonicity
from natlog.classifiers.generated.rewrites import rewrite
from natlog.classifiers.generated.structure import structure
from natlog.classifiers.generated.words import Words
from natlog.pairs import Pair

__all__ = ["generate", "rewrite"]

_SHARES = {monotonicity: 0.33, structure: 0.27, contrasts: 0.38, terms: 0.02}


def generate(size: int, seed: int = 0) -> list[Pair]:
    """Distinct pairs. The same seed gives the same ones."""
    words = Words(seed)
    pairs: dict[tuple[object, str], Pair] = {}
    while len(pairs) < size:
        [grammar] = words.choices(list(_SHARES), list(_SHARES.values()))
        pairs.update({(pair.premise, pair.hypothesis): pair for pair in grammar(words)})
    return list(pairs.values())[:size]
