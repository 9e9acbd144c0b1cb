"""The systems that `--against` can name."""

import glob
import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from natlog.classifiers.model import BUNDLED, Model
from natlog.classifiers.presets import PRESETS
from natlog.errors import InputError
from natlog.evaluation.predictions import Predictions

Kind = Literal["neural", "predictions", "natlog", "preset", "callable", "answers"]

_SEED = re.compile(r"(?<=seed)[-_= ]?\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Opponent:
    """A system with one source for each run."""

    title: str
    kind: Kind
    sources: tuple[Any, ...]

    @property
    def files(self) -> list[str]:
        return [source for source in self.sources if isinstance(source, str)]


def find_opponents(against: Any) -> list[Opponent]:
    """From one system, a list of them, or a dict of them by title. Files that differ only in a seed are one system."""
    if isinstance(against, Mapping):
        found = [_opponent(system, str(title)) for title, system in against.items()]
    else:
        found = [_opponent(system) for system in (against if isinstance(against, list | tuple) else [against])]
    merged: dict[str, Opponent] = {}
    for opponent in found:
        untitled = opponent.kind == "predictions" and opponent.sources == (opponent.title,)
        key = _SEED.sub("*", opponent.title) if untitled else opponent.title
        if (known := merged.get(key)) and untitled and opponent.title not in known.sources:
            merged[key] = Opponent(key, "predictions", known.sources + opponent.sources)
        elif known:
            title = f"{opponent.title} ({len(merged) + 1})"
            merged[title] = Opponent(title, opponent.kind, opponent.sources)
        else:
            merged[key] = opponent
    return list(merged.values())


def _opponent(system: Any, title: str | None = None) -> Opponent:
    if isinstance(system, Opponent):
        return system
    if isinstance(system, str | os.PathLike):
        return _named(os.fspath(system), title)
    if isinstance(system, Model) or hasattr(system, "infer_many"):
        return Opponent(title or getattr(system, "model", system).name, "natlog", (system,))
    if callable(system):
        return Opponent(title or getattr(system, "__name__", None) or type(system).__name__, "callable", (system,))
    if isinstance(system, Predictions | Iterable):
        return Opponent(title or "answers", "answers", (system,))
    raise InputError(f"Cannot compare with a {type(system).__name__}; give a name, a path, a function or answers.")


def _named(name: str, title: str | None) -> Opponent:
    if name.startswith("hf:"):
        return Opponent(title or name, "neural", (name.removeprefix("hf:"),))
    if name in BUNDLED or _is_model(Path(name)):
        return Opponent(title or name, "natlog", (name,))
    if name.removeprefix("preset:") in PRESETS:
        return Opponent(title or name, "preset", (name.removeprefix("preset:"),))
    if files := _files(name):
        return Opponent(title or name, "predictions", tuple(files))
    head, equals, rest = name.partition("=")
    if equals and title is None:
        return _named(rest, head)
    raise InputError(
        f"Cannot find {name!r}; give --against hf:NAME, a file of predictions, a natlog model or one of the presets"
        f" {', '.join(PRESETS)}."
    )


def _is_model(path: Path) -> bool:
    if path.suffix == ".natlog":
        return path.is_file()
    return path.is_file() and zipfile.is_zipfile(path) and zipfile.Path(path, "manifest.json").exists()


def _files(name: str) -> list[str]:
    if Path(name).exists() and not Path(name).is_dir():
        return [name]
    found = [sorted(glob.glob(part)) for part in name.split(",")]  # noqa: PTH207 (Path.glob takes no absolute pattern)
    paths = [path for part in found for path in part if Path(path).is_file()]
    return list(dict.fromkeys(paths)) if all(found) else []
