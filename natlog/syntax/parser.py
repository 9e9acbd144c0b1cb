"""The spaCy pipeline on its fast path."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from natlog.errors import InputError, ResourceError
from natlog.syntax.attachment import reattach
from natlog.syntax.multiwords import Draft, draft
from natlog.syntax.repair import repair
from natlog.syntax.sentence import Sentence
from natlog.syntax.words import Analysis, Word, build_sentence, normalize, split_words

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

# Lemmas and coarse tags come from `natlog.lexicons.morphology`, at a fraction of these components' cost.
_UNUSED = ("ner", "attribute_ruler", "lemmatizer", "senter")
_PIECE_TOKENS = 1_000
_KEPT_WORDS = 30_000
_BATCH_TOKENS = 2_000  # bounds memory, and keeps the activations in the processor's cache


class Parser:
    """Turns texts into `Sentence`s. One parser may be shared between threads."""

    def __init__(self, nlp: Language, *, owned: bool = False) -> None:
        """Memory zones are only opened on a pipeline that is `owned`, and so used by nobody else."""
        if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise ResourceError(
                f"The spaCy pipeline {nlp.meta['name']!r} has no parser; use one such as en_core_web_md."
            )
        self._nlp = nlp
        self._owned = owned
        self._skipped = [name for name in _UNUSED if name in nlp.pipe_names]
        self._lock = threading.Lock()
        self.name = f"{nlp.meta['lang']}_{nlp.meta['name']}-{nlp.meta['version']}"

    def parse(self, text: str) -> Sentence:
        return self.parse_many([text])[0]

    def parse_many(self, texts: Iterable[str]) -> list[Sentence]:
        """The parses in order. A repeated text is parsed once."""
        texts = list(texts)
        distinct = list(dict.fromkeys(texts))
        with self._lock, self._zone():
            words = [split_words(self._nlp, text) for text in distinct]
            cut = [list(_pieces(each)) for each in words]
            pieces = list(chain.from_iterable(cut))
            drafts = list(map(draft, pieces))
            found = [_analyses(doc) for doc in self._run(drafts)]
        mended = map(_mended, pieces, drafts, found)
        by_text = {
            text: build_sentence(text, each, _joined(islice(mended, len(parts))))
            for text, each, parts in zip(distinct, words, cut, strict=True)
        }
        return [by_text[text] for text in texts]

    def convert(self, doc: Doc | Span) -> Sentence:
        """A parse that spaCy has already made, as it stands."""
        tokens = [token for token in doc if not token.is_space]
        if not all(token.dep_ and token.tag_ for token in tokens):
            raise InputError(
                "The Doc has no tags or no parse; run a pipeline with a tagger and a parser, or pass text."
            )
        return sentence_of(doc)

    def _zone(self) -> AbstractContextManager[object]:
        """spaCy may keep the first words that it meets, which are mostly the common ones, and forgets the rest."""
        return self._nlp.memory_zone() if self._owned and len(self._nlp.vocab) > _KEPT_WORDS else nullcontext()

    def _run(self, plans: Sequence[Draft]) -> Iterator[Doc]:
        from spacy.tokens import Doc

        batch: list[Doc] = []
        size = 0
        for at, plan in enumerate(plans, start=1):
            batch.append(Doc(self._nlp.vocab, words=plan.words, spaces=plan.spaces))
            size += len(plan.words)
            if size >= _BATCH_TOKENS or at == len(plans):
                yield from self._nlp.pipe(batch, batch_size=4 * len(batch), disable=self._skipped)
                batch, size = [], 0


def _pieces(words: list[Word]) -> Iterator[list[Word]]:
    """A long text in parts, cut after a full stop where there is one, which bounds the parser's memory."""
    start = 0
    while len(words) - start > _PIECE_TOKENS:
        ends = range(start + _PIECE_TOKENS, start, -1)
        end = next((at for at in ends if words[at - 1].text in ".!?" and words[at].text[0].isupper()), ends[0])
        yield words[start:end]
        start = end
    yield words[start:]


def _joined(parts: Iterator[list[Analysis]]) -> list[Analysis]:
    whole = next(parts)
    for part in parts:
        offset = len(whole)
        whole += [(tag, dep, head + offset) for tag, dep, head in part]
    return whole


def _mended(words: Sequence[Word], plan: Draft, found: list[Analysis]) -> list[Analysis]:
    return plan.spread(reattach(plan.words, repair(plan.words, found)), words)


def repaired(span: Span, parse: Callable[[Doc], Doc]) -> Sentence:
    """A parsed Span with the repairs that a text gets. `parse` runs only if some words need a stand-in."""
    from spacy.tokens import Doc

    given = sentence_of(span)
    words = [Word(token.text, normalize(token.text), token.start) for token in given.tokens]
    plan = draft(words)
    if plan.words == [word.text for word in words]:
        found = [(token.tag, token.dep, token.head) for token in given.tokens]
    else:
        found = _analyses(parse(Doc(span.vocab, words=plan.words, spaces=plan.spaces)))
    return build_sentence(given.text, words, _mended(words, plan, found))


def _analyses(doc: Doc) -> list[Analysis]:
    table: Any = doc.to_array(["TAG", "DEP", "HEAD"]).reshape(-1, 3)
    table[:, 2] += np.arange(len(doc), dtype=np.uint64)  # heads are offsets, which wrap around
    strings = doc.vocab.strings
    return [(strings[tag], strings[dep], head) for tag, dep, head in table.tolist()]


def sentence_of(doc: Doc | Span) -> Sentence:
    """A parsed Doc or Span as a Sentence. Tokens of white space are left out."""
    tokens = [token for token in doc if not token.is_space]
    place = {token.i: at for at, token in enumerate(tokens)}
    offset = doc[0].idx if tokens else 0
    words = [Word(token.text, normalize(token.text), token.idx - offset) for token in tokens]
    found = []
    for at, token in enumerate(tokens):
        head = next((place[above.i] for above in token.ancestors if above.i in place), at)
        found.append((token.tag_, token.dep_ if head != at else "ROOT", head))
    return build_sentence(doc.text, words, found)


_loading = threading.Lock()


def load_parser(pipeline: str | Language | Parser | None = None) -> Parser:
    """The default parser, or one on the spaCy pipeline with this name or path, or on the caller's own."""
    if isinstance(pipeline, Parser):
        return pipeline
    if callable(pipeline):
        return Parser(pipeline)
    with _loading:
        return _load(pipeline and str(pipeline))


@lru_cache(4)
def _load(name: str | None) -> Parser:
    import spacy
    from thinc.api import use_ops

    from natlog.syntax.embeddings import cache_embeddings
    from natlog.syntax.resources import find_parser

    source = name or find_parser()
    try:
        with use_ops("numpy", use_blis=False):  # the models keep these ops; the caller's own pipelines do not get them
            nlp = spacy.load(source, exclude=_UNUSED if name else (*_UNUSED, "strings"))
    except OSError as error:
        raise ResourceError(
            f"Cannot load the spaCy pipeline {str(source)!r}; give an installed pipeline's name or its folder."
        ) from error
    for label in chain.from_iterable(nlp.pipe_labels.values()):  # of the default's 780,000 strings, only these are read
        nlp.vocab.strings.add(label)
    cache_embeddings(nlp)
    return Parser(nlp, owned=True)
