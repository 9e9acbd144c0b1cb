"""A list's lead-in and an item as one statement: "You may not:" and "keep pets;" say that you may not keep pets."""

import re

from natlog.applications.words import FUNCTION_WORDS, base_form, members, words_of
from natlog.lexicons.wordnet import load_wordnet

_AUXILIARIES = members("auxiliary")
_OPEN_ENDS = (FUNCTION_WORDS - members("pronoun")) | members("governing")
_FOLLOWING = re.compile(
    r"(?:\bdo )?(?:\b(?:any|all|each|one|either|both|none) of )?\b(?:the following|these)(?: (?!is\b|are\b)\w+)?"
    r"|\bas follows",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|when|where|provided|unless)\b(?![^,]*,)", re.IGNORECASE)
_FREE_CHOICE = re.compile(
    r"\b(?:not|never|no|cannot|may|can|any|prohibited|forbidden|excludes?)\b|n['’]t\b", re.IGNORECASE
)
_ONE_OF = re.compile(r"\b(?:either|one of)\b", re.IGNORECASE)
_ALL_OF = re.compile(r"\b(?:all|both|each)\b", re.IGNORECASE)
_NEGATIVE = re.compile(r"\b(?:not|never|no|none|cannot)\b|n['’]t\b", re.IGNORECASE)
_FRAME = re.compile(r"(?:to|if|when|before|after|while|during|in case|unless|for)\b", re.IGNORECASE)
_TAIL = re.compile(r"(?:[,;]\s*(and|or|nor|and/or)| (and|or)|[,;.:])$")
_LONG = 7  # words, which an item seldom has unless it is a sentence


def leads_in(text: str, *, nested: bool = False) -> bool:
    """Whether the text before a list introduces it."""
    words = words_of(text)
    unfinished = bool(words) and text[-1] not in ".!?;" and (nested or words[-1] in _OPEN_ENDS)
    return text.endswith(":") or unfinished or bool(re.search(r"\b(?:the following|as follows)\b", text))


def heading_lead_in(heading: str) -> str:
    """A heading straight above a list, if it changes what the items say, as "Not covered" and "Do not" do."""
    return f"{heading.rstrip(':')}:" if _NEGATIVE.search(heading) or _FREE_CHOICE.search(heading) else ""


def is_clause(text: str) -> bool:
    """Whether a text without a full stop seems to be a sentence all the same."""
    words = text.split()
    described = len(words) > 3 and words[0] == "The" and words[2].islower() and words[2] not in FUNCTION_WORDS
    return described or (len(words) > 2 and not _AUXILIARIES.isdisjoint(words[1:]))


def distributes(lead_in: str, items: list[str]) -> bool:
    """Whether the lead-in holds with each item alone. "Pay or leave" does not, nor "if A and B"."""
    tails = {tail[1] or tail[2] for item in items[:-1] if (tail := _TAIL.search(item))}
    if _CONDITION.search(lead_in) and not _FRAME.match(lead_in):
        return "and" not in tails and not _ALL_OF.search(lead_in)
    return bool(_FREE_CHOICE.search(lead_in)) or ("or" not in tails and not _ONE_OF.search(lead_in))


def joined(lead_in: str, items: list[str]) -> str:
    """The whole list as one statement."""
    connective = "and" if _CONDITION.search(lead_in) else "or"
    parts = [_uncapitalised(_TAIL.sub("", item)) for item in items]
    return f"{_FOLLOWING.split(lead_in)[0].rstrip(': ')} {f' {connective} '.join(parts)}."


def completed(lead_in: str, item: str) -> str:
    """What one item says, given its lead-in."""
    stem, words = lead_in.rstrip(":. "), words_of(lead_in)
    body = _uncapitalised(_TAIL.sub("", item))
    if not words or not body:
        return item
    if words[-1] in _OPEN_ENDS and not _FOLLOWING.search(stem):
        return f"{stem} {body}."
    binding = _NEGATIVE.search(stem) or _CONDITION.search(stem)
    sentence = item[0].isupper() and (is_clause(item) or item.endswith(".") or len(item.split()) >= _LONG)
    if (following := _FOLLOWING.search(stem)) and (binding or not sentence):
        before, after = stem[: following.start()], stem[following.end() :]
        if "none of" in following[0].lower():
            body = f"no {body}"
        elif before.rstrip().lower().endswith(("if", "when", "unless")):
            after = ""  # "if any of the following is true"
        return f"{before}{body if before else body[0].upper() + body[1:]}{after}."
    if _FRAME.match(stem) and sentence:
        return f"{stem}, {body}."
    if sentence and not binding:
        return item
    if stem.lower().startswith("not ") and len(words) == 2:  # "Not covered"
        return f"{body[0].upper()}{body[1:]} is {stem.lower()}."
    return f"{stem}{' ' if item[0].islower() or len(words) > 3 else ': '}{body}."


def _uncapitalised(item: str) -> str:
    """A capital that only starts the item goes, unless the word may be a name or an acronym."""
    first, _, rest = item.partition(" ")
    word = first.lower().rstrip(",")
    common = word in FUNCTION_WORDS or any(load_wordnet().senses(base_form(word), pos) for pos in "nvar")
    named = rest[:1].isupper() and word not in FUNCTION_WORDS and not load_wordnet().senses(word, "v")
    return f"{first.lower()} {rest}".rstrip() if common and not named and first.istitle() and first != "I" else item
