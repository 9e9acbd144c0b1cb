"""Rebuilds the bundled models from the corpora in NATLOG_DATA.

    python -m natlog.classifiers.rebuild --jobs 2

All pairs are parsed, proved and featurized once. Each model is then a choice of rows, weights and labels.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import typer

from natlog.classifiers.fitting import Examples, Fitter, Settings
from natlog.classifiers.generated import generate, rewrite
from natlog.classifiers.labelled import gather
from natlog.classifiers.model import BUNDLED_FOLDER, Model
from natlog.classifiers.presets import PRESETS
from natlog.classifiers.proof_policy import Outcome, favouring, fit_policy
from natlog.classifiers.scorers import FeatureIndex, Linear
from natlog.classifiers.training import examples_of, finish, outcomes
from natlog.corpora import read_pairs
from natlog.corpora.catalogue import data_folder
from natlog.features.analyser import Analyser, Problem
from natlog.features.vectorizer import Table, vectorize
from natlog.labels import CONTRADICTION, NEUTRAL, Scheme
from natlog.pairs import Pair
from natlog.prover import fold_of
from natlog.syntax import Parser

SCHEME = Scheme.THREE_WAY
GENERATED = 24_000
REWRITTEN = 14_000
UNRELATED = 12_000
SOURCES = {
    "snli": ["snli:train"],
    "mnli": ["mnli:train"],
    "counterfactual": ["counterfactual_snli:premise", "counterfactual_snli:hypothesis"],
    "snli dev": ["snli:dev"],
    "mnli dev": ["mnli:matched"],
}
SUBSET = "train_subset.jsonl.gz"  # of snli and of mnli, on which the shipped models are trained
_LEARNED_FROM = ("snli", "mnli", "counterfactual")  # the prover's learned relations have seen these premises


class Recipe(NamedTuple):
    """The weight of each part's pairs in training, and the parts that are held out for calibration."""

    weights: Mapping[str, float]
    held_out: Sequence[str]
    settings: Settings
    as_neutral: Sequence[str] = ()  # parts whose labels are replaced


# "snli, one photo" is the contradictions that hold only if both sentences describe one photo.
RECIPES = {
    "general": Recipe(
        {
            "mnli": 1,
            "snli": 0.4,
            "counterfactual": 1,
            "generated": 3,
            "rewritten": 1.5,
            "unrelated": 2,
            "snli, one photo": 0.21,
        },
        ["mnli dev"],
        Settings(0.0035),
        as_neutral=["snli, one photo"],
    ),
    "captions": Recipe(
        {"snli": 1, "snli, one photo": 1, "counterfactual": 1, "mnli": 0.3, "generated": 1, "rewritten": 0.3},
        ["snli dev"],
        Settings(0.003),
    ),
}


def read_parts(parser: Parser, *, full: bool = False) -> dict[str, list[Pair]]:
    """Pairs are sorted by premise, so that a batch parses each premise once."""
    subsets = {} if full else {name: [str(data_folder() / name / SUBSET)] for name in ("snli", "mnli")}
    parts = {name: gather([read_pairs(file) for file in files]).pairs for name, files in (SOURCES | subsets).items()}
    parts["generated"] = generate(GENERATED)
    texts = sorted({text for name in ("snli", "mnli") for p in parts[name] for text in (p.premise_text, p.hypothesis)})
    parts["rewritten"] = rewrite(texts, parser, REWRITTEN)
    parts["unrelated"] = unrelated([parts["mnli"], parts["mnli"], parts["snli"]], UNRELATED)
    return {name: sorted(pairs, key=lambda pair: pair.premise_text) for name, pairs in parts.items()}


def unrelated(corpora: Sequence[Sequence[Pair]], size: int, seed: int = 0, *, across: bool = False) -> list[Pair]:
    """Sentences paired at random, as neutral pairs. With `across` the two never come from one corpus."""
    random, pairs = Random(seed), []
    for _ in range(size):
        first, second = map(random.choice, random.sample(corpora, 2) if across else random.choices(corpora, k=2))
        premise = first.premise_text if random.random() < 0.6 else first.hypothesis
        pairs.append(Pair(premise, second.premise_text if random.random() < 0.2 else second.hypothesis, NEUTRAL))
    return pairs


