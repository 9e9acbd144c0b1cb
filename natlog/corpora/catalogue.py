"""The public corpora that `natlog data` can download, and where they are kept."""

import gzip
import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from natlog.downloads import download
from natlog.errors import InputError, ResourceError
from natlog.files import StrPath, atomic_path


class Split(NamedTuple):
    """One file of a corpus."""

    file: str  # its name here; with ".gz" it is compressed on arrival
    url: str  # the file itself, or a zip archive that holds it
    other_file: str | None = None  # a name under which people also keep it


@dataclass(frozen=True)
class Corpus:
    name: str
    makers: str
    licence: str
    splits: dict[str, Split]


_SNLI = "https://nlp.stanford.edu/projects/snli/snli_1.0.zip"
_MNLI = "https://cims.nyu.edu/~sbowman/multinli/multinli_1.0.zip"
_SICK = "https://alt.qcri.org/semeval2014/task1/data/uploads"
_RTE = "https://dl.fbaipublicfiles.com/glue/data/RTE.zip"
_SCITAIL = "https://ai2-public-datasets.s3.amazonaws.com/scitail/SciTailV1.1.zip"
_GITHUB = "https://raw.githubusercontent.com"

CORPORA = {
    corpus.name: corpus
    for corpus in [
        Corpus(
            "snli",
            "Bowman, Angeli, Potts and Manning 2015",
            "CC BY-SA 4.0",
            {split: Split(f"snli_1.0_{split}.jsonl.gz", _SNLI) for split in ("train", "dev", "test")},
        ),
        Corpus(
            "mnli",
            "Williams, Nangia and Bowman 2018",
            "mostly OANC; fiction CC BY(-SA) 3.0",
            {"train": Split("multinli_1.0_train.jsonl.gz", _MNLI)}
            | {
                split: Split(f"multinli_1.0_dev_{split}.jsonl.gz", _MNLI, f"multinli_1.0_dev_{split}.csv")
                for split in ("matched", "mismatched")
            },
        ),
        Corpus(
            "counterfactual_snli",
            "Kaushik, Hovy and Lipton 2020",
            "Apache-2.0; text CC BY-SA 4.0",
            {
                side: Split(
                    f"revised_{side}_train.tsv",
                    f"{_GITHUB}/acmi-lab/counterfactually-augmented-data/master/NLI/revised_{side}/train.tsv",
                )
                for side in ("premise", "hypothesis")
            },
        ),
        Corpus(
            "sick",
            "Marelli et al. 2014",
            "CC BY-NC-SA 3.0",
            {
                "train": Split("SICK_train.txt", f"{_SICK}/sick_train.zip"),
                "trial": Split("SICK_trial.txt", f"{_SICK}/sick_trial.zip"),
                "test": Split("SICK_test_annotated.txt", f"{_SICK}/sick_test_annotated.zip"),
            },
        ),
        Corpus(
            "glue_rte",
            "Wang et al. 2018, from the RTE challenges",
            "not stated",
            {split: Split(f"{split}.tsv", _RTE) for split in ("train", "dev")},
        ),
        Corpus(
            "scitail",
            "Khot, Sabharwal and Clark 2018",
            "listed as Apache-2.0",
            {
                "train": Split("scitail_1.0_train.tsv", _SCITAIL),
                "dev": Split("scitail_1.0_dev.tsv", _SCITAIL, "dev.tsv"),
                "test": Split("scitail_1.0_test.tsv", _SCITAIL, "test.csv"),
            },
        ),
        Corpus(
            "fracas",
            "FraCaS Consortium 1996; XML by Bill MacCartney",
            "not stated; credit is asked for",
            {"all": Split("fracas.xml", "https://nlp.stanford.edu/~wcmac/downloads/fracas.xml")},
        ),
        Corpus(
            "med",
            "Yanaka et al. 2019",
            "CC BY-SA 4.0",
            {"all": Split("MED.tsv", f"{_GITHUB}/verypluming/MED/master/MED.tsv")},
        ),
        Corpus(
            "hans",
            "McCoy, Pavlick and Linzen 2019",
            "MIT",
            {
                "all": Split(
                    "heuristics_evaluation_set.txt", f"{_GITHUB}/tommccoy1/hans/master/heuristics_evaluation_set.txt"
                )
            },
        ),
        Corpus(
            "breaking_nli",
            "Glockner, Shwartz and Goldberg 2018",
            "CC BY-SA 4.0",
            {"all": Split("dataset.jsonl", f"{_GITHUB}/BIU-NLP/Breaking_NLI/master/breaking_nli_dataset.zip")},
        ),
    ]
}


