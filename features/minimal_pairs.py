"""Pairs that differ in one place. Overlap says nothing about them: all rests on that one edit."""

import re

from natlog.features.case import Case, Features
from natlog.features.lexemes import Lexeme, closed_class, lexeme
from natlog.features.reading import Reading
from natlog.features.vocabulary import load_vocabulary
from natlog.lexicons.wordnet import load_wordnet

VERSION = 1

_ORDINAL = re.compile(rf"\d+(st|nd|rd|th)|{'|'.join(sorted(closed_class('ordinal')))}")


def extract(case: Case, found: Features) -> None:
    if not case.sole_edit:
        return
    premise, hypothesis, (old, new) = case.premise, case.hypothesis, case.sole_edit
    at = (1.0, old, new)
    before, after = _sort(premise, old), _sort(hypothesis, new)
    if not old or not new:
        edit = f"{'inserts' if new else 'deletes'} {after if new else before}"
        found[f"the only edit {edit}"] = at
        found[f"the only edit {edit}, {'with' if premise.negators and hypothesis.negators else 'no'} negation"] = at
        return
    found["the only edit is a replacement"] = at
    found[f"the only edit replaces {before} by {after}"] = at
    gone, come = _term(premise, old), _term(hypothesis, new)
    if not gone or not come:
        return
    relation, _, common = gone.kinship(come)
    [[cosine]] = load_vocabulary().cosines([gone.row], [come.row])
    near = f"at cosine {max(cosine, 0) // 0.2 * 0.2:.1f}" if gone.row and come.row else "with no vector"
    field = gone.field if gone.field == come.field else "another field"
    for detail in (f"{'main' if common else 'other'} sense", f"in {field}", near, f"for {before}"):
        found[f"the only edit is to a {relation}, {detail}"] = at
    found[f"the only edit is in {field}, {near}"] = at
    found[f"the only edit is from {gone.field} to {come.field}"] = at
    found[f"the only edit is to a {relation}, {'under' if hypothesis.negated[new[-1]] else 'without'} negation"] = at
    if gone.classes[1] == come.classes[1] and gone.row:
        found[f"the only edit stays among words like <{gone.classes[1]}>"] = at


def _term(reading: Reading, span: tuple[int, ...]) -> Lexeme | None:
    """The span's last content word, or the compound that it is part of: "dining room"."""
    last = next((i for i in reversed(span) if i in reading.lexemes), None)
    if last is None:  # many prepositions are also adjectives, with antonyms: "near", "above"
        return lexeme(reading.keys[span[0]], "a") if reading.tokens[span[0]].pos == "ADP" else None
    for first, second in (reading.tokens[at : at + 2] for at in (last - 1, last) if 0 <= at < len(reading.tokens) - 1):
        if load_wordnet().senses(compound := f"{first.norm} {second.lemma}", "n") and first.i in reading.lexemes:
            return lexeme(compound, "n")
    return reading.lexemes[last]


def _sort(reading: Reading, span: tuple[int, ...]) -> str:
    """What sort of words these are, by the last content word."""
    content = [reading.tokens[i] for i in span if i in reading.lexemes]
    if any(i in reading.negators for i in span):
        return "a negation"
    if not content:
        return "function words"
    last = content[-1]
    if _ORDINAL.fullmatch(last.norm):
        return "an ordinal"
    capital = last.i > 0 and last.text[0].isupper()
    return f"{'a word' if len(span) == 1 else 'a phrase'} ({'name' if capital else last.pos})"
