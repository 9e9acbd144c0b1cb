"""The small changes that turn a faithful sentence into a false one, which word overlap does not show."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from natlog.applications.matching import SUPPORTED, Amount, Match, distance, phrase
from natlog.applications.words import classes, members
from natlog.features import lexemes
from natlog.features.lexemes import closed_class
from natlog.features.reading import OBJECT, OBLIQUE, PREDICATE, SUBJECT, Reading
from natlog.lexicons.operators import REFERS_TO
from natlog.lexicons.tables import word_class
from natlog.prover import polarity
from natlog.syntax import Token

_CONDITION, _CONDITIONAL = members("condition"), members("conditional")
_POSSIBILITY, _NECESSITY = members("possibility"), members("necessity")
_UNIVERSAL, _PARTIAL = members("universal"), members("partial")
_UNREALISED = members("unrealised")
_DENYING = (closed_class("implicit negator") | members("banning", "prohibiting")) - {"few", "little"}
_RIVALS, _PARTIES = classes("rivals"), members("party")
_SYMMETRIC = word_class("symmetric") | word_class("collective") | {"be"}
_PREDICATES = ("VERB", "ADJ", "AUX")
_EMPTY = members("auxiliary", "determiner")
_AFTER_NO = members("after no")
_RULING = frozenset({"must", "shall", "may", "can", "should"})
_DOWNWARD, _PROVISO = _UNIVERSAL | _CONDITION | _DENYING | _RULING, members("proviso")
_MODIFYING = ("amod", "compound", "poss")
_TERMS_OF_RIGHT = members("terms")
_NOMINAL = ("NOUN", "PROPN")


class Discrepancy(NamedTuple):
    """A difference that rules out support. It `clashes` if both texts cannot be true of the same thing."""

    kind: str
    text: str
    clashes: bool = False
    tokens: tuple[int, ...] = ()  # of the statement

    def __str__(self) -> str:
        return self.text


def discrepancies(match: Match, *, proved: bool = False) -> tuple[Discrepancy, ...]:
    """The first of each kind, about words that no earlier one is about.

    After a proof only the terms of a rule are checked: what may be done on some terms may, in logic, be done.
    """
    found: list[Discrepancy] = []
    for finder in (_terms,) if proved else _FINDERS:
        taken = {h for each in found for h in each.tokens if each.kind != "negation"}
        found += islice((each for each in finder(match) if each.tokens[0] not in taken or each.clashes), 1)
    return tuple(found)


def _instead(kind: str, match: Match, p: int, h: int, *, clashes: bool) -> Discrepancy:
    return Discrepancy(kind, f"the source has “{phrase(match.old, p)}”, not “{phrase(match.new, h)}”", clashes, (h,))


def _numbers(match: Match) -> Iterator[Discrepancy]:
    old, new = match.amounts
    for amount in new:
        if match.new.tokens[amount.numeral].norm == "one" and not amount.interval.scale:
            continue
        words = phrase(match.new, amount.tokens[0], amount.tokens[-1])
        agreeing = [other for other in old if amount.follows_from(other)]
        if any(_surroundings(match.old, other) == _surroundings(match.new, amount) for other in agreeing) and not any(
            key in _EMPTY for key in _surroundings(match.new, amount)[:1]
        ):
            continue
        rivals = [other for other in old if other not in agreeing and _same_measure(amount, other)]
        fit = {other: _fit(match, other, amount) for other in (*agreeing, *rivals)}
        rival = max(rivals, key=fit.__getitem__, default=None)
        if agreeing and (rival is None or fit[rival] <= 1.5 * max(fit[other] for other in agreeing)):
            continue
        if rival:
            clashes = rival.interval.scale != amount.interval.scale or rival.interval.excludes(amount.interval)
            clashes = clashes and not _is_rounded(rival, amount) and _measures_the_same(match, rival, amount)
            yield _other_number(match, rival, amount, clashes=clashes)
        elif match.credit.get(amount.numeral, 0) < SUPPORTED:
            yield Discrepancy("number", f"the source does not give “{words}”", False, (*amount.tokens,))
    for h in match.unsupported:
        token = match.new.tokens[h]
        if any(map(str.isdigit, token.norm)) and not any(h in amount.tokens for amount in new):  # "9:30", "X200"
            p = match.changes[h].slot if h in match.changes else -1
            if p >= 0 and any(map(str.isdigit, match.old.tokens[p].norm)):
                yield _instead("number", match, p, h, clashes=token.pos == "NUM")
            yield Discrepancy("number", f"the source does not give “{token.text}”", False, (h,))


def _other_number(match: Match, old: Amount, new: Amount, *, clashes: bool) -> Discrepancy:
    theirs, ours = phrase(match.old, old.tokens[0], old.tokens[-1]), phrase(match.new, new.tokens[0], new.tokens[-1])
    return Discrepancy("number", f"the source has “{theirs}”, not “{ours}”", clashes, (*new.tokens,))


def _surroundings(reading: Reading, amount: Amount) -> list[str]:
    """The two words before a number."""
    return reading.keys[max(amount.tokens[0] - 2, 0) : amount.tokens[0]]


def _same_measure(one: Amount, other: Amount) -> bool:
    times = {one.interval.scale, other.interval.scale} == {"second", "month"}
    return times or (one.is_comparable(other) and _is_year(one) == _is_year(other))


def _measures_the_same(match: Match, old: Amount, new: Amount) -> bool:
    """Whether the nouns and verbs that stand close to the statement's number stand about as close to the other."""
    for h in match.new.content:
        ours = distance(match.new, h, new.numeral)
        if ours is not None and ours <= 2 and h not in new.tokens and match.new.tokens[h].pos != "NUM":
            theirs = [steps for p in match.partners(h) if (steps := match.distance(p, old.numeral)) is not None]
            if theirs and min(theirs) > ours + 1:
                return False
    return True


