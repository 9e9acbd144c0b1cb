"""Lays out two sentences one above the other, with their alignment, polarity marks, scopes and weights."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from natlog.features.alignment import Link
from natlog.features.lexemes import SAME
from natlog.pages.scopes import Scope, scopes
from natlog.prover import polarity
from natlog.syntax import Sentence, Token

_BOX, _GAP, _BETWEEN, _LANE, _WEIGHT_ROW = 29, 5, 70, 27, 17  # pixels
_MOST_TOKENS = 120  # of each side
_MOST_LANES = 6
_LONGEST_WORD = 30
_LEAST_WEIGHT = 0.05


class Word(NamedTuple):
    text: str
    arrow: str
    hint: str
    x: float
    y: int
    width: float
    style: str
    weight: str
    weight_y: int
    tint: int  # percent

    @property
    def boxed(self) -> bool:
        return bool(self.arrow)


class Line(NamedTuple):
    top: tuple[float, int]
    bottom: tuple[float, int]
    relation: str  # empty between equal words


class Bracket(NamedTuple):
    name: str
    spans: list[tuple[float, float]]
    y: int
    tick: int  # towards the words


@dataclass
class Diagram:
    width: int
    height: int
    words: list[Word]
    links: list[Line]
    brackets: list[Bracket]
    weighed: bool
    shortened: bool
    box: int = _BOX


def draw(
    premise: Sentence, hypothesis: Sentence, links: Sequence[Link], weights: Sequence[Mapping[int, float]]
) -> Diagram:
    """`weights` gives each side's evidence by token."""
    top = _Row(premise, {link.premise for link in links}, weights[0])
    bottom = _Row(hypothesis, {link.hypothesis for link in links}, weights[1])
    links = [link for link in links if link.premise in top.places and link.hypothesis in bottom.places]
    if links:  # the shorter sentence stands under its partners
        shifts = sorted(top.middle(link.premise) - bottom.middle(link.hypothesis) for link in links)
        room = top.width - bottom.width
        shift = min(max(shifts[len(shifts) // 2], min(room, 0)), max(room, 0))
        (bottom if shift > 0 else top).move(abs(shift))
    weighed = any(abs(weight) >= _LEAST_WEIGHT for side in weights for weight in side.values())
    margin = _WEIGHT_ROW * weighed
    upper = 2 + _LANE * len(top.lanes) + margin
    lower = upper + _BOX + _BETWEEN
    lines = [
        Line((top.middle(p), upper + _BOX), (bottom.middle(h), lower), relation * (relation != SAME))
        for p, h, relation in links
    ]
    brackets = [*top.brackets(upper - margin - 8, -_LANE), *bottom.brackets(lower + _BOX + margin + 8, _LANE)]
    return Diagram(
        round(max(top.width, bottom.width, *(_reach(each.name, each.spans)[1] for each in brackets))) + 2,
        lower + _BOX + margin + _LANE * len(bottom.lanes) + 4,
        [*top.words(upper, upper - 5), *bottom.words(lower, lower + _BOX + 14)],
        lines,
        brackets,
        weighed,
        top.shortened or bottom.shortened,
    )


class _Row:
    """One sentence's words from left to right, and its scopes in lanes that keep them apart."""

    def __init__(self, sentence: Sentence, aligned: set[int], weights: Mapping[int, float]) -> None:
        self._aligned, self._weights = aligned, weights
        roots = _bearing(sentence, aligned)
        self._tokens = sorted(token for root in roots for token in sentence.subtree(root))[:_MOST_TOKENS]
        self.shortened = len(self._tokens) < len(sentence.tokens)
        self._marks = polarity(sentence)
        self.places: dict[int, tuple[float, float]] = {}
        self.width = 1.0
        for token in self._tokens:
            width = _text_width(_shortened(token.text), 16) + (4 if token.pos == "PUNCT" else 28)
            self.places[token.i] = (self.width, self.width + width)
            self.width += width + _GAP
        self.lanes: list[list[Scope]] = []
        for scope in sorted(scopes(sentence, roots), key=lambda scope: len(scope.tokens)):
            self._add(scope)

    def move(self, shift: float) -> None:
        self.places = {i: (left + shift, right + shift) for i, (left, right) in self.places.items()}
        self.width += shift

    def middle(self, i: int) -> float:
        return sum(self.places[i]) / 2

    def words(self, y: int, weight_y: int) -> Iterator[Word]:
        for token in self._tokens:
            (left, right), mark, weight = self.places[token.i], self._marks[token.i], self._weights.get(token.i, 0)
            shown = f"{weight:+.1f}".replace("-", "−") if abs(weight) >= _LEAST_WEIGHT else ""
            style = "new " * (token.i not in self._aligned) + (("for" if weight > 0 else "against") if shown else "")
            arrow = "" if token.pos == "PUNCT" else mark.signature.arrow
            hint = f"{token.text}: {mark.mark}; projectivity class: {mark.signature}"
            tint = min(round(10 + 25 * abs(weight)), 40)
            yield Word(_shortened(token.text), arrow, hint, left, y, right - left, style, shown, weight_y, tint)

    def brackets(self, y: int, step: int) -> Iterator[Bracket]:
        for number, lane in enumerate(self.lanes):
            for scope in lane:
                yield Bracket(str(scope), self._spans(scope), y + number * step, 5 if step < 0 else -5)

    def _add(self, scope: Scope) -> None:
        if spans := self._spans(scope):
            left, right = _reach(str(scope), spans)
            for lane in self.lanes:
                taken = (_reach(str(other), self._spans(other)) for other in lane)
                if all(end < left or right < start for start, end in taken):
                    lane.append(scope)
                    return
            self.lanes += [[scope]] * (len(self.lanes) < _MOST_LANES)

    def _spans(self, scope: Scope) -> list[tuple[float, float]]:
        """Its stretches of words. A function word or a comma that the prover leaves out does not break one."""
        spans: list[tuple[float, float]] = []
        joined = False
        for token in self._tokens:
            if token.i in scope.tokens:
                left, right = self.places[token.i]
                spans.append((spans.pop()[0] if joined else left, right))
                joined = True
            elif token.pos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM") or token.norm in scope.operator.split():
                joined = False
        return spans


def _bearing(sentence: Sentence, aligned: set[int]) -> list[Token]:
    """All the roots of a short text, and of a long one those with the most aligned words."""
    if len(sentence.tokens) <= _MOST_TOKENS // 3:
        return list(sentence.roots)
    counts = {root: sum(token.i in aligned for token in sentence.subtree(root)) for root in sentence.roots}
    best = sorted(counts, key=lambda root: -counts[root])[:3]
    return sorted(root for root in best if 3 * counts[root] > counts[best[0]] or root is best[0])


def _reach(name: str, spans: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """How far a bracket and its name extend."""
    edges = [edge for span in spans for edge in span]
    return edges[0], max(edges[-1], edges[0] + _text_width(name, 12) + 4)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_WORD else f"{text[: _LONGEST_WORD - 1]}…"


def _text_width(text: str, size: int) -> float:
    """A generous guess, since the page runs no script that could measure it."""
    return size * sum(
        0.34
        if letter in "ijlftr.,;:'!| "
        else 0.95
        if letter in "mwMW%@" or letter > "\u2e80"
        else 0.7
        if letter.isupper()
        else 0.62
        for letter in text
    )
