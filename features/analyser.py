"""From texts to parsed pairs with the prover's attempt: the step that judging and training share."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from natlog.corpora import as_pairs
from natlog.errors import InputError
from natlog.features.case import Case
from natlog.features.premises import join
from natlog.features.vocabulary import TABLE
from natlog.lexicons.tables import DATA
from natlog.pairs import Pair
from natlog.prover import Attempt, Prover, read_lexicon
from natlog.syntax import Parser, Sentence, Token, load_parser
from natlog.texts import check_pair, check_text

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

    from natlog.lexicons.user import LexiconSource

Text: TypeAlias = "str | Sentence | Doc | Span"
Premise: TypeAlias = "Text | Sequence[Text]"
ParserOption: TypeAlias = "str | Language | Parser | None"
LexiconOption: TypeAlias = "LexiconSource | None"


class Problem(NamedTuple):
    """A pair that has passed the checks. What spaCy has parsed already is a `Sentence`."""

    premises: tuple[str | Sentence, ...]
    hypothesis: str | Sentence
    fold: int | None = None  # of the prover's learned relations, to leave out for a pair that they were learned from


class Proved(NamedTuple):
    """What calibration needs to know of a proof."""

    relation: str
    kind: str
    assumes: bool


class Analysis:
    """A parsed pair, which is proved when that is first asked for.

    Only the parses are pickled: proving again gives the same result, and most callers never ask.
    """

    def __init__(
        self, premises: Sequence[Sentence], hypothesis: Sentence, prover: Prover | None, fold: int | None = None
    ) -> None:
        self.premise = join(premises)
        self.hypothesis = hypothesis
        self._premises, self._prover, self._fold = premises, prover, fold

    @cached_property
    def attempt(self) -> Attempt | None:
        if self._prover is None:
            return None
        return self._prover.attempt(self._premises, self.hypothesis, held_out_fold=self._fold)

    def case(self) -> Case:
        return Case(self.premise, self.hypothesis, self.attempt)

    def proved(self) -> Proved | None:
        proof = self.attempt.proof if self.attempt else None
        return Proved(proof.relation.name.lower(), proof.kind, bool(proof.assumptions)) if proof else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and (self.premise, self.hypothesis) == (other.premise, other.hypothesis)

    def __reduce__(self) -> tuple[Any, ...]:
        parses = [(each.text, list(map(tuple, each.tokens))) for each in (*self._premises, self.hypothesis)]
        return _restore_analysis, (
            parses,
            self._prover and (self._prover.strict, self._prover.lexicon.facts),
            self._fold,
        )


def _restore_analysis(
    parses: list[tuple[str, list[Any]]], options: tuple[bool, Any] | None, fold: int | None
) -> Analysis:
    *premises, hypothesis = (Sentence(text, tuple(map(Token._make, tokens))) for text, tokens in parses)
    return Analysis(premises, hypothesis, options and Prover(strict=options[0], lexicon=options[1]), fold)


class Analyser:
    """A parser and a prover. It may be shared between threads."""

    def __init__(self, *, parser: ParserOption = None, strict: bool = False, lexicon: LexiconOption = None) -> None:
        facts = () if lexicon is None else read_lexicon(lexicon)
        self.parser = load_parser(parser)
        self.prover = Prover(strict=strict, lexicon=facts)
        self._options = {"parser": parser, "strict": strict, "lexicon": facts}

    @cached_property
    def lexicon_version(self) -> str:
        """A digest of the bundled tables, and of the user's rows."""
        digest = hashlib.sha256(repr([fact[:3] for fact in self.prover.lexicon.facts]).encode())
        for path in (*sorted(DATA.iterdir()), *sorted(TABLE.parent.iterdir())):
            digest.update(path.read_bytes())
        return digest.hexdigest()[:8]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._options,)

    def plain(self) -> Analyser:
        """The same parser with the default prover."""
        return Analyser(parser=self.parser) if self.prover.strict or self.prover.lexicon.facts else self

    def sentence(self, text: Text) -> Sentence:
        """One checked text, parsed unless it is already."""
        check_text(_text(text), "sentence")
        plain = self._unwrap(text)
        return self.parser.parse(plain) if isinstance(plain, str) else plain

    def problem(self, premise: Premise, hypothesis: Text) -> Problem:
        """Raises an `InputError` if the pair cannot be judged."""
        parts = list(premise) if isinstance(premise, list | tuple) else [premise]
        check_pair([_text(part) for part in parts] if len(parts) != 1 else _text(parts[0]), _text(hypothesis))
        return Problem(tuple(map(self._unwrap, parts)), self._unwrap(hypothesis))

    def problems(self, rows: Iterable[object]) -> Iterator[Problem]:
        """Lazily, from anything that `natlog.corpora.as_pairs` takes. A bad row raises an `InputError` in its turn."""
        for number, pair in enumerate(as_pairs(rows, gold=False), start=1):
            if pair.error:
                raise InputError(f"Pair {pair.id or number}: {pair.error}")
            yield self.problem_of(pair)

    def problem_of(self, pair: Pair) -> Problem:
        """A checked pair. The row that it came from may hold its texts already parsed."""
        cells = (
            part for cell in pair.columns.values() for part in (cell if isinstance(cell, list | tuple) else [cell])
        )
        parsed = {cell.text: cell for cell in cells if type(cell) is not str and hasattr(cell, "text")}
        premises = (pair.premise,) if isinstance(pair.premise, str) else pair.premise
        *texts, hypothesis = (self._unwrap(parsed.get(text, text)) for text in (*premises, pair.hypothesis))
        return Problem(tuple(texts), hypothesis)

    def analyse(self, problems: Sequence[Problem], *, prove: bool = True) -> Iterator[Analysis]:
        """Parses all the problems as one batch."""
        texts = [text for each in problems for text in (*each.premises, each.hypothesis) if isinstance(text, str)]
        parses = iter(self.parser.parse_many(texts))
        for problem in problems:
            *premises, hypothesis = (
                next(parses) if isinstance(text, str) else text for text in (*problem.premises, problem.hypothesis)
            )
            yield Analysis(premises, hypothesis, self.prover if prove else None, problem.fold)

    def _unwrap(self, text: Any) -> str | Sentence:
        if isinstance(text, str):
            return text.strip()
        return text if isinstance(text, Sentence) else self.parser.convert(text)


def _text(text: Any) -> Any:
    """Anything that is not text is left for `check_pair` to name."""
    return text.text if isinstance(text, Sentence) or hasattr(text, "vocab") else text


def _restore(options: dict[str, Any]) -> Analyser:
    return Analyser(**options)