def _is_year(amount: Amount) -> bool:
    return not amount.interval.scale and not amount.counts and 1000 < amount.quantity.value < 2200


def _is_rounded(exact: Amount, round_: Amount) -> bool:
    value = round_.interval.low
    return not _is_year(exact) and abs(exact.interval.low - value) < 0.05 * value and f"{value:.0f}".endswith("00")


def _fit(match: Match, old: Amount, new: Amount) -> float:
    """How near the statement's other words stand to a number of the evidence, as they do to its own."""
    fit = 0.0
    for h in match.new.content:
        if h not in new.tokens and match.new.tokens[h].pos != "NUM":
            found = (match.distance(p, old.numeral) for p in match.partners(h))
            if steps := [each for each in found if each is not None]:
                fit += 1 / (1 + min(steps)) ** 2 / (1 + abs(h - new.numeral)) ** 0.5
    return fit


def _opposites(match: Match) -> Iterator[Discrepancy]:
    old, new = match.old, match.new
    for h, change in match.changes.items():
        for p, kinship in change.kin:
            if kinship.relation == lexemes.ANTONYM and _replaces(match, p, h) and old.negated[p] == new.negated[h]:
                yield _instead("opposite", match, p, h, clashes=not new.negated[h])
    measured = {h for amount in match.amounts[1] for h in amount.tokens}
    for token in (token for token in new.words if token.i not in measured):
        rivals = [row for row in _RIVALS if token.lemma in row and not match.same(token.i)]
        for other in old.words if rivals else ():
            if any(other.lemma in row for row in rivals) and _replaces(match, other.i, token.i):
                yield _instead("opposite", match, other.i, token.i, clashes=token.lemma not in ("on", "up"))


def _replaces(match: Match, p: int, h: int) -> bool:
    """Whether a word that the statement drops stood where a new one stands."""
    if match.old_terms[p] in match.kept or match.same(h):
        return False
    if h in match.changes and match.changes[h].slot == p:
        return True
    ours, theirs = _neighbours(match.old, match.old_terms, p), _neighbours(match.new, match.new_terms, h)
    shared = len(ours & theirs)
    return shared > 1 or (shared == 1 and match.new.tokens[h].pos != "ADP" and h in match.new.lexemes)


def _neighbours(reading: Reading, terms: list[str], i: int) -> set[str]:
    linked = (reading.governor[i], reading.subjects.get(i, -1), *(child.i for child in reading.sentence.children[i]))
    return {terms[at] for at in linked if at in reading.lexemes}


