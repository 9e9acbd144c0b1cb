"""A verdict as HTML."""

from collections import defaultdict
from typing import Any

from natlog.pages import environment
from natlog.pages.diagram import draw
from natlog.prover import Relation

_MEANINGS = {
    Relation.EQUIVALENCE: "each follows from the other",
    Relation.FORWARD_ENTAILMENT: "if the premise is true, so is the hypothesis",
    Relation.NEGATION: "exactly one of them is true",
    Relation.ALTERNATION: "they cannot both be true",
}


def verdict_html(verdict: Any, decided: str, *, whole: bool) -> str:
    """A whole page, or a fragment for a notebook. `verdict` is a `Verdict`, which stands in the layer above."""
    weights: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
    for term in verdict.contributions if verdict.decided_by == "classifier" else ():
        sides = (term.premise_tokens, term.hypothesis_tokens)
        for side, tokens in zip(weights, sides, strict=True):
            for index in tokens:
                side[index] += term.weight / sum(map(len, sides))
    return (
        environment()
        .get_template("verdict.html")
        .render(
            verdict=verdict,
            decided=decided,
            meaning=_MEANINGS.get(verdict.relation),
            diagram=draw(verdict.premise, verdict.hypothesis, verdict.alignment, weights),
            whole=whole,
        )
    )