def data_folder() -> Path:
    """NATLOG_DATA, or else the user's data folder."""
    from platformdirs import user_data_path

    return Path(os.environ.get("NATLOG_DATA") or user_data_path("natlog", appauthor=False)).expanduser()


def find_corpus(name: str) -> Corpus:
    corpus = CORPORA.get({"multinli": "mnli"}.get(name.lower(), name.lower()))
    if corpus is None:
        raise InputError(f"Unknown corpus {name!r}; choose one of {', '.join(CORPORA)}.")
    return corpus


def find_file(corpus: Corpus, split: str) -> Path | None:
    """The split's file, if it has been downloaded."""
    if split not in corpus.splits:
        names = ", ".join(f"{corpus.name}:{name}" for name in corpus.splits)
        raise InputError(f"Unknown split {split!r} of {corpus.name}; choose one of {names}.")
    file, _, other = corpus.splits[split]
    paths = (data_folder() / corpus.name / name for name in (file, file.removesuffix(".gz"), other) if name)
    return next(filter(Path.is_file, paths), None)


def locate(path: StrPath) -> StrPath:
    """The file that a name such as "snli:test" stands for. Any other path stands for itself."""
    name, _, split = os.fspath(path).partition(":")
    if name.lower() not in (*CORPORA, "multinli") or Path(path).is_file():
        return path
    corpus = find_corpus(name)
    found = find_file(corpus, split or "all")
    if found is None:
        raise InputError(f"{path} is not in {data_folder()}; download it with `natlog data {corpus.name}`.")
    return found


def fetch(name: str) -> list[Path]:
    """Downloads what is missing of a corpus ("snli") or of one split ("snli:test"), and gives its files."""
    name, _, only = name.partition(":")
    corpus = find_corpus(name)
    wanted = [only] if only else list(corpus.splits)
    missing = [corpus.splits[split] for split in wanted if find_file(corpus, split) is None]
    folder = data_folder() / corpus.name
    for url in dict.fromkeys(split.url for split in missing):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
            arrived = Path(scratch, "download")
            try:
                download(url, arrived)
                for split in missing:
                    if split.url == url:
                        _unpack(arrived, split, folder)
            except ResourceError as error:
                raise ResourceError(
                    f"Cannot get {corpus.name}: {error}. You can put its files into {folder} yourself."
                ) from error
    return [path for split in wanted if (path := find_file(corpus, split))]


def _unpack(arrived: Path, split: Split, folder: Path) -> None:
    if not split.url.endswith(".zip"):
        with arrived.open("rb") as source:
            return _store(source, folder / split.file)
    name = split.file.removesuffix(".gz")
    try:
        with zipfile.ZipFile(arrived) as archive:
            member = next((each for each in archive.namelist() if PurePosixPath(each).name == name), None)
            if member is None:
                raise ResourceError(f"{split.url} does not hold {name}")
            with archive.open(member) as packed:
                _store(packed, folder / split.file)
    except zipfile.BadZipFile as error:
        raise ResourceError(f"{split.url} is no zip archive, or a damaged one") from error


def _store(source: IO[bytes], path: Path) -> None:
    if source.read(100).lstrip().lower().startswith((b"<!doctype html", b"<html")):
        raise ResourceError(f"the server sent a web page in place of {path.name}")
    source.seek(0)
    with atomic_path(path) as scratch, scratch.open("wb") as file:
        if path.suffix != ".gz":
            shutil.copyfileobj(source, file)
        else:
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                shutil.copyfileobj(source, packed)