def _negations(match: Match) -> Iterator[Discrepancy]:
    old, new = match.old, match.new
    if not old.negators and not new.negators and _DENYING.isdisjoint(old.keys):
        return
    for h in new.content:
        token = new.tokens[h]
        predicate = token.pos == "VERB" or token.dep in ("acomp", "attr", "ROOT")
        if not (predicate or _has_negator(new, token)) or match.credit[h] < 0.8 or not (found := match.partners(h)):
            continue
        ours = _is_denied(new, token)
        if all(_is_denied(old, old.tokens[p]) != ours for p in found):
            if ours and not _DENYING.isdisjoint(match.places.keys() - match.kept):
                continue
            if not ours and not _DENYING.isdisjoint(match.kept - match.places.keys()):
                continue
            text = f"the source has “{_with_negator(old, found[0])}”{', without the negation' * ours}"
            yield Discrepancy("negation", text, _unhedged(old, found[0]) or not ours, (h,))


def _with_negator(reading: Reading, i: int) -> str:
    """A predicate with the nearest word that denies, and that word's auxiliary."""
    denying = [token for token in reading.words if token.i in reading.negators or token.lemma in _DENYING]
    near = min(denying, key=lambda token: abs(token.i - i), default=None)
    if near is None or not _is_denied(reading, reading.tokens[i]):
        return phrase(reading, i)
    start = near.i - (near.i > 0 and reading.tokens[near.i - 1].pos == "AUX")
    return phrase(reading, min(start, i), max(near.i, i))


def _has_negator(reading: Reading, token: Token) -> bool:
    return any(_denies(reading, child) for child in reading.sentence.children[token.i])


def _denies(reading: Reading, token: Token) -> bool:
    """Whether a word negates its clause, which those in "no later than", "not only" and "no 1" do not."""
    after = reading.tokens[min(token.i + 1, len(reading.tokens) - 1)]
    idiom = after.norm in _AFTER_NO or (token.norm == "no" and after.norm.isdigit())
    return token.i in reading.negators and token.norm != "without" and not idiom


def _is_denied(reading: Reading, token: Token) -> bool:
    """Whether a word's own clause is negated, or is the complement of one that is, or of a verb such as "refuse"."""
    tokens, children = reading.tokens, reading.sentence.children
    denied = False
    while True:
        own = children[token.i]
        for child in own:
            if child.i in reading.negators:
                denied ^= _denies(reading, child)
            elif child.dep in ("nsubj", "nsubjpass", "dobj", "attr", "advmod"):
                denied ^= any(_denies(reading, each) for each in children[child.i])
        head = tokens[token.head]
        if token.dep == "conj":
            if any(child.dep in ("aux", "auxpass", "nsubj", "nsubjpass", "neg") for child in own) or any(
                child.norm == "but" for child in children[head.i]
            ):
                return denied
        elif token.dep in ("xcomp", "pcomp", "pobj", "acomp", "attr", "dobj") or (
            token.dep == "prep" and head.lemma in _DENYING
        ):
            denied ^= head.lemma in _DENYING or head.norm == "without"
        elif token.dep[1:].startswith("subj") and head.lemma in _DENYING | _POSSIBILITY:  # "smoking is banned"
            denied ^= head.lemma in _DENYING
        else:
            return denied
        token = head


def _unhedged(reading: Reading, i: int) -> bool:
    return not _UNREALISED & {token.lemma for token in _above(reading, i)}


def _above(reading: Reading, i: int) -> Iterator[Token]:
    """The words whose complement holds this one."""
    token = reading.tokens[i]
    while token.dep in ("xcomp", "ccomp", "pcomp", "prep", "acomp", "acl", "conj"):
        own_subject = any(child.dep.startswith("nsubj") for child in reading.sentence.children[token.i])
        if (token.dep == "acl" and token.tag != "VB") or (token.dep == "conj" and own_subject):
            return
        above = reading.tokens[token.head]
        if token.dep != "conj":
            yield above
        token = above


def _arguments(reading: Reading, verb: int) -> dict[int, str]:
    """A verb's subjects and objects, whatever the voice, and the objects of "to" and "from"."""
    found = {}
    for i in reading.content:
        if reading.governor[i] == verb and reading.tokens[i].pos in _NOMINAL:
            head = reading.tokens[reading.tokens[i].head]
            if reading.roles[i] in (SUBJECT, OBJECT):
                found[i] = reading.roles[i]
            elif head.lemma in ("to", "from", "than"):
                found[i] = head.lemma
    if reading.subjects.get(verb, -1) in reading.lexemes:
        found.setdefault(reading.subjects[verb], SUBJECT)
    return found


