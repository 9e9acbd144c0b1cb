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
from natlog.syntax import Parser, Sentence, load_parser
from natlog.texts import check_pair, check_text

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

    from natlog.prover import Attempt, Prover

Text: TypeAlias = "str | Sentence | Doc | Span"
Premise: TypeAlias = "Text | Sequence[Text]"
ParserOption: TypeAlias = "str | Language | Parser | None"
LexiconOption: TypeAlias = Any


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


class Analysis(NamedTuple):
    """A parsed pair. The premises are joined into one text."""

    premise: Sentence
    hypothesis: Sentence
    attempt: Attempt | None

    def case(self) -> Case:
        return Case(*self)

    def proved(self) -> Proved | None:
        proof = self.attempt and self.attempt.proof
        return Proved(proof.relation.name.lower(), proof.kind, bool(proof.assumptions)) if proof else None


class Analyser:
    """A parser and a prover. It may be shared between threads."""

    def __init__(self, *, parser: ParserOption = None, strict: bool = False, lexicon: LexiconOption = None) -> None:
        self.parser = load_parser(parser)
        self.options = {"parser": parser, "strict": strict, "lexicon": lexicon}

    @cached_property
    def prover(self) -> Prover:
        import natlog.prover

        if not hasattr(natlog.prover, "Prover"):
            return None
        return natlog.prover.Prover(self.parser, strict=self.options["strict"], lexicon=self.options["lexicon"])

    @cached_property
    def lexicon_version(self) -> str:
        """A digest of the bundled tables, and of the user's rows."""
        digest = hashlib.sha256(repr(self.options["lexicon"]).encode())
        for path in (*sorted(DATA.iterdir()), *sorted(TABLE.parent.iterdir())):
            digest.update(path.read_bytes())
        return digest.hexdigest()[:8]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.options,)

    def plain(self) -> Analyser:
        """The same parser with the default prover."""
        return Analyser(parser=self.parser) if self.options["strict"] or self.options["lexicon"] else self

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
        """Parses all the problems as one batch, and proves each as it is asked for."""
        texts = [text for each in problems for text in (*each.premises, each.hypothesis) if isinstance(text, str)]
        parses = iter(self.parser.parse_many(texts))
        for problem in problems:
            *premises, hypothesis = (
                next(parses) if isinstance(text, str) else text for text in (*problem.premises, problem.hypothesis)
            )
            attempt = (
                self.prover.attempt(premises, hypothesis, held_out_fold=problem.fold) if prove and self.prover else None
            )
            yield Analysis(join(premises), hypothesis, attempt)

    def _unwrap(self, text: Any) -> str | Sentence:
        if isinstance(text, str):
            return text.strip()
        return text if isinstance(text, Sentence) else self.parser.convert(text)


def _text(text: Any) -> Any:
    """Anything that is not text is left for `check_pair` to name."""
    return text.text if isinstance(text, Sentence) or hasattr(text, "vocab") else text


def _restore(options: dict[str, Any]) -> Analyser:
    return Analyser(**options)
