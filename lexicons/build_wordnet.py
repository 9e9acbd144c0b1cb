"""Compiles WordNet 3.0 into the index that ships with natlog.

    python -m natlog.lexicons.build_wordnet FOLDER

FOLDER holds Princeton's database files, such as those of Debian's wordnet-base and wordnet-sense-index.
"""

import argparse
import shutil
import tempfile
import warnings
from collections.abc import Iterable
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np

from natlog.lexicons.wordnet import INDEX, LEXNAMES, SENSE_LINKS, SYNSET_LINKS


def _read(folder: Path, scratch: Path) -> Any:
    """NLTK's reader on a copy of `folder`, with the lexnames file that Debian leaves out."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """No mapping to other versions, for which NLTK would want its own download."""

    shutil.copytree(folder, scratch, dirs_exist_ok=True)
    (scratch / "lexnames").write_text("".join(f"{i:02}\t{name}\t0\n" for i, name in enumerate(LEXNAMES)))
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(scratch), None)


def _text(lines: Iterable[str]) -> Any:
    return np.frombuffer("\n".join(lines).encode(), dtype=np.uint8)


def _ragged(name: str, lists: list[list[int]]) -> dict[str, Any]:
    return {
        f"{name}_ends": np.array([0, *accumulate(map(len, lists))], dtype=np.int32),
        name: np.array(list(chain.from_iterable(lists)), dtype=np.int32),
    }


def _entry(lemma: Any) -> str:
    return f"{lemma.name().lower().replace('_', ' ')}|{lemma.synset().pos().replace('s', 'a')}"


def compile_index(reader: Any) -> dict[str, Any]:
    """The arrays that `WordNet` reads."""
    synsets = sorted(reader.all_synsets(), key=lambda synset: (synset.pos(), synset.offset()))
    synset_id = {synset.name(): i for i, synset in enumerate(synsets)}

    def rank(lemma: Any) -> tuple[str, int]:
        word, pos = _entry(lemma).split("|")
        offsets = reader._lemma_pos_offset_map[word.replace(" ", "_")][pos]
        return _entry(lemma), offsets.index(lemma.synset().offset())

    senses = sorted((lemma for synset in synsets for lemma in synset.lemmas()), key=rank)
    sense_id = {(lemma.synset().name(), lemma.name()): i for i, lemma in enumerate(senses)}
    entries, first = np.unique([_entry(lemma) for lemma in senses], return_index=True)
    with reader.open("index.sense") as lines:
        counts = {line.split()[0]: int(line.split()[3]) for line in lines}

    def sense_ids(lemmas: Iterable[Any]) -> list[int]:
        return [sense_id[lemma.synset().name(), lemma.name()] for lemma in lemmas]

    arrays = {
        "entries": _text(entries),
        "entry_ends": np.array([*first, len(senses)], dtype=np.int32),
        "synset": np.array([synset_id[lemma.synset().name()] for lemma in senses], dtype=np.int32),
        "count": np.array([counts.get(lemma.key(), 0) for lemma in senses], dtype=np.int32),
        "proper": np.array([lemma.name()[0].isupper() for lemma in senses], dtype=np.uint8),
        "lexname": np.array([LEXNAMES.index(synset.lexname()) for synset in synsets], dtype=np.uint8),
        "exceptions": _text(
            f"{form}|{pos}\t{bases[0]}" for pos in "nvar" for form, bases in sorted(reader._exception_map[pos].items())
        ),
        **_ragged("members", [sense_ids(synset.lemmas()) for synset in synsets]),
    }
    for link in SYNSET_LINKS:
        arrays |= _ragged(link, [sorted(synset_id[to.name()] for to in getattr(of, link)()) for of in synsets])
    for link in SENSE_LINKS:
        arrays |= _ragged(link, [sorted(sense_ids(getattr(lemma, link)())) for lemma in senses])
    return arrays


def main() -> None:
    arguments = argparse.ArgumentParser(description="Compile WordNet 3.0 into natlog's index.")
    arguments.add_argument("folder", type=Path, help="the folder with data.noun, index.sense and the rest")
    folder = arguments.parse_args().folder
    with tempfile.TemporaryDirectory() as scratch:
        np.savez_compressed(INDEX, **compile_index(_read(folder, Path(scratch))))


if __name__ == "__main__":
    main()
