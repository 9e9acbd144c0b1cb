"""A memoised top-down parser for the small grammar in `lexicons/data/grammar.tsv`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from natlog.lexicons.tables import rows
from natlog.syntax.categories import Categories
from natlog.syntax.words import Analysis

_VARIABLES = {"{n}": ("sg", "pl"), "{m}": ("sg", "pl"), "{f}": ("sg", "pl", "base", "ing", "en"), "{g}": ("", "/NP")}
_SYMBOL = re.compile(r"(\^?)([\w/]+)([?*]?)(?::(\w+))?")
_BUDGET = 6_000  # constituents tried per sentence
_LATE_ATTACHMENT = 1e-4  # per word between a head and its dependent, so that ties attach low


class _Symbol(NamedTuple):
    head: bool
    category: str
    repeat: str
    label: str


class _Tree(NamedTuple):
    """A constituent. One without a head hands its parts to its parent."""

    cost: float
    head: int = -1
    tag: str = ""
    parts: tuple[tuple[str, "_Tree"], ...] = ()


class _OverBudgetError(Exception):
    pass


@cache
def _rules() -> dict[str, list[tuple[float, list[_Symbol]]]]:
    rules = defaultdict(list)
    for row in rows("grammar"):
        line = "\t".join(row)
        used = [variable for variable in _VARIABLES if variable in line]
        for values in product(*(_VARIABLES[variable] for variable in used)):
            filled = line
            for variable, value in zip(used, values, strict=True):
                filled = filled.replace(variable, value)
            category, cost, expansion = filled.split("\t")
            symbols = [_Symbol(bool(head), *rest) for head, *rest in _SYMBOL.findall(expansion)]
            rules[category].append((float(cost), symbols))
    return dict(rules)


@cache
def _openers(category: str) -> frozenset[str]:
    """The word categories with which a category can begin."""
    if category not in _rules():
        return frozenset({category})
    found: set[str] = set()
    for _, symbols in _rules()[category]:
        for symbol in symbols:
            found |= _openers(symbol.category)
            if not symbol.repeat:
                break
    return frozenset(found)


class _Chart:
    def __init__(self, words: Sequence[Categories]) -> None:
        self._words = words
        self._memo: dict[tuple[str, int], dict[int, _Tree]] = {}
        self._spent = 0

    def spans(self, category: str, start: int) -> dict[int, _Tree]:
        """The cheapest constituent for each end."""
        if start == len(self._words) or _openers(category).isdisjoint(self._words[start]):
            return {}
        if entry := self._words[start].get(category):
            return {start + 1: _Tree(entry[1], start, entry[0])}
        if (category, start) not in self._memo:
            best: dict[int, _Tree] = {}
            for cost, symbols in _rules()[category]:
                partial = {start: _Tree(cost)}
                for symbol in symbols:
                    if not (partial := self._advance(partial, symbol)):
                        break
                _keep_cheapest(best, partial)
            self._memo[category, start] = best
        return self._memo[category, start]

    def _advance(self, partial: dict[int, _Tree], symbol: _Symbol) -> dict[int, _Tree]:
        reached = dict(partial) if symbol.repeat else {}
        while partial:
            longer: dict[int, _Tree] = {}
            for at, left in partial.items():
                for end, right in self.spans(symbol.category, at).items():
                    self._spent += 1
                    _keep_cheapest(longer, {end: _combine(left, right, symbol)})
            if self._spent > _BUDGET + 200 * len(self._words):
                raise _OverBudgetError
            _keep_cheapest(reached, longer)
            partial = longer if symbol.repeat == "*" else {}
        return reached


def _keep_cheapest(best: dict[int, _Tree], new: dict[int, _Tree]) -> None:
    for end, tree in new.items():
        if end not in best or tree.cost < best[end].cost:
            best[end] = tree


def _combine(left: _Tree, right: _Tree, symbol: _Symbol) -> _Tree:
    cost = left.cost + right.cost
    if symbol.head:
        return _Tree(cost, right.head, right.tag, left.parts + right.parts)
    parts = right.parts if right.head < 0 else ((symbol.label, right),)
    if left.head >= 0:
        cost += _LATE_ATTACHMENT * max(parts[0][1].head - left.head, 0)
    return _Tree(cost, left.head, left.tag, left.parts + parts)


def parse(words: Sequence[Categories]) -> tuple[float, list[Analysis]] | None:
    """The cheapest parse of all the words and its cost, or None if the grammar does not cover them."""
    try:
        tree = _Chart(words).spans("TEXT", 0).get(len(words)) if all(words) else None
    except (_OverBudgetError, RecursionError):
        return None
    if tree is None:
        return None
    analyses: list[Analysis] = [("", "", 0)] * len(words)
    pending = [("ROOT", tree, tree.head)]
    for label, node, head in pending:
        analyses[node.head] = (node.tag, label, head)
        pending += [(part_label, part, node.head) for part_label, part in node.parts]
    return tree.cost, analyses
