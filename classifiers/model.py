"""A trained model: a scorer, a policy for proofs, and a manifest that says how they were made."""

from __future__ import annotations

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from natlog.classifiers.proof_policy import ProofPolicy, Record
from natlog.classifiers.scorers import FeatureIndex, Kernel, Linear
from natlog.errors import InputError, ModelError
from natlog.features.families import FAMILIES, family
from natlog.files import StrPath, atomic_path
from natlog.labels import Scheme
from natlog.texts import excerpt

FORMAT = 1
BUNDLED = ("general", "captions", "prover")
BUNDLED_FOLDER = Path(__file__).parent / "bundled"

_MANIFEST = "manifest.json"
_SCORERS: dict[str, type[Linear | Kernel]] = {"linear": Linear, "kernel": Kernel}
_MAX_BYTES = 2**31  # unpacked


class Probe(NamedTuple):
    """A pair with the scores that it had when the model was trained."""

    premise: str
    hypothesis: str
    scores: list[float]


class Weight(NamedTuple):
    """How far a feature raises one label's score above the mean of the others'."""

    feature: str
    weight: float


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """What `natlog.train` returns and `natlog.load` takes."""

    scheme: Scheme
    families: Mapping[str, int]  # with their versions
    scorer: Linear | Kernel
    policy: ProofPolicy
    prover_only: bool = False  # the scorer is a constant that stands for "no proof"
    probes: tuple[Probe, ...] = ()
    about: Mapping[str, Any] = field(default_factory=dict)  # training data, settings and versions
    name: str = "unsaved"

    def __repr__(self) -> str:
        return f"<natlog model {self.name}: {self.scheme}, {len(self.scorer.index.keys):,} features>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self.name in BUNDLED and self is _bundled(self.name):
            return _bundled, (self.name,)
        return from_bytes, (self.to_bytes(), self.name)

    @property
    def manifest(self) -> dict[str, Any]:
        records = self.policy.records
        return {
            "format": FORMAT,
            "scheme": str(self.scheme),
            "scorer": next(name for name, kind in _SCORERS.items() if isinstance(self.scorer, kind)),
            "families": dict(self.families),
            "prover_only": self.prover_only,
            "proofs": {
                "decide": bool(self.policy.relations),
                "relations": dict(self.policy.relations),
                "kinds": {label: {k: r._asdict() for k, r in kinds.items()} for label, kinds in records.items()},
            },
            "probes": [probe._asdict() for probe in self.probes],
            "about": dict(self.about),
        }

    @cached_property
    def digest(self) -> str:
        """Equal for equal models."""
        return hashlib.sha256(self.to_bytes()).hexdigest()[:8]

    def top_features(self, label: str, n: int = 20) -> list[Weight]:
        """The features that speak most for a label. A kernel SVM lists its weightiest support pairs."""
        if label not in self.scheme.labels:
            raise InputError(f"The model has no label {label!r}; choose from {', '.join(self.scheme.labels)}.")
        weights = self.scorer.weights.astype(np.float64)
        own = weights[:, self.scheme.labels.index(label)]
        margins = own - (weights.sum(axis=1) - own) / (weights.shape[1] - 1)
        names = self.scorer.texts if isinstance(self.scorer, Kernel) else self.scorer.index.names
        best = np.argsort(-margins, kind="stable")[: max(n, 0)].tolist()
        return [Weight(names[row], float(margins[row])) for row in best]

    def to_bytes(self) -> bytes:
        """A zip archive of a JSON manifest and NumPy arrays. Equal models give equal bytes."""
        index = self.scorer.index
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(self.manifest, indent=1))
            for name, array in {"keys": index.keys, "names": index.packed_names, **self.scorer.arrays()}.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                    np.save(member, np.ascontiguousarray(array), allow_pickle=False)
        return buffer.getvalue()

    def save(self, path: StrPath) -> None:
        with atomic_path(path) as scratch:
            scratch.write_bytes(self.to_bytes())


def load_model(model: Model | StrPath) -> Model:
    """A bundled model by name, or the model in a file."""
    if isinstance(model, Model):
        return model
    if isinstance(model, str) and model in BUNDLED:
        return _bundled(model)
    path = Path(model).expanduser()
    if not path.is_file():
        found = "is a folder, not a model" if path.is_dir() else "does not exist"
        raise ModelError(
            f"The model {excerpt(model, 200)} {found}; give {', '.join(BUNDLED)} or a trained model's file."
        )
    return _read(path, str(model), path.name)


@cache
def _bundled(name: str) -> Model:
    return _read(BUNDLED_FOLDER / f"{name}.natlog", name, name)


def from_bytes(data: bytes, name: str) -> Model:
    return _read(io.BytesIO(data), name, name)


def _read(source: Path | io.BytesIO, shown: str, name: str) -> Model:
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
                raise ValueError("it unpacks to more than 2 GB")
            manifest = json.loads(archive.read(_MANIFEST))
            _check_versions(manifest, shown)
            members = [member for member in archive.namelist() if member.endswith(".npy")]
            arrays = {m[:-4]: np.load(io.BytesIO(archive.read(m)), allow_pickle=False) for m in members}
        return _assemble(manifest, arrays, name)
    except ModelError:
        raise
    except OSError as error:
        raise ModelError(f"Cannot read the model {shown}: {error.strerror or error}.") from error
    except Exception as error:  # the bytes may be anything, and each layer has its own errors
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise ModelError(
            f"{shown} is damaged or is no natlog model ({cause}); copy it again, or make one with `natlog train`."
        ) from error


def _check_versions(manifest: dict[str, Any], shown: str) -> None:
    if manifest["format"] > FORMAT:
        cause = f"has format {manifest['format']}, and this natlog reads format {FORMAT}"
        raise ModelError(f"The model {shown} {cause}; it is from a newer version, so upgrade natlog.")
    for name, version in manifest["families"].items():
        if name not in FAMILIES or version > family(name).version:
            raise ModelError(f"The model {shown} needs a newer feature family {name!r}; upgrade natlog.")
        if version < family(name).version:
            raise ModelError(f"The model {shown} uses an older feature family {name!r}; train it again.")


def _assemble(manifest: dict[str, Any], arrays: dict[str, Any], name: str) -> Model:
    scheme, proofs = Scheme(manifest["scheme"]), manifest["proofs"]
    size = len(scheme.labels)
    keys = arrays["keys"]
    if keys.dtype != np.uint64 or keys.ndim != 1 or (keys[1:] <= keys[:-1]).any():
        raise ValueError("its feature index is out of order")
    scorer = _SCORERS[manifest["scorer"]].read(FeatureIndex(keys, arrays["names"]), arrays, size)
    if not all(np.isfinite(array).all() for array in scorer.arrays().values()):
        raise ValueError("it has weights that are not numbers")
    records = {label: {k: Record(**r) for k, r in kinds.items()} for label, kinds in proofs["kinds"].items()}
    policy = ProofPolicy(dict(proofs["relations"]) if proofs["decide"] else {}, records)
    probes = tuple(Probe(**probe) for probe in manifest["probes"])
    if not policy.fits(scheme) or any(len(probe.scores) != size for probe in probes):
        raise ValueError("its manifest does not fit its labels")
    return Model(scheme, manifest["families"], scorer, policy, manifest["prover_only"], probes, manifest["about"], name)
