"""Reads what modifies a clause: adverbs, prepositional phrases and subordinate clauses."""

from natlog.lexicons.operators import OPERATORS
from natlog.lexicons.senses import is_time
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.reading.prepositions import PrepositionReader
from natlog.prover.terms import Look, Term
from natlog.syntax import Token

_PLACES = {"outside": "outdoors", "inside": "indoors"}
UNCERTAIN_ADJUNCT = Term(t.ADJUNCT, "", (Term(t.ADVERB, t.UNCERTAIN),), "upward")


def _is_episode(tense: str) -> bool:
    """The simple present, which modals also have, may tell of what holds only on some condition."""
    return tense != "present"


class AdjunctReader(PrepositionReader):
    def marker(self, head: Token) -> Token | None:
        """The conjunction that opens a subordinate clause."""
        for child in self.children[head.i]:
            if child.dep == "mark" or (child.dep == "advmod" and child.tag == "WRB"):
                return child
        return None

    def is_participle(self, child: Token) -> bool:
        """Whether a dependent says something else that the subject does: "sits on a bench, reading"."""
        if child.dep not in ("advcl", "xcomp") or child.tag != "VBG" or self.child(child, "nsubj", "nsubjpass", "aux"):
            return False
        marker = self.marker(child)
        return (marker is None or marker.norm == "while") and child.lemma not in word_class("conditional participle")

    def adjunct(self, child: Token, *, tense: str, outside: bool) -> list[Term]:
        """`outside` says that the word comes before the clause's negation or modal, and so takes scope over it."""
        words, dep = self.words(child), child.dep
        plain = not self.dependents(child)
        if plain and dep != "intj" and words in word_class("opening"):
            if self.tokens[child.i - 1].norm == "not" and child.i:
                return [Term(t.OPERATOR, "only", look=self.look(child))]
            if child.i > child.head and words in ("then", "now", "well"):
                return [self._adverb(child, words, plain, outside)]
            return []
        if dep == "mark" or (plain and (dep == "intj" or words in word_class("vacuous")) and words != "no"):
            return []
        if child.i in self.used or (
            words == "no"
            and dep == "intj"
            and self.tokens[child.i + 1 :][:1]
            and self.tokens[child.i + 1].pos in ("PUNCT", "PRON")
        ):
            return []
        if child.tag == "WRB" and self.tokens[child.head].dep in ("advcl", "relcl"):
            return []
        if dep in ("prep", "agent", "prt") and not plain:
            return self.preposition(child)
        if dep in ("advmod", "neg", "prep", "prt") or (dep == "npadvmod" and child.pos == "ADV"):
            return [self._adverb(child, words, plain, outside)]
        if dep == "npadvmod":
            return [self._measure(child)]
        if dep in ("advcl", "xcomp") and child.pos in ("VERB", "AUX"):
            return [self._subordinate(child, tense)]
        if dep in ("advcl", "acomp") and child.pos == "ADJ" and plain:  # "arrived tired"
            return [Term(t.ADJUNCT, "", (self.quality(child),), "upward")]
        reported = child.pos in ("VERB", "AUX") and dep not in ("acl", "relcl")  # "he left, they say"
        return [self.unknown_operator(child) if reported else self.leftover(child)]

    def _adverb(self, child: Token, words: str, plain: bool, outside: bool) -> Term:
        look = self.look(child)
        if words in OPERATORS and words not in ("so", "since", "though"):
            if all(c.norm in ("very", "quite") for c in self.dependents(child)) and not self.child(child, "conj"):
                return Term(t.OPERATOR, OPERATORS[words], look=look)
            return self.unknown_operator(child)
        if not plain and ((whole := self.opaque(child)).mark or whole.word in word_class("hedging")):
            return self.unknown_operator(child)
        if (words in word_class("hedging") and words not in ("more", "less", "most", "little")) or words == "no":
            return self.unknown_operator(child)
        if plain and (outside or words in word_class("commenting")):
            return Term(t.OPERATOR, f"{words}/comment", look=look)
        if not plain and any(c.i > child.i or c.pos != "ADV" for c in self.dependents(child)):
            return Term(t.ADJUNCT, "", (whole,))
        adverb = self.quality(child, t.ADVERB)
        if adverb.kind == t.ADVERB:
            adverb = adverb.with_word(_PLACES.get(words, words))
        return Term(t.ADJUNCT, "", (adverb,), "upward")

    def _measure(self, child: Token) -> Term:
        """A noun phrase of time or extent: "every day", "46 percent"."""
        filler = self.noun_phrase(child)
        if filler.kind == t.AMOUNT:
            return t.argument("by", filler, Look(" "))
        if filler.kind == t.PHRASE and filler.word == "every" and is_time(child.lemma):
            return t.argument("during", filler, Look(" "))
        if is_time(child.lemma) or self.words(child) in ("lot", "bit", "home") or child.norm.endswith("self"):
            whole = self.opaque(child)
            return self.unknown_operator(child) if whole.mark else Term(t.ADJUNCT, "", (whole,))
        return self.leftover(child)

    def _subordinate(self, head: Token, tense: str) -> Term:
        marker = self.marker(head)
        word, look = (self.words(marker), self.look(marker)) if marker else ("", Look())
        if not self.child(head, "nsubj", "nsubjpass", "expl"):
            if not marker and (to := self.child(head, "aux")) and to.tag == "TO":  # a purpose
                return Term(t.ADJUNCT, "to", (self.verb_phrase(head),), "upward", Look("to"))
            if (
                (word in ("", "after", "before", "while") or (word in ("when", "as") and _is_episode(tense)))
                and not self.opaque(head).mark
                and head.lemma not in word_class("conditional participle")
            ):
                return Term(t.ADJUNCT, "", (self.opaque(head),))
            return self.unknown_operator(head)
        content = self.statement(head)
        if word == "unless":
            return Term(t.OPERATOR, "if", (t.clause((t.NEGATION,), content),), look=look._replace(text="if"))
        if (word in ("when", "once") and not tense.startswith("past")) or (word == "where" and not _is_episode(tense)):
            word = "if"
        if word in OPERATORS and word != "since":
            return Term(t.OPERATOR, OPERATORS[word], (content,), look=look)
        if word in word_class("temporal"):
            context = "non-monotone" if word in ("before", "until") else "upward"
            return Term(t.ADJUNCT, word, (content,), context, look)
        return (
            self.leftover(head)
            if word in ("", "for", "where", "as though", "as if") and self.marker_or_participle(head)
            else self.unknown_operator(head)
        )

    def marker_or_participle(self, head: Token) -> bool:
        return self.marker(head) is not None or (
            head.tag in ("VBG", "VBN") and self.child(head, "aux", "auxpass") is None
        )
