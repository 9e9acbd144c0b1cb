"""Compiles `data/words.npz` from a spaCy pipeline with full word vectors and from the training text.

    python -m natlog.features.build_vocabulary en_core_web_lg SNLI_TRAIN MNLI_TRAIN

The default parser's own vectors will not do: they are pruned until "dog" and "cat" are one row.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable

import numpy as np
import spacy
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from natlog.features.vocabulary import RARITY_SCALE, TABLE, VECTOR_SCALE
from natlog.lexicons.morphology import lemmatize
from natlog.lexicons.wordnet import load_wordnet

_DIMENSIONS = 100
_CLASSES = (64, 256, 1024)
_CLUSTERED = 12_000  # the commonest words place the clusters
_WORD = re.compile(r"[^\W\d_]+")


def document_frequencies(texts: Iterable[str]) -> Counter[str]:
    """In how many texts each word occurs. An inflected form counts for its lemma too."""
    forms = Counter(word for text in texts for word in set(_WORD.findall(text.lower())))
    counts: Counter[str] = Counter()
    for form, count in sorted(forms.items()):
        lemmas = {lemmatize(form, tag) for tag in ("NNS", "VBZ", "VBD", "VBG")} - {form}
        for word in sorted(lemmas | {form} if not lemmas or _in_wordnet(form) or count > 20 else lemmas):
            counts[word] += count
    return counts


def _in_wordnet(word: str) -> bool:
    return any(load_wordnet().senses(word, pos) for pos in "nvar")


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    unit: NDArray[np.float32] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit


def _exemplars(vectors: NDArray[np.float32], weights: NDArray[np.float64], size: int) -> NDArray[np.intp]:
    """For each word, the first word of its cluster."""
    means = KMeans(size, n_init=1, random_state=0).fit(vectors[:_CLUSTERED], sample_weight=weights[:_CLUSTERED])
    _, firsts, cluster = np.unique(means.predict(vectors), return_index=True, return_inverse=True)
    return firsts[cluster]


def build(pipeline: str, texts: set[str]) -> None:
    """Keeps the words that recur in the texts, and WordNet's, commonest first."""
    vocab = spacy.load(pipeline).vocab
    counts = document_frequencies(texts)
    known = {word for word in vocab.strings if word.islower() and word.isalpha() and vocab.has_vector(word)}
    words = sorted((word for word in known if counts[word] > 1 or _in_wordnet(word)), key=lambda w: (-counts[w], w))
    frequency = np.array([counts[word] for word in words])
    full = _unit(np.array([vocab.get_vector(word) for word in words]))
    vectors = _unit(PCA(_DIMENSIONS, random_state=0).fit(full[:_CLUSTERED]).transform(full))
    classes = np.stack([_exemplars(vectors, np.sqrt(frequency), size) + 1 for size in _CLASSES], axis=1)
    rarity = np.log(len(texts) / (np.append(0, frequency) + 2))
    np.savez(
        TABLE,
        words=np.frombuffer("\n".join(["?", *words]).encode(), dtype=np.uint8),
        vectors=np.pad((vectors * VECTOR_SCALE).round().clip(-127, 127).astype(np.int8), ((1, 0), (0, 0))),
        rarity=(rarity * RARITY_SCALE).round().clip(0, 255).astype(np.uint8),
        classes=np.pad(classes.astype(np.uint16), ((1, 0), (0, 0))),
    )


if __name__ == "__main__":
    from natlog.corpora import read_pairs

    pairs = [pair for path in sys.argv[2:] for pair in read_pairs(path)]
    build(sys.argv[1], {str(text) for pair in pairs for text in (pair.premise, pair.hypothesis)})
