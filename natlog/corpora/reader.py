"""The one reader of pairs."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import TypedDict, Unpack

from natlog.corpora.catalogue import locate
from natlog.corpora.columns import Layout, annotator_labels, find_layout, unknown_columns
from natlog.corpora.records import HEAD, Record, cell_text
from natlog.corpora.sources import AlignedSource, FileSource, ObjectSource, Source
from natlog.corpora.spellings import Labelling, LabelOption, find_labelling, is_label, parse_labels, spelling
from natlog.corpora.tables import Shape
from natlog.errors import InputError
from natlog.files import StrPath
from natlog.labels import Scheme
from natlog.pairs import Pair
from natlog.texts import check_pair

_MAX_SPELLINGS = 1_000  # more than this is no column of labels


class Options(TypedDict, total=False):
    """How to read rows. A column is given by its name, or by its number from 1."""

    premise_column: str | int | None
    hypothesis_column: str | int | None
    label_column: str | int | None
    id_column: str | int | None
    labels: LabelOption | None  # a scheme, the names of 0, 1, 2, or a mapping from the data's own spellings
    gold: bool  # False leaves labels unread, so that one lazy pass is enough


class Pairs:
    """Pairs in the order of their source, read as they are needed. A bad row is a `Pair` with an `error`."""

    def __init__(self, source: Source, options: Options) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"Unexpected keyword argument {min(unknown)!r}")
        self.name = source.name
        self._source = source
        self._options = options
        self._chosen = _chosen(options)
        self._labels = options.get("labels")
        self._gold = options.get("gold", True)
        if self._labels is not None:
            parse_labels(self._labels)

    @property
    def scheme(self) -> Scheme | None:
        """The scheme of the gold labels, or None if there are none."""
        return self.labelling.scheme if self.labelling else None

    @cached_property
    def labelling(self) -> Labelling | None:
        """A label's meaning can depend on the others, so all are looked at first."""
        if not self._gold:
            return None
        seen: set[str] = set()
        hints: set[str] = set()
        column = ""
        with self._named_errors():
            self._source.keep()
            for row, layout in self._rows():
                if len(seen) > _MAX_SPELLINGS:
                    break
                if isinstance(row, Pair):
                    seen.add(spelling(row.label))
                elif layout.label and not row.error:
                    column = layout.label
                    seen.add(spelling(row.fields[column]))
                    if "contradiction" not in seen and len(hints) < _MAX_SPELLINGS:
                        hints.update(map(spelling, annotator_labels(row.fields)))
            stored = self._source.notes.label_names.get(column, ())
            option = self._labels or (stored if stored and all(map(is_label, stored)) else None)
            return find_labelling(seen, option=option, column=column, hints=hints)

    def describe(self) -> str:
        """One line on how the source was read, for after it has been."""
        parts = list(self._source.notes.remarks.values())
        if self._gold:
            parts.insert(0, f"{self.scheme} labels" if self.scheme else "no labels")
        return f"{self.name or 'pairs'}: {', '.join(parts)}" if parts else self.name

    def __iter__(self) -> Iterator[Pair]:
        labelling = self.labelling
        with self._named_errors():
            for row, layout in self._rows():
                yield _checked(row, labelling) if isinstance(row, Pair) else _pair(row, layout, labelling)

    def _rows(self) -> Iterator[tuple[Record | Pair, Layout]]:
        """Each row with its columns. If none of the first rows has those that are needed, the source is refused."""
        rows = ((row, self._layout(row)) for row in self._source.records())
        head: list[tuple[Record | Pair, Layout]] = []
        names: tuple[str, ...] = ()
        for row, layout in rows:
            head.append((row, layout))
            if isinstance(row, Pair) or self._is_complete(layout):
                break
            names = names or tuple(row.fields)
            if len(head) == HEAD:
                raise self._refusal(names, head[0][0])
        else:
            if names or (head and not self.name):
                raise self._refusal(names, head[0][0])
        return chain(head, rows)

    def _layout(self, row: Record | Pair) -> Layout:
        if isinstance(row, Pair):
            return self._chosen
        roles = self._source.notes.roles
        return find_layout(tuple(row.fields), self._chosen._replace(**roles) if roles else self._chosen)

    def _is_complete(self, layout: Layout) -> bool:
        if layout.premise is not None and layout.premise == layout.hypothesis:
            raise InputError(f"The premise and the hypothesis are both column {layout.premise!r}; choose two columns.")
        needed = (True, True, self._chosen.label, self._chosen.id)
        return all(found is not None for found, wanted in zip(layout, needed, strict=True) if wanted)

    def _refusal(self, names: tuple[str, ...], first: Record | Pair) -> InputError:
        return unknown_columns(names, self._chosen) if names else InputError(f"Row {first.line}: {first.error}")

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self.name:
                raise
            raise InputError(f"{self.name}: {error}") from error


