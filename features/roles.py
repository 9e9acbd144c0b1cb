"""Dependency-graph and role matching: whether aligned words still stand in the same relations."""

from natlog.features.case import WHOLE, Anchor, Case, Features, add_share, count
from natlog.features.reading import OBLIQUE, SUBJECT, Reading

VERSION = 1


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, partner = case.premise, case.hypothesis, case.alignment.partner
    complete = "all words aligned" if all(partner[h] >= 0 for h in hypothesis.content) else "some words new"
    edges = [(hypothesis.governor[h], hypothesis.roles[h], h) for h in hypothesis.content]
    edges = [edge for edge in edges if edge[1] != SUBJECT and edge[0] >= 0]
    edges += [(verb, SUBJECT, subject) for verb, subject in hypothesis.subjects.items()]
    kept = broken = 0
    for head, role, h in edges:
        above, p = partner[head], partner[h]
        if above < 0 or p < 0:
            if above >= 0 or p >= 0:
                state = "new" if p < 0 else "kept"
                found[f"{state} {role} of a {'new' if above < 0 else 'kept'} {hypothesis.tokens[head].pos}"] = (
                    1.0, (), (head, h),
                )  # fmt: skip
            continue
        at: Anchor = (1.0, (above, p), (head, h))
        before = _relation(premise, above, role, p)
        if before == role:
            kept += 1
            if role == OBLIQUE and (old := _marker(premise, p)) != (new := _marker(hypothesis, h)):
                found[f'preposition "{old}" becomes "{new}"'] = at
        else:
            broken += 1
            found[f"{role} was {before}"] = at
            found[f"{role} was {before}, {complete}"] = at
    add_share(found, "share of hypothesis dependencies in the premise", kept, len(edges))
    found[f"dependencies kept: {count(kept)}, broken: {count(broken, 3)}, {complete}"] = WHOLE
    _alternatives(case, found, complete)
    for verb in hypothesis.tokens:
        if verb.head == verb.i and (p := partner[verb.i]) >= 0:
            token = premise.tokens[p]
            at = (1.0, (p,), (verb.i,))
            found[f"main word was {token.dep}, {complete}"] = at
            if token.head != p:
                found[f'main word was under "{premise.tokens[token.head].lemma}"'] = at
            if token.tag != verb.tag:
                found[f"main word goes from {token.tag} to {verb.tag}"] = at


def _alternatives(case: Case, found: Features, complete: str) -> None:
    """A word that only one side joins to another by "or"."""
    old, new = _disjuncts(case.premise), _disjuncts(case.hypothesis)
    for h, p in enumerate(case.alignment.same) if old or new else ():
        if p >= 0 and (p in old) != (h in new):
            side = "premise" if p in old else "hypothesis"
            found[f"word is an alternative only in the {side}, {complete}"] = (1.0, (p,), (h,))


def _disjuncts(reading: Reading) -> set[int]:
    """Under a negation each alternative is denied, so none is listed."""
    firsts = {token.head for token in reading.words if token.norm == "or" and not reading.negated[token.i]}
    return firsts and firsts | {token.i for token in reading.words if token.dep == "conj" and token.head in firsts}


def _relation(premise: Reading, head: int, role: str, p: int) -> str:
    """What the premise's word `p` is to its word `head`."""
    governor, keys = premise.governor, premise.keys
    subject = premise.subjects.get(head, -1)
    if role == SUBJECT and subject >= 0 and keys[subject] == keys[p]:
        return role
    if governor[p] == head or (governor[p] >= 0 and keys[governor[p]] == keys[head]):
        return role if premise.roles[p] == role else f"its {premise.roles[p]}"
    if subject == p:
        return "its subject"
    if head == p:
        return "the same word"
    if governor[head] == p:
        return "its governor"
    if governor[p] >= 0 and governor[governor[p]] == head:
        return f"inside its {premise.roles[governor[p]]}"
    return "its sibling" if governor[p] == governor[head] else "unconnected"


def _marker(reading: Reading, i: int) -> str:
    head = reading.tokens[reading.tokens[i].head]
    return head.norm if head.pos == "ADP" else ""
