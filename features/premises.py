"""Premises of several sentences: joining them, and finding the few that bear on a hypothesis."""

from collections.abc import Sequence

from natlog.features.reading import Reading
from natlog.syntax.sentence import Sentence, Token

_SHORT = 100  # tokens; a premise of up to two sentences and this length is read whole
_CHOSEN = 3  # premise sentences for each of the hypothesis


def join(parts: Sequence[Sentence]) -> Sentence:
    """One text with the parts' tokens in order, and a space between the parts."""
    if len(parts) == 1:
        return parts[0]
    tokens: list[Token] = []
    offset = 0
    for part in parts:
        first = len(tokens)
        tokens += [t._replace(i=t.i + first, head=t.head + first, start=t.start + offset) for t in part.tokens]
        offset += len(part.text) + 1
    return Sentence(" ".join(part.text for part in parts), tuple(tokens))


def is_short(premise: Sentence) -> bool:
    """Whether the premise is read whole, and so the same for every hypothesis."""
    return len(premise.roots) <= (2 if len(premise.tokens) <= _SHORT else 1)


def focus(premise: Sentence, hypothesis: Reading) -> list[Token]:
    """The roots of the sentences that cover most of the hypothesis, chosen greedily by the rarity of its words."""
    wanted = {word.lemma: word.rarity for word in hypothesis.lexemes.values()}
    offers = {root: wanted.keys() & {token.lemma for token in premise.subtree(root)} for root in premise.roots}
    chosen: list[Token] = []
    for _ in range(_CHOSEN * len(hypothesis.sentence.roots)):
        gains = {root: sum(wanted.get(lemma, 0) for lemma in sorted(offer)) for root, offer in offers.items() if offer}
        best = max(gains, key=gains.__getitem__, default=None)
        if best is None or not gains[best]:
            break
        chosen.append(best)
        for lemma in offers.pop(best):
            wanted.pop(lemma, None)
    return sorted(chosen) or list(premise.roots[:2])
