"""Normalises a dependency parse into the prover's terms.

Each reader adds one level to the one before: modifiers, determiners, phrases, prepositions, adjuncts, predication,
verbs, copulas, clauses. Whatever none of them understands becomes opaque, and matches only itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

from natlog.prover import terms as t
from natlog.prover.reading.clauses import ClauseReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Sentence, Token

_MOST_NESTING = 24  # levels of a parse, coordination aside; a deeper sentence matches only itself


class Reading(NamedTuple):
    """What a text asserts, and the normalisations that reading it took."""

    term: Term
    normalisations: tuple[str, ...]


def read(sentences: Sequence[Sentence], roots: Sequence[Sequence[Token]] | None = None) -> Reading:
    """The conjunction of the sentences in the texts, or of those with the given roots.

    Token indices run on from one text to the next.
    """
    parts: list[Term] = []
    normalisations: dict[str, None] = {}
    antecedent = None
    offset = 0
    for at, sentence in enumerate(sentences):
        done = len(parts)
        reader = ClauseReader(sentence)
        reader.antecedent, reader.normalisations = antecedent, normalisations
        for root in sentence.roots if roots is None else roots[at]:
            if root.pos == "PUNCT" and not reader.dependents(root):
                continue
            said = [] if _too_deep(sentence, root) else [reader.sentence_term(root), *reader.asides]
            parts += said if said and not _loses_operator(sentence, root, said) else [reader.opaque(root)]
            reader.asides.clear()
        antecedent = reader.antecedent
        if offset:
            parts[done:] = [_shifted(part, offset) for part in parts[done:]]
        offset += len(sentence.tokens)
    if not parts:
        text = " ".join(sentence.text for sentence in sentences)
        parts = [Term(t.OPAQUE, text, look=Look(text))]
    return Reading(t.coordinate(t.AND, parts), tuple(normalisations))


def _shifted(term: Term, offset: int) -> Term:
    look = term.look._replace(tokens=tuple(index + offset for index in term.look.tokens))
    return Term(term.kind, term.word, tuple(_shifted(kid, offset) for kid in term.kids), term.mark, look)


def _loses_operator(sentence: Sentence, root: Token, said: list[Term]) -> bool:
    """Whether an odd parse hid a negation or an "if" from the reader."""
    operators = {
        token.i
        for token in (sentence.subtree(root) if len(sentence.roots) > 1 else sentence.tokens)
        if token.dep == "neg" or (token.dep == "mark" and token.norm in ("if", "unless"))
    }
    return bool(operators and operators.difference(*(term.look.tokens for each in said for term in each.walk())))


def _too_deep(sentence: Sentence, root: Token) -> bool:
    if len(sentence.tokens) <= _MOST_NESTING:
        return False
    pending = [(root, 0)]
    for token, depth in pending:
        if depth > _MOST_NESTING:
            return True
        pending += [(child, depth + (child.dep != "conj")) for child in sentence.children[token.i]]
    return False