def problems(parts: Mapping[str, Sequence[Pair]]) -> Iterator[Problem]:
    for name, pairs in parts.items():
        for pair in pairs:
            fold = fold_of(pair.premise_text) if name in _LEARNED_FROM else None
            yield Problem((pair.premise_text,), pair.hypothesis, fold)


def choose(recipe: Recipe, parts: Mapping[str, Sequence[Pair]], table: Table) -> tuple[Examples, dict[str, int]]:
    """The recipe's rows of the table, and how many of each part it trains on."""
    pairs = [pair for each in parts.values() for pair in each]
    part = np.repeat(np.array(list(parts), object), [len(each) for each in parts.values()])
    contradicts = np.array([pair.label == CONTRADICTION for pair in pairs])
    novelty = table.matrix[:, table.names.index("weighted share of the hypothesis that is new")].toarray().ravel()
    part[(part == "snli") & contradicts & (novelty > 0.5)] = "snli, one photo"
    training = np.flatnonzero([name in recipe.weights for name in part])
    rows = np.append(training, np.flatnonzero([name in recipe.held_out for name in part]))
    # The grammar's few words would give its labels away, so every third pair of it must teach by structure alone.
    chosen = table.rows(rows).without_words(np.flatnonzero(part[rows] == "generated")[::3])
    examples = examples_of(chosen, [pairs[row] for row in rows], SCHEME, len(training))
    weights = np.array([recipe.weights.get(name, 1) for name in part[rows]], np.float64)
    gold = np.where([name in recipe.as_neutral for name in part[rows]], SCHEME.labels.index(NEUTRAL), examples.gold)
    return replace(examples, gold=gold, weights=weights), {name: int((part == name).sum()) for name in recipe.weights}


def fit(recipe: Recipe, parts: Mapping[str, Sequence[Pair]], table: Table, analyser: Analyser) -> Model:
    examples, sizes = choose(recipe, parts, table)
    result = Fitter(examples, "svm").fit(recipe.settings, print)
    policy = fit_policy(SCHEME, outcomes(examples, result), trust_plain=True)
    training = {"pairs": sizes, "weights": dict(recipe.weights), "calibrated_on": list(recipe.held_out)}
    about = {"preset": "full", "classifier": "svm", "seed": 0, "training": training}
    return finish(examples, result, SCHEME, policy, analyser, about)


def prover_model(parts: Mapping[str, Sequence[Pair]], table: Table) -> Model:
    """Every proof decides. Probabilities are the shares of the gold labels on the dev files."""
    rows = zip(((name, pair) for name, pairs in parts.items() for pair in pairs), table.proofs, strict=True)
    dev = [(proved, SCHEME.labels.index(str(pair.label))) for (name, pair), proved in rows if name.endswith(" dev")]
    policy = fit_policy(SCHEME, [Outcome(proved, gold, None) for proved, gold in dev if proved])
    unproved = np.bincount([gold for proved, gold in dev if not proved], minlength=len(SCHEME.labels))
    bias = np.log(favouring(SCHEME.labels.index(NEUTRAL), (unproved + 1).tolist()))  # no label is impossible
    scorer = Linear(FeatureIndex.of([])[0], np.zeros((0, len(bias)), np.float16), bias)
    return Model(SCHEME, {}, scorer, policy, prover_only=True, about={"calibrated_on": ["snli dev", "mnli dev"]})


def rebuild(jobs: int = 1, output: Path = BUNDLED_FOLDER, full: bool = False) -> None:
    """Rebuilds the bundled models. With --full, from the whole of SNLI and MultiNLI in place of the subsets."""
    analyser = Analyser()
    parts = read_parts(analyser.parser, full=full)
    print("Featurizing", ", ".join(f"{name}: {len(pairs):,}" for name, pairs in parts.items()), flush=True)
    table = vectorize(analyser, problems(parts), PRESETS["full"].families, n_jobs=jobs).recurring(2)
    models = {name: fit(recipe, parts, table, analyser) for name, recipe in RECIPES.items()}
    output.mkdir(parents=True, exist_ok=True)
    for name, model in {**models, "prover": prover_model(parts, table)}.items():
        model.save(output / f"{name}.natlog")
        print(f"Saved {output / name}.natlog")


if __name__ == "__main__":
    typer.run(rebuild)
