"""Learns word relations from training pairs whose proof lacks one step.

    python -m natlog.prover.learning FILE...

A relation is kept if WordNet has it in some sense, however rare, and the pairs that it would prove are entailments,
from several premises. (Without WordNet's support, captions teach that a shirt is a picture.) It is judged once on all
the pairs and once without each fold, so that a classifier is never trained on a proof that its own pair taught.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from natlog.corpora import read_pairs
from natlog.files import write_text
from natlog.labels import ENTAILMENT
from natlog.lexicons.tables import DATA
from natlog.lexicons.wordnet import POS, load_wordnet
from natlog.pairs import Pair
from natlog.prover.judgement import LEARNED, Assumption, Judgement
from natlog.prover.lexicon import Lexicon, load_lexicon
from natlog.prover.prover import FOLDS, Prover, fold_of
from natlog.prover.relations import FORWARD
from natlog.syntax import Sentence, load_parser

_LEAST_PREMISES = 3
_LEAST_PRECISION = 0.85
_MOST_SOURCES = 8  # words of the premise that are tried for one new word
_MOST_STEPS = 2
_BATCH = 2_000
_HEADER = """\
# Word relations learned from SNLI (Bowman et al. 2015) and MultiNLI (Williams et al. 2018) training pairs.
# Built by `python -m natlog.prover.learning`. Folds: * on all pairs, n without the pairs of fold n.
# part of speech	word	implies	folds	source
"""
Link = tuple[str, str, str]  # a word, the word that it implies, and their part of speech


class Evidence(NamedTuple):
    premise: str
    entailed: bool
    corpus: str


class _Supposing(Lexicon):
    """The lexicon without what was learned before, and with some links supposed."""

    links: frozenset[Link] = frozenset()

    def was_learned(self, word: str, other: str, pos: str) -> bool:
        return (word, other, pos) in self.links

    def _from_training(self, word: str, other: str, pos: str, fold: int | None) -> Judgement | None:
        if not self.was_learned(word, other, pos):
            return None
        return Judgement(FORWARD, "supposed", (Assumption(LEARNED, f"{word}\t{other}\t{pos}"),))


def is_plausible(word: str, other: str, pos: str) -> bool:
    """Whether some sense of the word is at or just below one of the other's, and the other is not the narrower word."""
    wordnet = load_wordnet()

    def distance(low: str, high: str) -> float:
        steps = (
            wordnet.ancestors(a.synset).get(b.synset)
            for a in wordnet.senses(low, pos)
            for b in wordnet.senses(high, pos)
        )
        return min((step for step in steps if step is not None), default=math.inf)

    return distance(word, other) <= _MOST_STEPS and not load_lexicon().is_below(other, word, pos)


def _missing_links(premise: Sentence, hypothesis: Sentence, lexicon: Lexicon) -> frozenset[Link]:
    """The links that could account for the hypothesis's one unexplained word."""
    ours, theirs = (
        {(t.lemma, POS[t.pos]) for t in s.tokens if t.pos in POS and t.pos != "PROPN"} for s in (premise, hypothesis)
    )
    new = [(w, pos) for w, pos in theirs - ours if not any(p == pos and lexicon.may_entail(v, w, pos) for v, p in ours)]
    if len(new) != 1:
        return frozenset()
    ((word, pos),) = new
    sources = [old for old, old_pos in ours - theirs if old_pos == pos and not lexicon.excludes(old, word, pos)]
    return frozenset(
        (old, word, pos) for old in sources if len(sources) <= _MOST_SOURCES and is_plausible(old, word, pos)
    )


def gather(pairs: Iterable[Pair], corpus: str) -> Iterator[tuple[Link, Evidence]]:
    """Each link that would complete the proof of an entailment, with the pair's true label."""
    parser, prover, lexicon = load_parser(), Prover(), _Supposing()
    prover.lexicon = lexicon
    usable = (pair for pair in pairs if pair.label and not pair.error)
    while batch := list(islice(usable, _BATCH)):
        parses = parser.parse_many(text for pair in batch for text in (pair.premise_text, pair.hypothesis))
        for pair, premise, hypothesis in zip(batch, parses[::2], parses[1::2], strict=True):
            lexicon.links = frozenset()
            for link in sorted(_missing_links(premise, hypothesis, lexicon)):
                lexicon.links = frozenset({link})
                proof = prover.attempt([premise], hypothesis).proof
                if proof and proof.label == ENTAILMENT and any(a.kind == LEARNED for a in proof.assumptions):
                    yield link, Evidence(premise.text, pair.label == ENTAILMENT, corpus)


def _is_supported(evidence: list[Evidence]) -> bool:
    premises = {each.premise for each in evidence if each.entailed}
    return len(premises) >= _LEAST_PREMISES and sum(e.entailed for e in evidence) >= _LEAST_PRECISION * len(evidence)


def table(found: Iterable[tuple[Link, Evidence]]) -> str:
    by_link: dict[Link, list[Evidence]] = defaultdict(list)
    for link, evidence in found:
        by_link[link].append(evidence)
    lines = []
    for (word, other, pos), each in sorted(by_link.items()):
        folds = "*" * _is_supported(each)
        folds += "".join(str(k) for k in range(FOLDS) if _is_supported([e for e in each if fold_of(e.premise) != k]))
        if folds:
            corpora = " and ".join(sorted({evidence.corpus for evidence in each}))
            source = f"learned from {corpora}: {sum(e.entailed for e in each)} of {len(each)} pairs"
            lines.append(f"{pos}\t{word}\t{other}\t{folds}\t{source}\n")
    return _HEADER + "".join(lines)


def main() -> None:
    arguments = argparse.ArgumentParser(description="Learn word relations from labelled pairs.")
    arguments.add_argument("files", nargs="+", type=Path, help="training files, each in a folder named for its corpus")
    files = arguments.parse_args().files
    write_text(
        DATA / "learned.tsv", table(found for path in files for found in gather(read_pairs(path), path.parent.name))
    )


if __name__ == "__main__":
    main()
