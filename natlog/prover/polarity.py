"""The context of each token of a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from natlog.prover import terms as t
from natlog.prover.marking import places
from natlog.prover.projectivity import BOTH, NON_MONOTONE, Projectivity
from natlog.prover.reading import read
from natlog.syntax import Sentence
from natlog.texts import printable


class MarkedToken(NamedTuple):
    text: str
    start: int  # offset in the sentence
    signature: Projectivity
    is_punctuation: bool = False

    @property
    def mark(self) -> str:
        """ "upward", "downward" or "non-monotone"."""
        return self.signature.monotonicity

    def __str__(self) -> str:
        return printable(self.text) + ("" if self.is_punctuation else self.signature.arrow)


@dataclass(frozen=True)
class Polarity:
    """A word marked ↑ may be made more general, one marked ↓ more specific, and one marked = neither."""

    tokens: tuple[MarkedToken, ...]

    def __iter__(self) -> Iterator[MarkedToken]:
        return iter(self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, index: int) -> MarkedToken:
        return self.tokens[index]

    def __str__(self) -> str:
        return " ".join(map(str, self.tokens))

    def to_dict(self) -> dict[str, list[dict[str, str | int]]]:
        return {
            "tokens": [
                {"text": token.text, "start": token.start, "mark": token.mark, "signature": str(token.signature)}
                for token in self.tokens
            ]
        }


def polarity(sentence: Sentence) -> Polarity:
    contexts: dict[int, Projectivity] = {}
    for term, context in places(read([sentence]).term):
        unread = term.kind == t.OPAQUE or term.word.startswith("?")
        for index in term.look.tokens:
            if term.kids and not unread:
                contexts.setdefault(index, context)
            else:
                contexts[index] = NON_MONOTONE if unread and len(term.look.tokens) > 1 else context
    marked = []
    for token in sentence.tokens:
        above = token  # a word that the reading drops, such as an auxiliary, goes with its head
        while above.i not in contexts and above.head != above.i:
            above = sentence.tokens[above.head]
        marked.append(MarkedToken(token.text, token.start, contexts.get(above.i, BOTH), token.pos == "PUNCT"))
    return Polarity(tuple(marked))
