"""Tells a passage that contradicts a statement from one that merely says something else of something else."""

from natlog.applications.discrepancies import Discrepancy, differs_in_polarity
from natlog.applications.matching import Match
from natlog.features.reading import SUBJECT, Reading
from natlog.labels import CONTRADICTION
from natlog.verdict import Verdict

_SURE = 0.6  # the classifier's probability
_COVERED = 0.7  # the least mean credit of the statement's other words
_ANOTHER_TOPIC = frozenset({"name", "role", "pronoun", "splice", "restriction", "addition"})


def contradicts(verdict: Verdict, match: Match, found: tuple[Discrepancy, ...]) -> bool:
    """Both must speak of the same thing, and then differ in one point that matters."""
    clashes = [each for each in found if each.clashes]
    disputed = {h for each in clashes for h in each.tokens}
    kinds = {each.kind for each in found}
    if any(_names_the_subject(match.new, h) for h in (*disputed, *match.unsupported)) and not _is_formal(verdict):
        return False
    if verdict.proof and verdict.label == CONTRADICTION:
        return _is_formal(verdict) or (kinds.isdisjoint({"name", "pronoun"}) and len(match.unsupported) <= 1)
    rest = [credit for h, credit in match.credit.items() if h not in disputed]
    foreign = [h for h in match.unsupported if h not in disputed and match.new.tokens[h].pos != "VERB"]
    if foreign or kinds & _ANOTHER_TOPIC or sum(rest) < _COVERED * max(len(rest), 1):
        return False
    if len(match.old.sentence.roots) > 1 and not _is_one_topic(match):
        return False
    if clashes:
        return len(clashes) == 1 and (clashes[0].kind == "number" or "condition" not in kinds)
    sure = verdict.probabilities.get(CONTRADICTION, 0) >= _SURE
    return sure and not found and not match.unsupported and differs_in_polarity(match)


def _is_one_topic(match: Match) -> bool:
    """Whether evidence of several sentences is not just pieced together from the statement's words."""
    pronoun = any(token.tag == "PRP" and match.old.roles[token.i] == SUBJECT for token in match.old.words)
    compound = len(match.new.subjects) > 1 or len(match.new.sentence.roots) > 1
    return (pronoun or compound) and all(steps is not None for _, _, steps in match.links)


def _is_formal(verdict: Verdict) -> bool:
    """Whether a contradiction is proved without taking two phrases to name one thing."""
    proof = verdict.proof
    return bool(proof and proof.label == CONTRADICTION and not any("referent" in a.kind for a in proof.assumptions))


def _names_the_subject(reading: Reading, i: int) -> bool:
    """Whether a word helps to say what the statement is about. A count of the subject does not."""
    token = reading.tokens[i]
    if token.pos == "NUM" and token.head > i and reading.roles[token.head] == SUBJECT:
        return False
    if token.dep in ("quantmod", "advmod"):
        return False
    while token.head != token.i:
        if token.dep in ("nsubj", "nsubjpass"):
            return True
        token = reading.tokens[token.head]
    return False