def _roles(match: Match) -> Iterator[Discrepancy]:
    """Two participants change places, or a party to the source stands where another does."""
    old, new = match.old, match.new
    for verb in (token.i for token in new.words if token.pos in _PREDICATES and token.lemma not in _SYMMETRIC):
        ours = {match.new_terms[h]: (h, role) for h, role in _arguments(new, verb).items()}
        faults = []
        for other in match.same(verb) if ours else ():
            theirs = {match.old_terms[p]: (p, role) for p, role in _arguments(old, other).items()}
            faults.append(next(_role_faults(match, theirs, ours, verb), None))
        if faults and all(faults) and faults[0]:
            yield faults[0]


def _role_faults(
    match: Match, theirs: dict[str, tuple[int, str]], ours: dict[str, tuple[int, str]], verb: int
) -> Iterator[Discrepancy]:
    for term, (h, role) in ours.items():
        if term in theirs and theirs[term][1] == role:
            continue
        for other, (p, their_role) in theirs.items():
            if their_role != role or (other in ours and ours[other][1] == role):
                continue
            if term in theirs and other in ours:
                words = f"“{phrase(match.new, h)}” and “{phrase(match.old, p)}”"
                yield Discrepancy("role", f"{words} have changed places", False, (h, ours[other][0], verb))
            elif _are_two_parties(match, p, h):
                yield _instead("role", match, p, h, clashes=False)


def _are_two_parties(match: Match, p: int, h: int) -> bool:
    old, new = match.old, match.new
    if p not in old.lexemes or match.old_terms[p] in match.kept:
        return False
    phrase_terms = {match.old_terms[token.i] for token in old.sentence.subtree(old.tokens[p])}
    if match.new_terms[h] in phrase_terms or old.lexemes[p].kinship(new.lexemes[h]).relation in _COMPATIBLE:
        return False
    names = [_is_name(reading, i) for reading, i in ((old, p), (new, h))]
    if all(names):
        return phrase_terms.isdisjoint(match.new_terms[each.i] for each in new.sentence.subtree(new.tokens[h]))
    if old.tokens[p].lemma in _PARTIES and new.tokens[h].lemma in _PARTIES:
        return match.new_terms[h] in match.context.source
    people = old.lexemes[p].field == new.lexemes[h].field == "noun.person"
    return people and not any(names) and any(match.distance(p, q) is not None for q in match.same(h))


_COMPATIBLE = (lexemes.SYNONYM, lexemes.HYPERNYM, lexemes.HYPONYM, lexemes.DERIVATION, lexemes.RESPELLING)


def _is_name(reading: Reading, i: int) -> bool:
    """A proper noun without "the", which a contract's "the Tenant" is not."""
    token = reading.tokens[i]
    common = token.lemma in _PARTIES or token.tag == "NNPS" or not token.text.istitle()
    return token.pos == "PROPN" and not common and not any(c.dep == "det" for c in reading.sentence.children[i])


def _names(match: Match) -> Iterator[Discrepancy]:
    old, new = match.old, match.new
    initials = "".join(token.norm[0] for token in old.words if token.text[0].isupper())
    for h, credit in match.credit.items():
        token = new.tokens[h]
        if token.pos != "PROPN" or credit >= 0.8 or not token.text[0].isupper() or token.norm in word_class("title"):
            continue
        if token.text.isupper() and token.norm.replace(".", "") in initials:
            continue
        p = match.changes[h].slot if h in match.changes else -1
        known = match.new_terms[h] in match.context.source or credit >= SUPPORTED
        if p >= 0 and old.tokens[p].pos == "PROPN" and match.old_terms[p] not in match.kept:
            whole = new.tokens[token.head] if token.dep == "compound" else token
            if not known or not any(
                match.same(each.i) for each in (whole, *new.sentence.children[whole.i]) if each.pos == "PROPN"
            ):
                yield _instead("name", match, p, h, clashes=False)
        if not known:
            yield Discrepancy("name", f"the source does not name “{token.text}”", False, (h,))


