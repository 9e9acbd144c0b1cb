"""Moves dependents that spaCy regularly hangs on the wrong word."""

from collections.abc import Sequence

from natlog.lexicons.morphology import lemmatize
from natlog.lexicons.operators import FRAMES
from natlog.lexicons.senses import is_animate, is_wearable
from natlog.lexicons.tables import word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.syntax.words import Analysis

_SMALL_CLAUSE_FRAMES = ("that", "np ing", "np bare", "np to")
_CONDITIONAL = frozenset({"if", "unless", "when", "whenever", "until"})
_CAUSATIVES = frozenset({"have", "get", "want", "need"})
_CLIMBS_THROUGH = frozenset({"pobj", "prep", "conj", "dobj", "acl"})


def reattach(words: Sequence[str], found: list[Analysis]) -> list[Analysis]:
    def lemma(at: int) -> str:
        return lemmatize(words[at].lower(), found[at][0])

    def children(head: int, *deps: str) -> list[int]:
        return [at for at, (_, dep, above) in enumerate(found) if above == head and dep in deps]

    for at, (tag, dep, head) in enumerate(found):
        if dep == "acl" and tag == "VBG" and found[head][1] in ("pobj", "conj", "dobj") and not is_animate(lemma(head)):
            # "A girl in a hat holding flowers": it is the girl who holds them.
            above = head
            while found[above][1] in _CLIMBS_THROUGH and not is_animate(lemma(above)):
                above = found[above][2]
            wanted = is_wearable(lemma(head)) or (found[above][1] in ("ROOT", "attr") and not children(above, "acl"))
            if wanted and found[above][0] in ("NN", "NNS") and is_animate(lemma(above)):
                found[at] = (tag, dep, above)
        elif dep == "ccomp" and tag in ("VBG", "VBN") and at > head and not children(at, "aux", "auxpass", "mark"):
            # "Holds a flag spread out" has an object, and no clause.
            verb, subjects = lemma(head), children(at, "nsubj")
            takes_clause = verb in word_class("light verb") or any((verb, f) in FRAMES for f in _SMALL_CLAUSE_FRAMES)
            if subjects and not takes_clause and not children(head, "dobj"):
                found[subjects[0]] = (found[subjects[0]][0], "dobj", head)
                found[at] = (tag, "acl", subjects[0])
        elif dep == "acl" and tag == "VBN" and found[head][1] == "dobj" and lemma(found[head][2]) in _CAUSATIVES:
            # "Had the tree removed" has a clause, and no object.
            if any(words[i].lower() not in ("a", "an") for i in children(head, "det", "poss")):
                found[at] = (tag, "ccomp", found[head][2])
                found[head] = (found[head][0], "nsubj", at)
        elif dep in ("acl", "relcl", "prep") and "to" in words[at - 1 : at + 1] and found[head][1] == "dobj":
            # "Needs a ticket to board" gives the purpose of the need.
            if lemma(found[head][2]) in word_class("needing"):
                found[at] = (tag, "prep" if dep == "prep" else "advcl", found[head][2])
        elif dep == "conj" and tag == "IN" and found[head][1] == "prt":
            # "Sat on or beside the wall" has two prepositions, and no particle.
            found[head] = ("IN", "prep", found[head][2])
        elif dep == "advmod" and words[at].lower() == "most" and found[head][1] == "amod":
            # "Most old dogs" has a determiner, and no superlative.
            noun = found[head][2]
            if found[noun][0] == "NNS" and not children(noun, "det", "poss", "nummod"):
                found[at] = ("JJS", "amod", noun)
        elif dep == "advmod" and head == at - 1 and words[at] in word_class("directional") and not children(at, "prep"):
            # "Stepped down" has a particle, since it is a verb of its own.
            if found[head][0][0] == "V" and load_wordnet().senses(f"{lemma(head)} {words[at]}", "v"):
                found[at] = ("RP", "prt", head)
        elif dep == "prep" and found[head][1] == "advmod" and words[head].endswith("ly") and at > head:
            # "Rides slowly along a road" rides along a road.
            if words[at].lower() in word_class("path") | word_class("locative"):
                found[at] = (tag, dep, found[head][2])
        elif dep == "cc" and found[head][0][0] == "V" and at > head and words[at - 1] != ",":
            # In "P if A and B" the second condition is no statement of its own.
            conditions = [
                i
                for i in children(head, "advcl")
                if head < i < at and any(words[m].lower() in _CONDITIONAL for m in children(i, "mark", "advmod"))
            ]
            for moved in [at, *(i for i in children(head, "conj") if i > at)] if conditions else ():
                found[moved] = (*found[moved][:2], conditions[-1])
        elif dep == "prt" and words[at] in word_class("path"):
            # "Runs up a hill" has a preposition, and no object.
            following = [
                i for i in children(head, "dobj", "npadvmod") or children(found[found[head][2]][2], "attr") if i > at
            ]
            if following and lemma(head) in word_class("self-motion"):
                found[at] = ("IN", "prep", head)
                found[following[0]] = (found[following[0]][0], "pobj", at)
    return found
