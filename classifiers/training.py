"""Trains a model on labelled pairs."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from natlog.classifiers.fitting import LARGE, Examples, Fitter, Result, Settings
from natlog.classifiers.labelled import Labelled, gather, groups_of
from natlog.classifiers.model import Model, load_model
from natlog.classifiers.presets import CLASSIFIERS, find_preset
from natlog.classifiers.probes import take_probes
from natlog.classifiers.proof_policy import Outcome, ProofPolicy, fit_policy
from natlog.classifiers.scorers import Linear
from natlog.corpora import as_pairs
from natlog.errors import InputError
from natlog.features.analyser import Analyser, LexiconOption, ParserOption
from natlog.features.families import NATURAL_LOGIC, family
from natlog.features.vectorizer import Table, vectorize
from natlog.files import StrPath
from natlog.labels import Scheme
from natlog.pairs import Pair
from natlog.texts import excerpt
from natlog.version import VERSION

Track = Callable[[Iterable[Any], str, int], Iterable[Any]]


def train(
    pairs: Iterable[Any],
    *,
    preset: str = "full",
    classifier: str = "svm",
    families: Sequence[str] | None = None,
    base: Model | StrPath | None = None,
    dev: Iterable[Any] | None = None,
    c: float | None = None,
    seed: int = 0,
    n_jobs: int = 1,
    strict: bool = False,
    lexicon: LexiconOption = None,
    parser: ParserOption = None,
    report: Callable[[str], None] = lambda _: None,
    track: Track = lambda items, *_: items,
) -> Model:
    """A calibrated model for `natlog.load`, from labelled tuples, dicts, `Pair`s or a table.

    `families` replaces the preset's. `base` is a model to adapt, such as "general". Regularisation is tuned, unless `c`
    is given, and probabilities are calibrated on `dev` or else on pairs held out by premise.
    `report` is told of each step, and `track` may wrap the pairs in a progress bar.

    >>> rows = [("A dog runs.", "A dog moves.", "entailment"), ("A dog runs.", "A dog wins.", "not_entailment")]
    >>> str(train(rows, preset="overlap").scheme)
    'two-way'
    """
    chosen = find_preset(preset)
    names = tuple(dict.fromkeys(family(name).name for name in (chosen.families if families is None else families)))
    _check_options(classifier, c, seed)
    start = None if base is None else load_model(base)
    names = tuple(dict.fromkeys((*names, *(_adaptable(start, classifier).families if start else ()))))
    training, scheme, sources, _ = _gather(pairs)
    if scheme is not Scheme.THREE_WAY and families is None:
        names = tuple(dict.fromkeys((*names, *chosen.for_two_labels)))
    held_out = [] if dev is None else _gather(dev, scheme).pairs
    counts = Counter(str(pair.label) for pair in training)
    _check_labels(counts, scheme, start)
    report(f"{len(training):,} {scheme} pairs: {', '.join(f'{counts[name]:,} {name}' for name in scheme.labels)}")

    analyser = Analyser(parser=parser, strict=strict, lexicon=lexicon)
    rows = training + held_out
    problems = track(map(analyser.problem_of, rows), "Parsing and featurizing", len(rows))
    table = vectorize(analyser, problems, names, n_jobs=n_jobs)
    if not start and len(training) > LARGE:  # most names occur once, and only a base model could use them
        table = table.recurring(2)
    examples = examples_of(table, rows, scheme, len(training))
    scorer = start.scorer if start and isinstance(start.scorer, Linear) else None
    result = Fitter(examples, classifier, base=scorer, seed=seed).fit(None if c is None else Settings(c), report)

    policy = ProofPolicy()
    if chosen.proofs_decide and NATURAL_LOGIC in names:
        prior = start.policy if start and start.scheme == scheme else None
        policy = fit_policy(scheme, outcomes(examples, result), prior=prior)
    about = {
        "preset": preset if families is None else None,
        "classifier": classifier,
        "base": f"{start.name}-{start.digest}" if start else None,
        "seed": seed,
        "training": {"sources": sources, "pairs": len(training), "labels": dict(sorted(counts.items()))},
    }
    model = finish(examples, result, scheme, policy, analyser, about)
    if (accuracy := model.about["held_out"]["classifier_accuracy"]) is None:
        report("There are too few pairs to hold any out, so the model is neither tuned nor calibrated.")
    else:
        report(
            f"Chose {result.settings}{f', on top of {start.name}' if start else ''}: held-out accuracy {accuracy:.1%}."
        )
    return model


def examples_of(table: Table, rows: Sequence[Pair], scheme: Scheme, training: int) -> Examples:
    """The table with its rows' labels. All rows after the first `training` are held out."""

    def describe(row: int) -> str:
        pair = rows[row]
        return f"{excerpt(pair.premise_text, 200)} / {excerpt(pair.hypothesis, 200)} ({pair.label})"

    gold = np.array([scheme.labels.index(str(pair.label)) for pair in rows])
    held_out = np.arange(len(rows)) >= training
    return Examples(table, gold, len(scheme.labels), groups_of(rows), describe, np.ones(len(rows)), held_out)


