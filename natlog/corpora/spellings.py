"""The ways in which corpora spell their labels, and the scheme that a set of spellings implies."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from natlog.corpora.columns import plain
from natlog.corpora.records import cell_text
from natlog.errors import InputError
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, NOT_PARAPHRASE, PARAPHRASE, Scheme
from natlog.texts import excerpt

_YES, _NO = "yes", "no"  # their meaning depends on the scheme
_SPELLINGS = {
    ENTAILMENT: "entailment entails entail entailed e supports supported support",
    NEUTRAL: "neutral unknown unk n notenoughinfo nei maybe dontknow",
    CONTRADICTION: "contradiction contradictory contradicts contradict contradicted c refutes refuted",
    NOT_ENTAILMENT: "notentailment nonentailment noentailment notentailed nonentailed notentails notentail",
    PARAPHRASE: "paraphrase duplicate equivalent",
    NOT_PARAPHRASE: "notparaphrase nonparaphrase noparaphrase notduplicate nonduplicate notequivalent",
    _YES: "yes y true",
    _NO: "no false",
}
_MEANING = {spelling: meaning for meaning, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_UNLABELLED = frozenset(["", "-1", "undef", "hidden", "na", "nan", "null", "none"])
_IN_SCHEME = {
    Scheme.THREE_WAY: {_YES: ENTAILMENT, _NO: CONTRADICTION},
    Scheme.TWO_WAY: {_YES: ENTAILMENT} | dict.fromkeys([_NO, NEUTRAL, CONTRADICTION], NOT_ENTAILMENT),
    Scheme.PARAPHRASE: {_YES: PARAPHRASE, _NO: NOT_PARAPHRASE},
}
# Label columns whose name settles the scheme; and those named as a question, to which 1 says yes.
_COLUMN_SCHEMES = {
    "isduplicate": Scheme.PARAPHRASE,
    "quality": Scheme.PARAPHRASE,
    "fracasanswer": Scheme.THREE_WAY,
    "entailmentjudgment": Scheme.THREE_WAY,
}
_QUESTIONS = ("isduplicate", "quality")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")

LabelOption = str | Scheme | Sequence[str] | Mapping[object, str]


def spelling(value: object) -> str:
    """A label without what does not matter: case, spaces, punctuation and a final ".0"."""
    return _spelling(cell_text(value))


@lru_cache(1024)
def _spelling(text: str) -> str:
    text = text.replace("−", "-")
    return re.sub(r"[.,]0+$", "", text) if _NUMBER.fullmatch(text) else plain(text)


def is_label(value: object) -> bool:
    return spelling(value) in _MEANING


@dataclass(frozen=True)
class Labelling:
    """Turns a file's labels into the names of one scheme."""

    scheme: Scheme
    aliases: Mapping[str, str] = field(default_factory=dict)

    def name(self, value: object) -> str | None:
        """The label's name, or None if it marks a pair as unlabelled."""
        key = spelling(value)
        if key in _UNLABELLED and key not in self.aliases:
            return None
        meaning = self.aliases.get(key) or _MEANING.get(key, "")
        name = _IN_SCHEME[self.scheme].get(meaning, meaning)
        if name not in self.scheme.labels:
            raise InputError(
                f"The label {excerpt(value)} is not one of {', '.join(self.scheme.labels)}; correct it, or say what it"
                " means with --labels."
            )
        return name


def parse_labels(option: LabelOption, flag: str = "--labels") -> tuple[Scheme | None, dict[str, str]]:
    """The scheme that the option names, or the aliases that it gives."""
    if isinstance(option, str):
        for scheme in Scheme:
            if plain(option) in (plain(scheme), plain(scheme).replace("three", "3").replace("two", "2")):
                return scheme, {}
        option = option.split(",")
    if not isinstance(option, Mapping):
        items = [item.rpartition("=") for item in option]
        option = {key if equals else at: name for at, (key, equals, name) in enumerate(items)}
    for name in option.values():
        if not is_label(name):
            raise InputError(
                f"{flag} has {excerpt(name)}, which is no label or scheme; give names such as"
                " entailment,neutral,contradiction."
            )
    return None, {spelling(key): _MEANING[spelling(name)] for key, name in option.items()}


def find_labelling(
    seen: Collection[str], *, option: LabelOption | None = None, column: str = "", hints: Collection[str] = ()
) -> Labelling | None:
    """The labelling for the spellings `seen`, or None if no pair has a label. `hints` are annotators' spellings."""
    scheme, aliases = parse_labels(option) if option is not None else (None, {})
    scheme = scheme or (None if aliases else _COLUMN_SCHEMES.get(plain(column)))
    used = {key for key in seen if key not in _UNLABELLED or key in aliases}
    if not used:
        return None
    if not aliases and used <= {"0", "1"} and (scheme is Scheme.PARAPHRASE or plain(column) in _QUESTIONS):
        aliases = {"0": _NO, "1": _YES}
    if not aliases and "y" in used:
        aliases = {"n": _NO}
    if not any(key in aliases or key in _MEANING for key in used):
        raise _unknown(sorted(used))
    meanings = {*aliases.values(), *(_MEANING[key] for key in used - aliases.keys() if key in _MEANING)}
    return Labelling(scheme or _scheme_of(meanings, {_MEANING.get(key) for key in hints}), aliases)


def _scheme_of(meanings: set[str], hints: set[str | None]) -> Scheme:
    if meanings & {PARAPHRASE, NOT_PARAPHRASE}:
        return Scheme.PARAPHRASE
    if NOT_ENTAILMENT in meanings:
        if CONTRADICTION in meanings:
            raise InputError(
                "The labels mix not_entailment with contradiction; give --labels two-way to merge them, or correct"
                " the file."
            )
        return Scheme.TWO_WAY
    if CONTRADICTION in meanings | hints or {_NO, NEUTRAL} <= meanings:
        return Scheme.THREE_WAY
    return Scheme.THREE_WAY if meanings in ({ENTAILMENT}, {NEUTRAL}) else Scheme.TWO_WAY


def _unknown(used: Sequence[str]) -> InputError:
    shown = ", ".join(excerpt(key, 20) for key in used[:6]) + (" and more" if len(used) > 6 else "")
    if all(key.isdecimal() for key in used):
        example = "entailment,not_entailment" if set(used) <= {"0", "1"} else "entailment,neutral,contradiction"
        return InputError(
            f"The labels are the integers {shown}, and corpora order them differently; say what 0, 1, ... stand for,"
            f" as in --labels {example}."
        )
    return InputError(
        f"Unknown labels {shown}; say what they mean, as in --labels good=entailment,bad=not_entailment, or choose"
        " another column with --label-column."
    )
