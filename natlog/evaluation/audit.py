"""How much of a data set can be solved without inference."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from natlog.evaluation.agreement import Agreement, agreement
from natlog.evaluation.annotations import text_key
from natlog.evaluation.evaluation import agreement_table
from natlog.evaluation.gold import Gold
from natlog.evaluation.metrics import majority
from natlog.evaluation.tables import Table, percent

if TYPE_CHECKING:
    from natlog.evaluation.baselines import Baselines, Point

SHORTCUTS = ("hypothesis-only", "overlap")
CURVE_PRESET = "lexicalized"
_WORD = re.compile(r"\w+(?:'\w+)?")
_FEWEST = 5  # hypotheses with a word
_SHOWN = 8  # words for each label
_LEVEL = 0.05


class GiveAway(NamedTuple):
    """A word of the hypothesis that goes with one label."""

    word: str
    label: str
    pairs: int
    share: float  # of those pairs that have the label
    pmi: float  # in bits
    p: float  # of the exact test, times the number of words and labels tested


@dataclass(frozen=True)
class Audit:
    method: str
    baselines: dict[str, float]
    give_away_words: list[GiveAway]
    learning_curve: "list[Point]"
    seen_in_training: int | None  # scored pairs that the training file has too
    agreement: Agreement | None

    def tables(self) -> Iterator[Table]:
        rows = [(name, percent(accuracy)) for name, accuracy in self.baselines.items()]
        seen = f" {self.seen_in_training:,} scored pairs are also training pairs." if self.seen_in_training else ""
        yield Table("Audit: baselines", ("Baseline", "Accuracy, %"), rows, f"Method: {self.method}.{seen}")
        words = [(w.label, w.word, f"{w.pairs:,}", percent(w.share), f"{w.pmi:.2f}") for w in self.give_away_words]
        yield Table(
            "Audit: hypothesis words that give a label away",
            ("Label", "Word", "Pairs", "With the label, %", "PMI"),
            words,
            f"{'Each' if words else 'No word'} is significant at {_LEVEL:.0%} after Bonferroni's correction.",
            texts=2,
        )
        if self.learning_curve:
            points = [(f"{point.training_pairs:,}", percent(point.accuracy)) for point in self.learning_curve]
            title = f"Audit: learning curve of the {CURVE_PRESET} preset"
            yield Table(title, ("Training pairs", "Accuracy, %"), points, texts=0)
        if self.agreement:
            yield agreement_table(self.agreement)


def audit(gold: Gold, training: Gold | None, baselines: "Baselines | None") -> Audit:
    """Without `baselines`, as for a handful of pairs, only what needs no training is found."""
    seen = None
    if training:
        known = {text_key(pair.premise, pair.hypothesis) for pair in training.pairs}
        seen = sum(text_key(pair.premise, pair.hypothesis) in known for pair in gold.pairs)
    accuracies = {"majority": baselines.majority() if baselines else majority(gold.truth, gold.scheme).accuracy}
    if baselines:
        accuracies |= {name: float((baselines.predict(name).choices == gold.truth).mean()) for name in SHORTCUTS}
    method = baselines.method if baselines else "too few premises to cross-validate, so give --train"
    curve = baselines.curve(CURVE_PRESET) if baselines else []
    return Audit(method, accuracies, give_away_words(gold), curve, seen, agreement(gold))


def give_away_words(gold: Gold) -> list[GiveAway]:
    """For each label, the words most strongly tied to it among those whose tie is significant."""
    from scipy.stats import hypergeom

    by_label: list[Counter[str]] = [Counter() for _ in gold.scheme.labels]
    for pair, label in zip(gold.pairs, gold.truth.tolist(), strict=True):
        by_label[label].update(set(_WORD.findall(pair.hypothesis.casefold().replace("’", "'"))))
    totals = {word: count for word, count in sum(by_label, Counter[str]()).items() if count >= _FEWEST}
    found = []
    for at, (label, counts) in enumerate(zip(gold.scheme.labels, by_label, strict=True)):
        size = int((gold.truth == at).sum())
        prior = size / len(gold.pairs)
        words = [word for word, total in totals.items() if counts[word] > prior * total]
        tails = hypergeom.sf([counts[w] - 1 for w in words], len(gold.pairs), size, [totals[w] for w in words])
        tied = []
        for word, p in zip(words, (tails * len(totals) * len(by_label)).tolist(), strict=True):
            if p < _LEVEL:
                share = counts[word] / totals[word]
                tied.append(GiveAway(word, label, totals[word], share, math.log2(share / prior), p))
        found += sorted(tied, key=lambda each: (-each.share, each.p, each.word))[:_SHOWN]
    return found
