"""Spots parses that spaCy is likely to have got wrong, and replaces them where the fallback grammar can."""

from collections.abc import Sequence

from natlog.lexicons.morphology import lemmatize
from natlog.lexicons.operators import FRAMES, PERSONAL_PRONOUNS
from natlog.lexicons.senses import is_animate
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.syntax import grammar
from natlog.syntax.categories import categories
from natlog.syntax.words import Analysis

_QUANTIFYING = frozenset(
    {"every", "each", "all", "no", "few", "most", "many", "some", "several", "neither", "both", "any", "if", "unless"}
    | {"nobody", "everyone", "everybody", "or", "nor"}
)
_SINGULAR = frozenset({"a", "an", "every", "each", "one"})
_SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
_CLOSED = frozenset({"PRP", "FW", "XX", "LS", "ADD", ".", ",", ":", "NFP"})
_PRONOUNS = frozenset({*PERSONAL_PRONOUNS, "one", "mine", "self"})
_MOST_COST = 2.6  # of a replacement, beside a little for each word
_COST_PER_WORD = 0.06
_SHORT = 5


def repair(words: Sequence[str], found: list[Analysis]) -> list[Analysis]:
    """The analysis of a text, with each suspect sentence parsed again."""
    found = [_open_class(word, each) if each[0] in _CLOSED else each for word, each in zip(words, found, strict=True)]
    stops = [at + 1 for at, word in enumerate(words[:-1]) if word in ".!?"]
    repaired = found
    for start, end in zip([0, *stops], [*stops, len(words)], strict=True):
        own = found[start:end]
        if stops:
            if not all(start <= head < end for _, _, head in own) or any(
                start <= h < end for _, _, h in found[end : end + 9]
            ):
                continue
            own = [(tag, dep, head - start) for tag, dep, head in own]
        if better := _reparse(words[start:end], own):
            repaired = list(found) if repaired is found else repaired
            repaired[start:end] = [(tag, dep, head + start) for tag, dep, head in better]
    return repaired


def _open_class(word: str, analysis: Analysis) -> Analysis:
    """A rare noun is now and then tagged as a pronoun or as punctuation, which would hide it."""
    _, dep, head = analysis
    word = word.lower()
    noun = len(word) > 2 and word not in _PRONOUNS and dep != "punct" and load_wordnet().senses(word, "n")
    return ("NN", dep, head) if noun else analysis


def _reparse(words: Sequence[str], found: list[Analysis]) -> list[Analysis] | None:
    if len(words) < 2 or not _suspect([word.lower() for word in words], found):
        return None
    tags = [tag for tag, _, _ in found]
    for at in range(1, len(words)):
        if words[at].endswith("ing") and _is_participle(words[at], words[at - 1].lower(), tags[at - 1]):
            tags[at] = "VBG"
    result = grammar.parse([categories(word, tags[at], at == 0) for at, word in enumerate(words)])
    return result[1] if result and result[0] <= _MOST_COST + _COST_PER_WORD * len(words) else None


def _suspect(words: Sequence[str], found: Sequence[Analysis]) -> bool:
    """Whether the parse is ill-formed, or the sentence of a kind that spaCy often misreads."""
    roots = [at for at, (_, dep, _) in enumerate(found) if dep == "ROOT"]
    if len(roots) != 1:
        return True
    quantified = not _QUANTIFYING.isdisjoint(words)
    relative = not word_class("relative").isdisjoint(words[1:])
    if words[:1] == ["it"] and "that" in words:  # the grammar has no extraposition
        return False
    if words[0] in ("no", "every") and (found[0][1] != "det" or found[found[0][2]][0][0] != "N") and words[1].isalpha():
        return True
    if words[0] in word_class("sub") and (
        "," not in words or found[0][2] == roots[0] or "and" in words or "or" in words
    ):
        return True
    subjects = [head for _, dep, head in found if dep in _SUBJECTS]
    if found[roots[0]][0][0] not in "VM" or roots[0] not in subjects:
        caption = any(tag == "VBG" and dep == "acl" for tag, dep, _ in found)
        if (
            (quantified and not caption)
            or relative
            or (words[-1] == "." and (len(words) <= _SHORT or words[0] == "the" or found[0][0] == "NNP"))
        ):
            return True
    elif len(subjects) != len(set(subjects)) or (
        quantified and relative and "mark" not in (dep for _, dep, _ in found)
    ):
        return True
    for at, (tag, dep, head) in enumerate(found):
        if (
            tag[0] in "NJ"
            and words[at].endswith("ing")
            and at
            and _is_participle(words[at], words[at - 1], found[at - 1][0])
        ):
            return True
        if dep in ("det", "compound") and found[head][0] == "VBG":  # "no dog racing" with "racing" as the noun
            return True
        if dep == "det":
            if words[at] in _SINGULAR and found[head][0] == "NNS":  # "a dog barks" as one noun phrase
                return True
        elif dep in ("compound", "nmod"):
            if tag == "NNS":  # "cats bark" as a compound
                return True
        elif dep in ("aux", "auxpass"):
            if tag == "VBD" and lemmatize(words[at], tag) not in ("be", "have", "do", "get"):  # "who sang danced"
                return True
        elif dep == "ccomp":
            verb = lemmatize(words[head], found[head][0])
            if all((verb, frame) not in FRAMES for frame in ("that", "np bare", "np to", "np ing")):
                return True
            if relative and verb not in word_class("dative") and any(other[1:] == ("dobj", head) for other in found):
                return True
        elif dep in ("appos", "npadvmod"):
            if (
                tag == "NNP"
                and (found[head][0] == "NNP" or dep == "npadvmod")
                and (words.count(",") > 1 or "and" in words)
            ):  # a list
                return True
        elif (
            (dep == "advcl" and tag[0] == "N")
            or dep == "dep"
            or (dep == "conj" and (quantified or words.count(",") > 1))
            or (dep == "conj" and tag == "VBD" and all(each[1] not in ("cc", "punct") for each in found[head:at]))
        ):
            return True
    return False


def _is_participle(word: str, before: str, tag: str) -> bool:
    """Whether an -ing word that was not tagged as a verb follows "is" or the name of someone who could be doing it."""
    wordnet = load_wordnet()
    verb = lemmatize(word, "VBG")
    if (
        verb == word
        or wordnet.frequency(word, "a") > 1
        or wordnet.frequency(word, "n") > 2 * wordnet.frequency(verb, "v")
    ):
        return False
    return before in ("nobody", "someone", "somebody", "is", "are", "was", "were", "not", "n't") or (
        tag[0] == "N" and is_animate(lemmatize(before, tag))
    )