def outcomes(examples: Examples, result: Result) -> list[Outcome]:
    """How proofs and the classifier fared on the held-out pairs."""
    rows = zip(result.rows.tolist(), result.scores.argmax(axis=1).tolist(), strict=True)
    proofs = examples.table.proofs
    return [Outcome(proved, int(examples.gold[row]), label) for row, label in rows if (proved := proofs[row])]


def finish(
    examples: Examples,
    result: Result,
    scheme: Scheme,
    policy: ProofPolicy,
    analyser: Analyser,
    about: Mapping[str, Any],
) -> Model:
    """The model, with its manifest and probes."""
    right = result.scores.argmax(axis=1) == examples.gold[result.rows]
    about = {
        **about,
        "settings": result.settings._asdict(),
        "held_out": {"pairs": len(right), "classifier_accuracy": round(float(right.mean()), 4) if len(right) else None},
        "natlog": VERSION,
        "parser": analyser.parser.name,
        "lexicon": analyser.lexicon_version,
        "strict": analyser.prover.strict,
    }
    versions = {name: family(name).version for name in examples.table.families}
    model = Model(scheme, versions, result.scorer, policy, about=about)
    return replace(model, probes=take_probes(model, analyser))


def _gather(rows: Iterable[Any], scheme: Scheme | None = None) -> Labelled:
    if isinstance(rows, Labelled):
        return rows
    gathered = gather([as_pairs(rows)], scheme)
    if problems := gathered.problems:
        warnings.warn(f"Pairs that cannot be used, and are left out: {len(problems):,}. {problems[0]}", stacklevel=3)
    return gathered


def _check_options(classifier: str, c: float | None, seed: int) -> None:
    if classifier not in CLASSIFIERS:
        raise InputError(f"There is no classifier {classifier!r}; choose from {', '.join(CLASSIFIERS)}.")
    if c is not None and not 0 < c < np.inf:
        raise InputError(f"C is {c}; give a positive number, or none to have it tuned.")
    if not 0 <= seed < 2**32:
        raise InputError(f"The seed is {seed}; give a whole number from 0 to {2**32 - 1}.")


def _adaptable(base: Model, classifier: str) -> Model:
    if base.prover_only:
        raise InputError("The prover has no weights to adapt; start from general or captions, or give it a lexicon.")
    if classifier == "kernel-svm" or not isinstance(base.scorer, Linear):
        raise InputError("Only linear models can be adapted; use the svm or logistic classifier for both models.")
    return base


def _check_labels(counts: Mapping[str, int], scheme: Scheme, base: Model | None) -> None:
    if len(counts) < 2:
        raise InputError(f"Every training pair is labelled {next(iter(counts))}; add pairs with another label.")
    missing = [label for label in scheme.labels if label not in counts]
    if missing and base:
        raise InputError(
            f"No training pair is labelled {missing[0]}, so the adapted model would forget that label;"
            " add some, or train a two-way model."
        )