def _pronouns(match: Match) -> Iterator[Discrepancy]:
    def sexes(reading: Reading) -> dict[str, int]:
        return {reading.keys[t.i]: t.i for t in reading.words if REFERS_TO.get(reading.keys[t.i]) in ("male", "female")}

    ours, theirs = sexes(match.new), sexes(match.old)
    if len(ours) == len(theirs) == 1 and ours.keys() != theirs.keys():
        (p,), (h,) = theirs.values(), ours.values()
        if match.old_terms[match.old.tokens[p].head] == match.new_terms[match.new.tokens[h].head]:
            yield _instead("pronoun", match, p, h, clashes=False)


def _main_predicates(match: Match) -> Iterator[tuple[int, list[int]]]:
    """What the statement asserts, with the places where the evidence has it."""
    children = match.new.sentence.children
    for root in match.new.sentence.roots:
        complements = [child for child in children[root.i] if child.dep in ("acomp", "attr") and root.lemma == "be"]
        for token in (*(complements or [root]), *(child for child in children[root.i] if child.dep == "conj")):
            if token.i in match.credit and (found := match.partners(token.i)):
                yield token.i, found


def _clause_of(reading: Reading, i: int) -> list[Token]:
    """A predicate and the verbs with which it shares its auxiliaries and conditions."""
    found = [reading.tokens[i]]
    while found[-1].dep in ("acomp", "attr", "xcomp", "conj"):
        own = reading.sentence.children[found[-1].i]
        if found[-1].dep == "conj" and any(child.dep in ("nsubj", "nsubjpass") for child in own):
            break
        found.append(reading.tokens[found[-1].head])
    return found


def _conditions(match: Match) -> Iterator[Discrepancy]:
    old = match.old
    if _CONDITION.isdisjoint(old.keys) and _UNREALISED.isdisjoint(old.keys):
        return
    for h, found in _main_predicates(match):
        reasons = [_unasserted(match, p) for p in found]
        if all(reasons):
            yield Discrepancy("condition", reasons[0], False, (h,))


def _unasserted(match: Match, p: int) -> str:
    """Why the evidence does not assert a predicate as flatly as the statement does, if it does not."""
    old, children = match.old, match.old.sentence.children
    hedged = not (_POSSIBILITY | _UNREALISED).isdisjoint(match.kept - match.places.keys())
    for above in _above(old, p):
        if above.lemma in _UNREALISED and match.old_terms[above.i] not in match.kept and not hedged:
            return f"the source has “{phrase(old, p)}” only under “{above.text}”"
    if not _CONDITION.isdisjoint(match.new.keys):
        return ""
    for verb in _clause_of(old, p):
        for child in children[verb.i]:
            if child.dep == "mark" and child.lemma in _CONDITION:
                return f"the source has “{phrase(old, p)}” only under “{child.text}”"
            words = old.sentence.subtree(child) if child.dep in ("advcl", "prep") else []
            opening = [token for token in words[:2] if token.norm in _CONDITION and words[0].norm != "even"]
            content = [match.old_terms[token.i] for token in words if token.i in old.lexemes]
            reworded = not _CONDITIONAL.isdisjoint(match.new.keys) and (
                any(term in match.kept for term in content)
                or any(token.i in match.alignment.partner for token in words[2:] if token.i in old.lexemes)
            )
            if opening and not reworded and not hedged:
                return f"the source adds “{phrase(old, words[0].i, words[-1].i)}”"
    return ""


def _restrictions(match: Match) -> Iterator[Discrepancy]:
    """The statement drops words where that makes it stronger: under "no", "not", "every" or "if"."""
    old = match.old
    if not old.negators and _DOWNWARD.isdisjoint(old.keys):
        return
    used = set(match.alignment.partner)
    limits = [token for token in old.words if token.head in used and token.i not in used and _limits(old, token)]
    marks = polarity(old.sentence) if limits else None
    for token in limits if marks else ():
        words = [each for each in old.sentence.subtree(token) if each.pos != "PUNCT"]
        content = [each.i for each in words if each.i in old.lexemes]
        dropped = content and not any(i in used or match.old_terms[i] in match.kept for i in content)
        if (
            dropped
            and marks
            and (marks[token.head].signature.direction < 0 or _is_ruled(old, token.head))
            and not _is_aside(old, words[0])
        ):
            text = (
                f"the source says it only of “{phrase(old, token.head)}” with “{phrase(old, words[0].i, words[-1].i)}”"
            )
            yield Discrepancy("restriction", text, False, (match.alignment.partner.index(token.head),))