def read_pairs(
    path: StrPath,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    **options: Unpack[Options],
) -> Pairs:
    """The pairs in a file, in standard input ("-") or in a downloaded corpus ("snli:test").

    JSON Lines, JSON, CSV, TSV, xlsx, Parquet and the XML of RTE and FraCaS are read, gzipped or not.
    """
    source = FileSource(locate(path), Shape(_chosen(options), header), encoding=encoding, sheet=sheet)
    source.name = source.name if source.path == os.fspath(path) else os.fspath(path)
    return Pairs(source, options)


def read_aligned(premises: StrPath, hypotheses: StrPath, *, encoding: str | None = None) -> Pairs:
    """The pairs in two text files of one text a line. The ids are the line numbers."""
    return Pairs(AlignedSource(premises, hypotheses, encoding=encoding), {"gold": False})


def as_pairs(rows: Iterable[object], **options: Unpack[Options]) -> Pairs:
    """The pairs in any iterable of tuples, dicts or `Pair`s, or in a pandas or Hugging Face table.

    >>> pairs = as_pairs([("A dog runs.", "An animal moves.", "YES"), ("A dog runs.", "A dog wins.", "NO")])
    >>> str(pairs.scheme), [pair.label for pair in pairs]
    ('two-way', ['entailment', 'not_entailment'])
    """
    if isinstance(rows, Pairs) and options.keys() <= {"gold"}:
        return rows if rows._gold == options.get("gold", True) else Pairs(rows._source, rows._options | options)
    return Pairs(ObjectSource(rows), options)


def _chosen(options: Options) -> Layout:
    names = options.get("premise_column"), options.get("hypothesis_column")
    others = options.get("label_column"), options.get("id_column")
    return Layout(*(None if name is None else str(name) for name in (*names, *others)))


def _pair(record: Record, layout: Layout, labelling: Labelling | None) -> Pair:
    fields = record.fields
    premise, hypothesis = (_text(fields[name]) if name is not None else None for name in layout[:2])
    label, error = None, record.error
    try:
        if not error:
            label = labelling.name(fields[layout.label]) if labelling and layout.label else None
            check_pair(premise, hypothesis)  # type: ignore[arg-type]
    except InputError as problem:
        error = str(problem)
    return Pair(
        premise if isinstance(premise, str) else tuple(map(str, premise)) if isinstance(premise, tuple) else "",
        hypothesis if isinstance(hypothesis, str) else "",
        label,
        (cell_text(fields[layout.id]) or None) if layout.id else None,
        record.line,
        fields,
        error,
    )


def _checked(pair: Pair, labelling: Labelling | None) -> Pair:
    try:
        if labelling and (label := labelling.name(pair.label)) != pair.label:
            pair = replace(pair, label=label)
        if not pair.error:
            check_pair(pair.premise, pair.hypothesis)
    except InputError as problem:
        return replace(pair, error=pair.error or str(problem))
    return pair


def _text(value: object) -> object:
    """Text, or a tuple for a list. Anything else is left for `check_pair` to name."""
    if isinstance(value, str):
        return value.strip()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        parts = tuple(part.strip() if isinstance(part, str) else getattr(part, "text", part) for part in value)
        return parts[0] if len(parts) == 1 else parts
    if hasattr(value, "text"):  # a spaCy Doc or Span
        return value.text
    return value if isinstance(value, dict | bytes) else cell_text(value)
