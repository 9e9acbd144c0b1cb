"""Other ways to say the same: verb frames, places, attachment, opposites under negation."""

from collections import defaultdict
from collections.abc import Iterator

from natlog.lexicons.operators import quantifier
from natlog.lexicons.senses import is_a, is_wearable, main_senses
from natlog.lexicons.tables import rows, word_class
from natlog.lexicons.wordnet import load_wordnet
from natlog.prover import terms as t
from natlog.prover.judgement import COMMON_SENSE, READING, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import is_referential, is_scopeless, scope, scope_of_all
from natlog.prover.projectivity import UPWARD
from natlog.prover.relations import EQUIVALENT, FORWARD, NEGATION, REVERSE
from natlog.prover.rendering import render
from natlog.prover.rules.words import opposite
from natlog.prover.terms import Look, Term

Rewrites = Iterator[tuple[Term, Judgement]]

FRAME_CHANGES: dict[str, list[tuple[str, str, str, bool, str]]] = defaultdict(list)
for _verb, _role, _sign, _other, _other_role, _kind in rows("frames"):
    FRAME_CHANGES[_verb].append((_role, _other, _other_role, _sign == "=", _kind))
    if _sign == "=":
        FRAME_CHANGES[_other].append((_other_role, _verb, _role, True, _kind))
_LOCATED = frozenset({"verb.motion", "verb.contact", "verb.body", "verb.competition"})
_CONVERSE = {"before": "after", "after": "before"}


def _nouns(filler: Term) -> list[str]:
    """The head noun of each conjunct; empty unless all have one."""
    nouns = [t.head_noun(part.core) if part.kind == t.PHRASE else None for part in t.conjuncts(filler)]
    return [noun.word for noun in nouns if noun] if all(nouns) else []


def frame(term: Term, _: Knowledge) -> Rewrites:
    """A man in a hat wears a hat."""
    if term.kind != t.CLAUSE or term.core.kind != t.VERB:
        return
    for role, verb, new_role, same, kind in FRAME_CHANGES.get(term.core.word, ()):
        at = t.find_role(term, role)
        if at is None or t.find_role(term, t.SUBJECT) is None or (new_role == t.OBJECT and t.find_role(term, t.OBJECT)):
            continue
        nouns = _nouns(term.kids[at].core)
        if kind == "-" or (
            nouns and all(is_wearable(noun) if kind == "wearable" else is_a(noun, kind) for noun in nouns)
        ):
            core = term.core if verb == term.core.word else Term(t.VERB, verb)
            restated = term.with_kid(at, t.argument(new_role, term.kids[at].core)).with_kid(-1, core)
            doubt = Assumption(COMMON_SENSE, f"“{render(term)}” implies “{render(restated)}”")
            yield (
                restated,
                Judgement(
                    EQUIVALENT if same else FORWARD,
                    "natlog's lexicon",
                    (doubt,),
                    scope_of_all(term.items).around(UPWARD),
                ),
            )


def _setting(item: Term) -> str | None:
    """ "outdoors" or "indoors", if a phrase of place says which."""
    if item.kind == t.ADJUNCT and item.word in ("outside", "outside of") and (nouns := _nouns(item.core)):
        return "outdoors" if is_a(nouns[0], "building.n.01") or nouns[0] in ("store", "shop") else None
    if item.kind != t.ARGUMENT or not (nouns := _nouns(item.core)) or scope(item).direction <= 0:
        return None
    if item.word in ("in", "inside", "inside of") and nouns[0] in word_class("indoors"):
        return "indoors"
    within = item.word in ("in", "on", "at", "on top of") or item.word in word_class("path")
    return "outdoors" if within and nouns[0] in word_class("outdoors") else None


