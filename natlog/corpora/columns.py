"""Which column holds what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from natlog.errors import InputError
from natlog.texts import excerpt

# Names are compared in lower case, without spaces or punctuation. Earlier rows win.
_TEXTS = [
    ("premise", "hypothesis"),
    ("premises", "hypothesis"),
    ("premises", "hypotheses"),
    ("sentence1", "sentence2"),
    ("sentencea", "sentenceb"),
    ("question1", "question2"),
    ("1string", "2string"),
    ("orisentence", "newsentence"),
    ("text", "hypothesis"),
    ("context", "hypothesis"),
    ("text1", "text2"),
    ("texta", "textb"),
    ("text", "textpair"),
    ("sent1", "sent2"),
    ("s1", "s2"),
    ("evidence", "claim"),
    ("reference", "translation"),
    ("reference", "candidate"),
    ("reference", "hypothesis"),
    ("t", "h"),
    ("p", "h"),
]
_LABELS = """goldlabel gold label entailmentjudgment entailmentlabel entailment fracasanswer isduplicate quality
    labels expected class target answer judgment"""
_IDS = "id pairid uid idx index guid exampleid sampleindex"
_ANNOTATOR = re.compile(r"(label|annotator|rater|annotation)\d+|annotatorlabels")


class Layout(NamedTuple):
    """The columns of a file, or a user's choice of them."""

    premise: str | None = None
    hypothesis: str | None = None
    label: str | None = None
    id: str | None = None


@lru_cache(1024)
def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def find_column(wanted: str, names: Sequence[str], *, exact: bool = True) -> str | None:
    """The column with this name, in any case and spacing, or with this number, counted from 1.

    With `exact`, a name that is spelled just so wins over others like it.
    """
    if exact and wanted in names:
        return wanted
    found = [name for name in names if plain(name) == plain(wanted)]
    if len(found) > 1:
        raise InputError(f"The columns {_listed(found)} all match {wanted!r}; rename one, or give its exact name.")
    if not found and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    return found[0] if found else None


@lru_cache(256)
def find_layout(names: tuple[str, ...], chosen: Layout) -> Layout:
    """The chosen columns, and the usual ones for the rest. What is not there is None."""
    known = {plain(name) for name in names}
    usual = max(_TEXTS, key=lambda texts: (texts[0] in known) + (texts[1] in known))
    premise = find_column(chosen.premise or usual[0], names, exact=bool(chosen.premise))
    hypothesis = find_column(chosen.hypothesis or usual[1], names, exact=bool(chosen.hypothesis))
    others = [name for name in names if name not in (premise, hypothesis)]

    def pick(choice: str | None, candidates: str) -> str | None:
        if choice:
            return find_column(choice, names)
        found = (find_column(name, others, exact=False) for name in candidates.split() if name in known)
        return next(filter(None, found), None)

    layout = Layout(premise, hypothesis, pick(chosen.label, _LABELS), pick(chosen.id, _IDS))
    if layout.id is None and not chosen.id and names[:1] == (unnamed(0),) and names[0] not in layout and premise:
        return layout._replace(id=names[0])  # the index of a pandas table
    return layout


def unnamed(at: int) -> str:
    """What a column without a name is called."""
    return f"column{at + 1}"


def unknown_columns(names: Sequence[str], chosen: Layout) -> InputError:
    """The error for a file in which the chosen columns, or the two texts, cannot be found."""
    for role, wanted in chosen._asdict().items():
        if wanted and find_column(wanted, names) is None:
            return InputError(f"There is no column {wanted!r}; give --{role}-column one of {_listed(names)}.")
    return InputError(
        f"Cannot tell the premise and the hypothesis among the columns {_listed(names)}; name or number them with"
        " --premise-column and --hypothesis-column, and give --no-header if the first row is a pair."
    )


def annotator_labels(columns: Mapping[str, object]) -> list[object]:
    """Each annotator's label, from a list such as SNLI's or from columns such as label1 to label5."""
    found: list[object] = []
    for name, value in columns.items():
        if _ANNOTATOR.fullmatch(plain(name)):
            found += value if isinstance(value, list | tuple) else [value]
    return found


def _listed(names: Sequence[str]) -> str:
    return ", ".join(excerpt(name, 30) for name in names[:20]) + (" and more" if len(names) > 20 else "")
