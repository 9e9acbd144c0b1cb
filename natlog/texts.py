"""What a text must be like to be judged, and how to show one safely."""

import re
from collections.abc import Sequence

from natlog.errors import InputError
from natlog.language import is_foreign

MAX_PREMISE = 100_000  # characters: about 35 pages
MAX_HYPOTHESIS = 10_000
MAX_WORD = 2_000  # spaCy's tokenizer takes quadratic time on a run without white space

# C0 and C1 controls, line separators, the controls that reorder text, and halves of surrogate pairs.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_VISIBLE = re.compile("[^\\s\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def printable(text: str, *, keep: str = "") -> str:
    """The text with its control characters, other than those in `keep`, spelled out so that no terminal obeys them."""
    return CONTROLS.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def excerpt(value: object, length: int = 40) -> str:
    """A value in quotes, short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= length else text[: length - 1] + "…")


def check_text(text: object, role: str = "text", *, limit: int = MAX_PREMISE) -> str:
    """The text, or an `InputError` if it is no string, empty, too long or clearly not English."""
    checked = _check_form(text, role, limit)
    if is_foreign(checked):
        raise InputError(f"The {role} is not English; natlog judges English only, so translate it first.")
    return checked


def check_pair(premise: str | Sequence[str], hypothesis: str) -> None:
    """Raises an `InputError` unless the pair can be judged. A premise may be a list of sentences."""
    if isinstance(premise, list | tuple):
        premise = " ".join(_check_form(part, "premise", MAX_PREMISE) for part in premise)
    first = check_text(premise, "premise")
    second = check_text(hypothesis, "hypothesis", limit=MAX_HYPOTHESIS)
    if is_foreign(f"{first}\n{second}", whole=True):  # two short texts can show together what neither shows alone
        raise InputError("The pair is not English; natlog judges English only, so translate it first.")


def _check_form(text: object, role: str, limit: int) -> str:
    if not isinstance(text, str):
        found = "missing" if text is None else f"of type {type(text).__name__}, not text"
        raise InputError(f"The {role} is {found}; give a sentence.")
    if len(text) > limit:
        raise InputError(f"The {role} has {len(text):,} characters and the limit is {limit:,}; split it.")
    if not _VISIBLE.search(text):
        raise InputError(f"The {role} is empty; give a sentence.")
    if len(text) > MAX_WORD and max(map(len, text.split())) > MAX_WORD and not is_foreign(text):
        raise InputError(f"The {role} has a word of more than {MAX_WORD:,} characters; remove it.")
    if not text.isascii() and _SURROGATE.search(text):
        raise InputError(f"The {role} has bytes that are not valid in its encoding; for a file, give --encoding.")
    return text