def place(term: Term, _: Knowledge) -> Rewrites:
    """What happens in a park happens outdoors, and whoever runs in a park is in it."""
    if (
        term.kind != t.CLAUSE
        or term.core.kind != t.VERB
        or any(item.kind == t.OPERATOR or scope(item).direction <= 0 for item in term.items)
    ):
        return
    subject = t.find_role(term, t.SUBJECT)
    intransitive = t.find_role(term, t.OBJECT) is None
    physical = any(load_wordnet().lexname(sense.synset) in _LOCATED for sense in main_senses(term.core.word, "v"))
    happening = physical or term.core == t.BE or term.word in ("", "progressive", "past progressive")
    for at, item in enumerate(term.items):
        if item.word == "at" and term.core.word in word_class("directed"):
            continue
        if setting := happening and _setting(item):
            adverb = Term(t.ADJUNCT, "", (Term(t.ADVERB, setting),), "upward")
            doubt = Assumption(COMMON_SENSE, f"“{render(item)}” is {setting}")
            yield term.with_kid(at, adverb), Judgement(FORWARD, "natlog's lexicon", (doubt,))
        name = item.core.word if item.kind == t.ADJUNCT else item.word
        if subject is not None and term.core != t.BE and name in word_class("locative"):
            if (intransitive and physical) or (setting and (intransitive or name != "on")) or item.kind == t.ADJUNCT:
                doubt = Assumption(COMMON_SENSE, "whoever acts in a place is in it")
                kept = (term.kids[index] for index in sorted((subject, at)))
                yield term.with_kids((*kept, t.BE)), Judgement(FORWARD, "location", (doubt,))


def attachment(term: Term, _: Knowledge) -> Rewrites:
    """A prepositional phrase at the end may modify the last noun or the verb; this attaches all such to the verb."""
    if term.kind != t.CLAUSE or term.core.kind != t.VERB or len(term.items) < 2:
        return
    items = list(term.items)
    while (
        (last := items[-1]).kind == t.ARGUMENT and (filler := last.core).kind == t.PHRASE and filler.core.kind == t.AND
    ):
        parts = list(filler.core.kids)
        lifted: list[Term] = []
        while _is_liftable(parts[-1]) and len(parts) > 1:
            lifted.insert(0, parts.pop().kids[1])
        if not lifted or not (is_referential(filler) or quantifier(filler.word).kind == "existential"):
            break
        items[-1:] = last.with_kids((filler.with_kids((t.coordinate(t.AND, parts),)),)), *lifted
    if len(items) > len(term.items):
        doubt = Assumption(READING, f"“{render(items[len(term.items)])}” may modify the verb or the noun")
        yield term.with_kids((*items, term.core)), Judgement(EQUIVALENT, "attachment", (doubt,))


def _is_liftable(part: Term) -> bool:
    if part.kind != t.CLAUSE or part.core != t.BE or len(part.kids) != 3 or part.word:
        return False
    return part.kids[1].word not in ("of", t.OBJECT) and scope(part.kids[1]).direction > 0


def setting(term: Term, _: Knowledge) -> Rewrites:
    """Whoever plays, and is in a park, plays in a park."""
    if (
        term.kind != t.CLAUSE
        or term.core.kind != t.VERB
        or term.core.word in word_class("stative")
        or term.word.startswith("past")
    ):
        return
    if not t.has_gap(term) or any(item.kind == t.OPERATOR or scope(item).direction <= 0 for item in term.items):
        return
    for at, item in enumerate(term.items):
        name = item.core.word if item.kind == t.ADJUNCT else item.word
        worn = item.word in ("in", "with") and any(map(is_wearable, _nouns(item.core)))
        if at and (
            worn
            or (
                name in word_class("locative")
                and not (name in ("at", "in", "on") and term.core.word in word_class("directed"))
            )
        ):
            parts = (term.with_kid(at), t.clause((t.argument(t.SUBJECT, t.THE_GAP), item), t.BE))
            doubt = Assumption(COMMON_SENSE, "whoever is in a place acts in it")
            yield Term(t.AND, kids=parts), Judgement(REVERSE, "location", (doubt,))


