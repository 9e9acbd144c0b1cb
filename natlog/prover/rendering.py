"""Terms as English, for the steps of a proof. Words keep the form in which they were written."""

import re
from collections.abc import Iterable, Sequence

from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.terms import Term

_ARTICLE = re.compile(r"\b(an?) (?=(\w+))")
_CONSONANT_SOUND = re.compile(r"[^aeiouh]|h(?!our|onest|eir|ono)|u[nst]i|us[eu]|eu|one$", re.IGNORECASE)
_COPULAS = {"past": "was", "past progressive": "was"}
_BEFORE_THE_NOUN = (t.ADJECTIVE, t.COMPOUND)


def render(term: Term) -> str:
    """
    >>> render(t.phrase("every", Term(t.NOUN, "dog")))
    'every dog'
    """
    text = " ".join(_words(term).split()).replace(" ,", ",").replace(" 's", "'s").strip(", ")
    return _ARTICLE.sub(lambda found: "a " if _CONSONANT_SOUND.match(found[2]) else "an ", text)


def _join(parts: Iterable[str]) -> str:
    return " ".join(parts)


def _words(term: Term) -> str:
    kind, text = term.kind, term.look.text
    if kind == t.CLAUSE:
        return _clause(term)
    if kind == t.PHRASE:
        owner = next((part for part in t.conjuncts(term.core) if t.is_possessor(part)), None)
        if owner and term.word in ("the", "these"):
            name = owner.kids[1].core
            determiner = _words(name) + ("" if name.kind == t.PRONOUN else "'s")
            return f"{determiner} {_nominal([part for part in t.conjuncts(term.core) if part is not owner])}"
        return f"{text} {_nominal(t.conjuncts(term.core))}"
    if kind in (t.AND, t.OR):
        if kind == t.AND and t.head_noun(term):
            return _nominal(term.kids)
        return f" {kind} ".join(filter(str.strip, map(_words, term.kids)))
    if kind in (t.NOT, t.ONLY):
        return f"{kind} {_words(term.core)}"
    if kind == t.ARGUMENT and not text and term.word not in (t.SUBJECT, t.OBJECT):
        text = term.word
    elif kind in t.WORDS and term != t.BE:
        text = text or term.word.replace(t.UNCERTAIN, "")
    return _join((text, *map(_words, term.kids)))


def _nominal(parts: Sequence[Term]) -> str:
    def place(part: Term) -> int:
        if part.kind == t.NOUN or t.head_noun(part):
            return 1
        inner = part.kids[0] if part.kind in (t.OR, t.MODIFIED) else part
        return 0 if inner.kind in _BEFORE_THE_NOUN or (inner.kind == t.CLAUSE and inner.look.text == "before") else 2

    def words(part: Term) -> str:
        finite = (
            part.kind == t.CLAUSE
            and part.word
            and not any(gap.look.text for _, gap in t.fillers(part) if gap.kind == t.GAP)
        )
        return f"that {_words(part)}" if finite else _words(part)

    return _join(words(part) for part in sorted(parts, key=place) if part != t.EXISTS)


def _clause(term: Term) -> str:
    """Items in their order, but for the subject and verb, whose places follow the voice."""
    items, core = list(term.items), term.core
    role = t.OBJECT if core.look.passive else t.SUBJECT
    subject = t.find_role(term, role)
    if subject is None:
        subject = next((at for at, _ in t.fillers(term)), -1) if core.kind == t.VERB and core != t.BE else -1
    front, middle, back = [], [], []
    for at, item in enumerate(items):
        if at == subject:
            front.append(_words(item.core))
        elif item.kind == t.OPERATOR and (at < subject or (item.kids and "/" not in item.word) or subject < 0):
            front.append("it is not true that" if item == t.NEGATION else _words(item) + "," * bool(item.kids))
        elif item.kind == t.OPERATOR:
            middle.append(item)
        elif item.kind == t.ARGUMENT and item.core.kind == t.GAP:
            front.insert(0, item.core.look.text)
            back.append(item.look.text)
        elif item.kind == t.ARGUMENT and item.word == t.OBJECT:
            back.insert(0, _words(item))
        else:
            back.append(f"by {_words(item.core)}" if item.word == t.SUBJECT else _words(item))
    if core == t.EXISTS and not middle and subject >= 0:
        return _join((*front[:-1], "there", term.look.aux or "is", front[-1], *back))
    stated = subject >= 0 and items[subject].core.kind != t.GAP
    return _join((*front, _verb_group(term, middle, stated), *back))


def _verb_group(term: Term, operators: list[Term], stated: bool) -> str:
    core = term.core
    verbal = core.kind == t.VERB
    if verbal:
        aux, main = core.look.aux, _words(core)
        if core.word == "be":
            aux, main = _join((aux, main)).strip() or "is" * stated, ""
    elif all(part.kind == t.CLAUSE for part in (core.kids if core.kind in (t.AND, t.OR) else (core,))):
        aux, main = term.look.aux, _words(core)
    else:
        singular = (noun := t.head_noun(core)) and noun.look.text.lower() in ("", noun.word)
        aux, main = term.look.aux or _COPULAS.get(term.word, "is"), "a " * bool(singular) + _words(core)
    heads = [(item.look.aux, _words(item), item) for item in operators] + [(aux, main, core)]
    words: list[str] = []
    negations: list[str] = []
    for aux, main, item in heads:
        if item == t.NEGATION or item.word == "never":
            negations.append(main)
            continue
        if negations and not aux and not words and main in word_class("dosg"):  # a modal
            aux, main = main, ""
        elif negations[:1] == ["not"] and not aux and not words and item.kind == t.VERB and term.word:
            aux, main = "did" if term.word == "past" else "does", item.word
        first, _, rest = aux.partition(" ")
        words += (first, *negations, rest, main)
        negations = []
    return _join(words)