def _limits(reading: Reading, token: Token) -> bool:
    """Whether a word narrows a noun, or sets a time or a proviso for a verb."""
    if reading.tokens[token.head].pos == "NOUN" and token.lemma not in ("in", "on", "at"):
        return token.dep in ("amod", "relcl", "acl", "prep", "compound")
    return token.dep in ("prep", "advcl") and reading.sentence.subtree(token)[0].lemma in _PROVISO


def _is_ruled(reading: Reading, noun: int) -> bool:
    """Whether a bare plural is the subject of a rule, which then holds of all: "children must leave"."""
    token, children = reading.tokens[noun], reading.sentence.children
    bare = token.tag == "NNS" and not any(child.dep in ("det", "nummod", "poss") for child in children[noun])
    return bare and token.dep.startswith("nsubj") and any(child.lemma in _RULING for child in children[token.head])


def _is_aside(reading: Reading, first: Token) -> bool:
    return first.i > 0 and reading.tokens[first.i - 1].norm in (",", "(")


def differs_in_polarity(match: Match) -> bool:
    """Whether one side alone has a word that denies."""
    old, new = (bool(side.negators) or not _DENYING.isdisjoint(side.keys) for side in (match.old, match.new))
    return old != new


def _terms(match: Match) -> Iterator[Discrepancy]:
    """The statement keeps a right or a duty, and drops or loosens the terms that come with it."""
    old, children = match.old, match.old.sentence.children
    if _RULING.isdisjoint(old.keys):
        return
    used = set(match.alignment.partner)
    for h, (p, *others) in _main_predicates(match):
        if others or not (modal := _modality(old, p)) or _is_denied(old, old.tokens[p]):
            continue
        openings = _TERMS_OF_RIGHT if modal.lemma in ("may", "can") else ("when", "whenever")
        for child in (child for verb in _clause_of(old, p) for child in children[verb.i]):
            words = [each for each in old.sentence.subtree(child) if each.pos != "PUNCT"]
            content = [each.i for each in words if each.i in old.lexemes]
            if child.dep in ("prep", "advcl") and content and words[0].lemma in openings and used.isdisjoint(content):
                yield Discrepancy("condition", f"the source adds “{phrase(old, words[0].i, words[-1].i)}”", False, (h,))
        for theirs, ours in product(*match.amounts):
            if theirs.quantity.bound and ours.quantity.bound and _same_measure(ours, theirs):
                if not any(ours.follows_from(each) for each in match.amounts[0]):
                    yield _other_number(match, theirs, ours, clashes=False)


def _modals(match: Match) -> Iterator[Discrepancy]:
    """What may happen is said to happen, or what is allowed or advised is said to be required."""
    old, new = match.old, match.new
    for h, found in _main_predicates(match):
        ours = _modality(new, h)
        theirs = [_modality(old, p) for p in found]
        if ours and ours.lemma in _NECESSITY:
            weaker = all(each and each.lemma in _POSSIBILITY | {"should"} for each in theirs)
        else:
            weaker = all(each and each.lemma in _POSSIBILITY - {"can"} for each in theirs)
            weaker = weaker and (_POSSIBILITY | _UNREALISED).isdisjoint(new.keys)
        if weaker and theirs[0] and not _is_denied(old, old.tokens[found[0]]):
            yield Discrepancy("modality", f"the source says only “{theirs[0].text}”", False, ((ours.i if ours else h),))


def _modality(reading: Reading, i: int) -> Token | None:
    verbs = _clause_of(reading, i)
    helpers = (child for verb in verbs for child in reading.sentence.children[verb.i] if child.dep in ("aux", "advmod"))
    modal = _POSSIBILITY | _NECESSITY | {"should"}
    return next((token for token in (*helpers, *verbs[1:]) if token.lemma in modal and token.lemma != "right"), None)