def region(term: Term, _: Knowledge) -> Rewrites:
    """On the side of a hill is on the hill."""
    if (
        term.kind == t.ARGUMENT
        and term.word in ("in", "on")
        and term.core.kind == t.PHRASE
        and scope(term).direction > 0
    ):
        noun = t.head_noun(term.core.core)
        for part in t.conjuncts(term.core.core) if noun and noun.word in word_class("region") else ():
            if (
                part.kind == t.CLAUSE
                and len(part.kids) == 3
                and part.kids[1].word == "of"
                and scope(part.kids[1]).direction > 0
            ):
                doubt = Assumption(COMMON_SENSE, f"“{render(term)}” is {term.word} the whole")
                yield term.with_kids(part.kids[1].kids), Judgement(FORWARD, "meronymy", (doubt,))


def predication(term: Term, _: Knowledge) -> Rewrites:
    """Whoever is the pilot is a pilot."""
    if term.kind == t.CLAUSE and term.core == t.BE and term.items[-1:] and term.items[-1].word == t.OBJECT:
        rest, thing = term.items[:-1], term.items[-1].core
        if thing.kind == t.PHRASE and thing.word in ("the", "these", "a", "some"):
            relation = FORWARD if is_referential(thing) else EQUIVALENT
            restated = t.clause(rest, thing.core, term.word, term.core.look._replace(text="", aux=term.core.look.text))
            yield restated, Judgement(relation, "predication", inner=scope_of_all(rest))


def temporal_converse(term: Term, _: Knowledge) -> Rewrites:
    """A before B is B after A, when each happened once."""
    if (
        term.kind != t.CLAUSE
        or not term.items
        or (last := term.items[-1]).word not in _CONVERSE
        or last.kind != t.ADJUNCT
    ):
        return
    main, other = term.with_kid(-2), last.core
    if (
        last.word == "before"
        and main.core.word in word_class("cutting short")
        and (not other.kids or main.core != other.core)
    ):
        return
    if all(
        each.kind == t.CLAUSE
        and each.word == "past"
        and each.core.kind == t.VERB
        and all(map(is_scopeless, each.items))
        for each in (main, other)
    ):
        word = _CONVERSE[last.word]
        link = Term(t.ADJUNCT, word, (main,), "upward" if word == "after" else "non-monotone", Look(word))
        yield (
            other.with_kid(-1, link, other.core),
            Judgement(EQUIVALENT, "converse", (Assumption(READING, "each event happened once"),)),
        )


def denying(term: Term, core: Term) -> Term:
    """A clause with another core, denied below every quantifier. A verb that is denied is denied of any amount."""
    at = len(term.items)
    while (
        at > 1
        and term.kids[at - 1].kind != t.OPERATOR
        and (is_scopeless(term.kids[at - 1]) or term.kids[at - 1].core.kind == t.AMOUNT)
    ):
        at -= 1
    return term.with_kids((*term.items[:at], t.NEGATION, *term.items[at:], core))


def exclusion(before: Term, after: Term, known: Knowledge) -> Judgement | None:
    """What is hot is not cold, and whoever sits does not stand."""
    if after.kind == t.NOT:
        judgement, inner = opposite(before, after.core, known), None
    elif before.kind == t.CLAUSE and after.kind == t.CLAUSE and before.word == after.word:
        judgement, inner = None, scope_of_all(before.items)
        if after.items == denying(before, after.core).items:
            judgement = opposite(before.core, after.core, known)
        elif before.core == after.core and len(after.items) > 1 and after.items[-2] == t.NEGATION:
            for at, item in enumerate(before.items):
                if item.kind == t.ADJUNCT == after.items[-1].kind and before.with_kid(at).items == after.items[:-2]:
                    judgement = judgement or opposite(item.core, after.items[-1].core, known)
    else:
        return None
    if judgement is None:
        return None
    exhaustive = judgement.relation is NEGATION and (inner is None or before.core.kind != t.VERB)
    source = f"{judgement.source}: the words exclude each other"
    return judgement._replace(
        relation=EQUIVALENT if exhaustive else FORWARD, source=source, inner=inner or judgement.inner
    )
