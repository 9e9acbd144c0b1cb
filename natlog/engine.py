"""The parser, the prover and a model, put together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from natlog.classifiers.model import BUNDLED, Model, load_model
from natlog.classifiers.probes import check_probes
from natlog.classifiers.scorers import softmax
from natlog.features.analyser import Analyser, Analysis, LexiconOption, ParserOption, Premise, Problem, Text
from natlog.features.batches import map_batches
from natlog.features.families import NATURAL_LOGIC, extract
from natlog.files import StrPath
from natlog.labels import Scheme
from natlog.prover import Polarity, Relation
from natlog.prover import polarity as mark_polarity
from natlog.verdict import DecidedBy, Verdict
from natlog.version import VERSION


class _Ruling(NamedTuple):
    """A verdict without its model, which is all that a worker needs to send back."""

    label: str
    decided_by: DecidedBy
    probabilities: dict[str, float]
    relation: Relation | None  # of a proof that agrees with the label
    analysis: Analysis


class Engine:
    """Judges pairs. A result never depends on what was judged before, and threads may share one engine."""

    def __init__(self, model: Model, analyser: Analyser) -> None:
        self.model = model
        self.analyser = analyser
        self._proves = bool(model.policy.relations) or NATURAL_LOGIC in model.families

    def __repr__(self) -> str:
        return f"<natlog engine: {self.model.name}, {self.scheme}>"

    @property
    def scheme(self) -> Scheme:
        return self.model.scheme

    @cached_property
    def versions(self) -> dict[str, str]:
        """All that a result depends on."""
        return {
            "natlog": VERSION,
            "model": f"{self.model.name}-{self.model.digest}",
            "parser": self.analyser.parser.name,
            "lexicon": self.analyser.lexicon_version,
        }

    def infer(self, premise: Premise, hypothesis: Text) -> Verdict:
        """Judges one pair. A text may be a string or a parsed spaCy Doc or Span, and the premise a list of them."""
        return Verdict(*self._judge([self.analyser.problem(premise, hypothesis)])[0], self.model)

    def infer_many(self, pairs: Iterable[Any], n_jobs: int = 1) -> Iterator[Verdict]:
        """Judges tuples, dicts, `Pair`s or a table's rows, lazily and in order. `n_jobs` is as in joblib.

        A row that cannot be judged raises an `InputError` when its turn comes.
        """
        batches = map_batches(self._judge, self.analyser.problems(pairs), n_jobs)
        return (Verdict(*ruling, self.model) for batch in batches for ruling in batch)

    def report_many(self, pairs: Iterable[Any], n_jobs: int = 1, *, explain: bool = False) -> Iterator[dict[str, Any]]:
        """Each verdict's `to_dict`. With several jobs the explanations, too, are made by the workers."""
        return chain.from_iterable(map_batches(partial(self._report, explain), self.analyser.problems(pairs), n_jobs))

    def _report(self, explain: bool, problems: list[Problem]) -> list[dict[str, Any]]:
        return [Verdict(*ruling, self.model).to_dict(explain) for ruling in self._judge(problems)]

    def _judge(self, problems: list[Problem]) -> list[_Ruling]:
        return [self._rule(analysis) for analysis in self.analyser.analyse(problems, prove=self._proves)]

    def _rule(self, analysis: Analysis) -> _Ruling:
        model, labels = self.model, self.scheme.labels
        proved = analysis.proved()
        rule = model.policy.rule(proved) if proved else None
        relation = Relation[proved.relation.upper()] if proved else None
        if rule and rule[1].decides:
            return _Ruling(rule[0], "proof", dict(zip(labels, rule[1].probabilities, strict=True)), relation, analysis)
        features = extract(analysis.case(), model.families) if model.families else {}
        probabilities = dict(zip(labels, softmax(model.scorer.scores(features)).tolist(), strict=True))
        label = max(labels, key=probabilities.__getitem__)
        decided_by: DecidedBy = "none" if model.prover_only else "classifier"
        return _Ruling(label, decided_by, probabilities, relation if rule and rule[0] == label else None, analysis)


def load(
    model: Model | StrPath = "general",
    *,
    strict: bool = False,
    lexicon: LexiconOption = None,
    parser: ParserOption = None,
) -> Engine:
    """An engine with a bundled model ("general", "captions" or "prover"), a model's file, or `natlog.train`'s result.

    `strict` stops the prover from taking matching phrases to name the same thing. `lexicon` is a file or a list of
    your own word relations. `parser` is a spaCy pipeline, or its name or folder.

    >>> load("general").infer("A poodle barked.", "A dog barked.").label
    'entailment'
    """
    loaded = load_model(model)
    analyser = Analyser(parser=parser, strict=strict, lexicon=lexicon)
    check_probes(loaded, analyser)
    return Engine(loaded, analyser)


@lru_cache(8)
def bundled(model: str, strict: bool) -> Engine:
    return load(model, strict=strict)


def _engine(model: Model | StrPath, strict: bool, lexicon: LexiconOption, parser: ParserOption) -> Engine:
    """Only engines that rest on no file of the user's are kept, since a file may change."""
    if isinstance(model, str) and model in BUNDLED and lexicon is None and parser is None:
        return bundled(model, strict)
    return load(model, strict=strict, lexicon=lexicon, parser=parser)


def infer(
    premise: Premise,
    hypothesis: Text,
    *,
    model: Model | StrPath = "general",
    strict: bool = False,
    lexicon: LexiconOption = None,
    parser: ParserOption = None,
) -> Verdict:
    """Judges one pair. The keywords are those of `load`.

    >>> infer("Every reptile danced.", "Every turtle moved.").label
    'entailment'
    """
    return _engine(model, strict, lexicon, parser).infer(premise, hypothesis)


def infer_many(pairs: Iterable[Any], *, model: Model | StrPath = "general", n_jobs: int = 1) -> Iterator[Verdict]:
    """Judges many pairs, lazily and in order. For other options, use `load(...).infer_many`."""
    return _engine(model, False, None, None).infer_many(pairs, n_jobs)


def prove(
    premise: Premise,
    hypothesis: Text,
    *,
    strict: bool = False,
    lexicon: LexiconOption = None,
    parser: ParserOption = None,
) -> Verdict:
    """The prover's verdict alone: neutral, with `proof` None and a `blocker`, unless it finds a proof."""
    return _engine("prover", strict, lexicon, parser).infer(premise, hypothesis)


def polarity(sentence: Text, *, parser: ParserOption = None) -> Polarity:
    """The sentence's tokens with their polarity marks and projectivity signatures. It prints with arrows."""
    return mark_polarity(Analyser(parser=parser).sentence(sentence))