def _quantifiers(match: Match) -> Iterator[Discrepancy]:
    """The statement says "all" or "only" where the evidence has nothing of the kind."""
    old, new = match.old, match.new
    if not _UNIVERSAL.isdisjoint(old.keys):
        return
    for token in new.words:
        if token.lemma in _UNIVERSAL and token.dep != "fixed" and not token.lemma.startswith("any"):
            noun = token.head
            weaker = [child for p in match.same(noun) for child in old.sentence.children[p] if child.lemma in _PARTIAL]
            if weaker:
                yield _instead("quantifier", match, weaker[0].i, token.i, clashes=False)
            elif token.lemma in ("only", "always", "solely", "exclusively") and not old.negators:
                yield Discrepancy("quantifier", f"the source does not say “{token.text}”", False, (token.i,))


def _additions(match: Match) -> Iterator[Discrepancy]:
    """A new thing or property in a statement that otherwise keeps to the evidence's own words."""
    new = match.new
    added = [h for h in match.unsupported if new.tokens[h].pos in ("NOUN", "ADJ", "VERB")]
    copied = sum(credit == 1 for credit in match.credit.values())
    if copied >= 2 and 2 * copied >= len(match.credit):
        for h in added:
            if (
                new.tokens[h].pos == "ADJ"
                and match.new_terms[h] in match.context.source
                and new.tokens[h].dep == "amod"
                and not match.changes[h].slot >= 0
            ):
                continue
            if new.tokens[h].pos != "VERB" or new.tokens[h].dep == "conj":
                yield Discrepancy("addition", f"the source says nothing here of “{new.tokens[h].text}”", False, (h,))


def _splices(match: Match) -> Iterator[Discrepancy]:
    """Words of two sentences are put together, though the evidence has something else in that place."""
    old, new = match.old, match.new
    for h, above, steps in match.links:
        if steps is not None or new.roles[h] not in (SUBJECT, OBJECT, OBLIQUE, PREDICATE):
            continue
        governors = match.same(above)
        fillers = [
            token
            for token in old.words
            if old.roles[token.i] == new.roles[h] and match.governor(old, token.i) in governors
            if new.roles[h] != OBLIQUE or old.tokens[token.head].lemma == new.tokens[new.tokens[h].head].lemma
        ]
        if fillers and not any(_may_corefer(match, token, h) for token in fillers):
            text = f"the source has “{phrase(new, above)}” with “{fillers[0].text}”, not with “{phrase(new, h)}”"
            yield Discrepancy("splice", text, False, (h, above))


def _may_corefer(match: Match, token: Token, h: int) -> bool:
    old, new = match.old, match.new
    if token.i not in old.lexemes or match.old_terms[token.i] in match.kept:
        return True
    if old.lexemes[token.i].kinship(new.lexemes[h]).relation in _COMPATIBLE:
        return True
    definite = any(child.norm in ("the", "this", "these") for child in old.sentence.children[token.i])
    return _is_name(old, token.i) != _is_name(new, h) and (definite or _is_name(old, token.i))


def _spliced_modifiers(match: Match) -> Iterator[Discrepancy]:
    """What one sentence says of the green light is said of another's red light."""
    old, new = match.old, match.new
    if len(old.sentence.roots) == 1:
        return
    homes = {h: {match.root(p) for p in match.same(h)} for h in new.content}
    for h in (h for h in new.content if new.tokens[h].dep in _MODIFYING and homes[h]):
        noun = new.tokens[h].head
        for p in (p for p in match.same(noun) if match.root(p) not in homes[h]):
            rivals = [child for child in old.sentence.children[p] if child.dep in _MODIFYING]
            borrowed = [other for other, roots in homes.items() if roots == {match.root(p)}]
            if borrowed and rivals and all(match.old_terms[child.i] not in match.kept for child in rivals):
                text = f"the source has “{phrase(new, borrowed[0])}” with “{phrase(old, rivals[0].i, p)}”"
                yield Discrepancy("splice", text, False, (h, borrowed[0]))


_FINDERS = (
    _numbers, _opposites, _negations, _roles, _names, _pronouns, _conditions, _terms, _restrictions, _modals, _quantifiers,
    _additions, _splices, _spliced_modifiers,
)  # fmt: skip
