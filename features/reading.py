"""A sentence as the features see it: content words, and who does what to whom whatever the voice."""

from __future__ import annotations

from collections.abc import Sequence

from natlog.features.lexemes import Lexeme, closed_class, lexeme
from natlog.lexicons.numbers import read_number
from natlog.lexicons.operators import PERSONAL_PRONOUNS
from natlog.lexicons.wordnet import POS
from natlog.syntax.sentence import Sentence, Token

SUBJECT, OBJECT, VERB, OBLIQUE, MODIFIER, PREDICATE = "subject", "object", "verb", "oblique", "modifier", "predicate"

_ROLES = {
    dep: role
    for role, deps in {
        SUBJECT: "nsubj csubj",
        OBJECT: "dobj nsubjpass csubjpass dative",
        OBLIQUE: "pobj pcomp npadvmod",
        VERB: "ROOT acl relcl",
        "complement": "ccomp xcomp",
        "adjunct": "advcl",
        MODIFIER: "amod compound nmod appos",
        "number": "nummod quantmod",
        "possessor": "poss",
        "adverb": "advmod prt",
        PREDICATE: "attr acomp oprd",
    }.items()
    for dep in deps.split()
}
_CONTENT = {**POS, "NUM": "n"}
_LIGHT = closed_class("light")
_NEGATORS = closed_class("negator")
_RELATIVE = frozenset({"WDT", "WP"})


class Reading:
    """Lists are by token index. `governor` is the content word that a word depends on, or -1."""

    def __init__(self, sentence: Sentence, roots: Sequence[Token] | None = None) -> None:
        """With `roots`, only the sentences that they head are read."""
        self.sentence = sentence
        self.tokens = tokens = sentence.tokens
        read = tokens if roots is None else [token for root in roots for token in sentence.subtree(root)]
        self.words = words = [token for token in read if token.pos != "PUNCT"]
        self.keys = [""] * len(tokens)  # equal for two forms of one word
        for token in read:
            self.keys[token.i] = _key(token) if token.pos in ("PRON", "NUM") else token.lemma
        self.lexemes: dict[int, Lexeme] = {
            t.i: lexeme(t.lemma, _CONTENT[t.pos]) for t in words if t.pos in _CONTENT and t.lemma not in _LIGHT
        }
        self.content = list(self.lexemes)
        self.negators = [token.i for token in words if token.norm in _NEGATORS]
        self.roles = ["other"] * len(tokens)
        self.governor = [-1] * len(tokens)
        self.subjects: dict[int, int] = {}  # of each predicate, be it only understood
        self.negated = [False] * len(tokens)
        self._read_roles(list(roots or sentence.roots))

    def first(self, role: str) -> int:
        """The first content word in a role, or -1."""
        return next((i for i in self.content if self.roles[i] == role), -1)

    def _read_roles(self, queue: list[Token]) -> None:
        tokens, roles, governor, subjects = self.tokens, self.roles, self.governor, self.subjects
        children = self.sentence.children
        denied = {i if tokens[i].dep in ("prep", "ROOT") else tokens[i].head for i in self.negators}
        denied |= {tokens[i].head for i in (*denied, *self.negators) if tokens[i].dep in ("nsubj", "nsubjpass")}
        for token in queue:
            i, dep, head = token.i, token.dep, tokens[token.head]
            queue += children[i]
            role, above = _ROLES.get(dep, "other"), head.i if head.i != i else -1
            if dep == "conj":
                role, above = roles[head.i], governor[head.i]
            elif role == OBLIQUE and head.dep in ("prep", "agent", "dative"):
                role, above = SUBJECT if head.dep == "agent" else OBLIQUE, head.head
            elif dep == "ROOT" and token.pos not in ("VERB", "AUX"):
                role = SUBJECT  # of a caption without a finite verb
            elif dep == "attr" and any(child.dep == "expl" for child in children[head.i]):
                role = SUBJECT
            roles[i], governor[i] = role, above
            if role == SUBJECT and above >= 0 and token.tag not in _RELATIVE and dep != "conj":
                subjects[above] = i
            elif dep in ("acl", "relcl") and token.tag != "VBN":
                subjects[i] = head.i
            self.negated[i] = (i in denied) != (dep not in ("ROOT", "conj", "advcl") and self.negated[head.i])
        for token in queue:
            if token.dep in ("conj", "xcomp", "advcl", "acomp", "attr") and token.head in subjects:
                subjects.setdefault(token.i, subjects[token.head])


def _key(token: Token) -> str:
    if token.pos == "PRON":
        return PERSONAL_PRONOUNS.get(token.norm, token.lemma)
    number = read_number([token.norm], 0)
    return f"{number[0]:.15g}" if number else token.lemma
