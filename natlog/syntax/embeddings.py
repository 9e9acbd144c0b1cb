"""Keeps each word's embedding, which spaCy would compute again wherever the word occurs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from spacy.language import Language

_MOST_WORDS = 30_000
_BLOCK = 16  # words embedded at once. With one shape of matrix, rounding does not depend on what came before.
_OF_THE_WORD = frozenset({"ORTH", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"})

_Key = tuple[int, int]  # a word's hash, and whether a space follows it


class _Cache:
    def __init__(self, embed: Model[Any, Any]) -> None:
        self._embed = embed
        self._rows: dict[_Key, NDArray[np.float32]] = {}

    def forward(self, _: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[list[NDArray[np.float32]], None]:
        columns = [doc.to_array(["ORTH", "SPACY"]) for doc in docs]
        keys: list[_Key] = list(map(tuple, np.concatenate(columns).tolist()))
        if len(self._rows) > _MOST_WORDS:
            self._rows.clear()
        new = list(set(keys).difference(self._rows))
        vocab = docs[0].vocab
        for start in range(0, len(new), _BLOCK):
            block = (new[start : start + _BLOCK] * _BLOCK)[:_BLOCK]
            doc = Doc(vocab, [vocab.strings[word] for word, _ in block], [bool(space) for _, space in block])
            self._rows.update(zip(block, self._embed.predict([doc])[0], strict=True))
        table = np.array([self._rows[key] for key in keys])
        return np.split(table, np.cumsum(list(map(len, docs)))[:-1]), None


def cache_embeddings(nlp: Language) -> None:
    """Changes a pipeline whose first layer sees one word at a time. It must then only get Docs made from words."""
    settings = nlp.config["components"].get("tok2vec", {}).get("model", {}).get("embed", {})
    if settings.get("@architectures") == "spacy.MultiHashEmbed.v2" and _OF_THE_WORD.issuperset(settings["attrs"]):
        model = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
        embed = model.get_ref("embed")
        model.replace_node(embed, Model("cached embeddings", _Cache(embed).forward))
