"""Picks the sentences of a long premise that can bear on a hypothesis, so that proving stays linear in its length."""

from collections import Counter
from collections.abc import Sequence

from natlog.syntax import Sentence, Token

_ALL_UP_TO = 24  # sentences
_MOST_CHOSEN = 8
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})


def relevant_roots(premises: Sequence[Sentence], hypothesis: Sentence) -> list[tuple[Token, ...]]:
    """The roots to read in each premise: those that share the hypothesis's rarest words, and those linked to them."""
    if sum(len(premise.roots) for premise in premises) <= _ALL_UP_TO:
        return [premise.roots for premise in premises]
    lemmas = {
        (at, root): {token.lemma for token in premise.subtree(root) if token.pos in _CONTENT}
        for at, premise in enumerate(premises)
        for root in premise.roots
    }
    frequency = Counter(lemma for each in lemmas.values() for lemma in each)
    wanted = {token.lemma for token in hypothesis.tokens if token.pos in _CONTENT}
    chosen: set[tuple[int, Token]] = set()
    for _ in range(2):
        scores = {key: sum(sorted(1 / frequency[w] for w in each & wanted)) for key, each in lemmas.items()}
        best = sorted((key for key in scores if scores[key] and key not in chosen), key=lambda key: -scores[key])
        chosen.update(best[:_MOST_CHOSEN])
        wanted = wanted.union(*(lemmas[key] for key in chosen))
    return [tuple(root for root in premise.roots if (at, root) in chosen) for at, premise in enumerate(premises)]
