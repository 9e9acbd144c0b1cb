"""What leaving one item out of a clause does to it."""

from natlog.lexicons.operators import operator, quantifier
from natlog.lexicons.senses import is_concrete, is_time
from natlog.lexicons.tables import word_class
from natlog.prover import terms as t
from natlog.prover.judgement import READING, Assumption, Judgement
from natlog.prover.knowledge import Knowledge
from natlog.prover.marking import is_referential, scope, scope_of_all
from natlog.prover.projectivity import UPWARD
from natlog.prover.relations import EQUIVALENT, FORWARD, REVERSE
from natlog.prover.rendering import render
from natlog.prover.terms import Term

_DELETING = {"+/-": EQUIVALENT, "+/o": FORWARD}


def deletion(before: Term, after: Term, _: Knowledge) -> Judgement | None:
    if before.kind != t.CLAUSE or len(before.kids) != len(after.kids) + 1:
        return None
    at = next(at for at, kid in enumerate(before.kids) if at == len(after.kids) or kid != after.kids[at])
    if at == len(before.items) or before.with_kid(at) != after:
        return None
    item, outside, inside = before.kids[at], scope_of_all(before.kids[:at]), before.items[at + 1 :]
    if item.kind == t.OPERATOR:
        signature = operator(item.word).signature
        relation = REVERSE if item.word == "might" else _DELETING.get(signature)
        if relation is None or (item.word == "ever" and scope_of_all(inside).direction <= 0):
            return None
        return Judgement(FORWARD if item.kids else relation, f"signature {signature}", inner=outside)
    if not is_optional(item, before):
        return None
    if (
        item.kind == t.ARGUMENT
        and item.word not in (t.SUBJECT, t.OBJECT)
        and at > 1
        and _may_be_restricted(before.kids[at - 1])
    ):
        return None
    if _may_limit(item, before):
        return None
    if item.kind == t.ADJUNCT or is_referential(item.core):
        doubts = (Assumption(READING, f"“{render(item)}” only adds detail"),) if item.word == "?" else ()
        return Judgement(
            FORWARD, "an adjunct narrows its verb", doubts, inner=scope_of_all(before.items).around(UPWARD)
        )
    if _introduces(item.core) and all(scope(later).direction > 0 for later in inside):
        return Judgement(FORWARD, "an adjunct narrows its verb", inner=outside)
    return None


def is_optional(item: Term, clause: Term) -> bool:
    """Whether a clause says less, and nothing else, without this argument or adjunct."""
    if item.kind == t.COMPLEMENT or item.core.kind == t.GAP:
        return False
    verb = clause.core.word if clause.core.kind == t.VERB else None
    if item.word == t.SUBJECT:  # leaves a passive
        return (
            verb not in (None, "be", "have")
            and t.find_role(clause, t.OBJECT) is not None
            and not verb.endswith(" than")
        )
    if item.word == t.OBJECT:
        return verb in word_class("object optional") and t.find_role(clause, t.SUBJECT) is not None
    if verb == "be" and sum(other.kind != t.OPERATOR for other in clause.items) < 3:
        return False
    if verb and verb.startswith("be ") and verb[3:] not in word_class("complement optional"):
        return False  # "good at chess" is not "good"
    picks = any(part.kind == t.MODIFIED and part.mark == "selective" for part in (*_heads(clause), clause.core))
    return not picks or item.kind == t.ADJUNCT  # "the tallest in her class"


def _may_limit(item: Term, clause: Term) -> bool:
    """Whether a phrase may limit what a clause covers: in Rome everyone sings, staff must wear a badge at night."""
    if item.word == "for" and clause.core.kind == t.ADJECTIVE:
        return True  # tall for a child
    if scope_of_all(clause.items).direction < 0:
        return item.word in ("until", "till")
    if _may_be_condition(item, clause) or (item.word in ("to", "for") and clause.core.word in word_class("needing")):
        return True
    if item.word not in word_class("limiting"):
        return False
    return any(other.kind == t.OPERATOR and other.word in word_class("limitable") for other in clause.items)


def _may_be_condition(item: Term, clause: Term) -> bool:
    """An abstract phrase in a forecast or a general judgement: will pay on proof of loss, is safe in small doses."""
    if item.word not in word_class("framing") or item.core.kind not in (t.PHRASE, t.CLAUSE):
        return False
    noun = t.head_noun(item.core.core) if item.core.kind == t.PHRASE else Term(t.NOUN, "act")
    if noun is None or is_time(noun.word) or (is_concrete(noun.word) and clause.core.kind != t.ADJECTIVE):
        return False
    if clause.core.kind == t.ADJECTIVE:
        return clause.word == "present"
    return any(other.kind == t.OPERATOR and other.word in ("will", "would") for other in clause.items)


def _may_be_restricted(item: Term) -> bool:
    """In "plays every Sunday in spring" the last phrase may belong to "Sunday", where leaving it out claims more."""
    filler = item.core if item.kind == t.ARGUMENT and item.word != t.SUBJECT else item
    return filler.kind == t.PHRASE and filler.word in ("every", "most")


def _heads(clause: Term) -> list[Term]:
    phrases = [
        filler for at, filler in t.fillers(clause) if filler.kind == t.PHRASE and clause.kids[at].word == t.OBJECT
    ]
    return [part for filler in phrases for part in t.conjuncts(filler.core)]


def _introduces(filler: Term) -> bool:
    """Whether a phrase says that something, at least, is so."""
    if filler.kind in (t.AND, t.OR):
        return all(map(_introduces, filler.kids))
    if filler.kind == t.PHRASE:
        meaning = quantifier(filler.word).meaning
        return (
            bool(meaning and meaning.scale != "rest" and meaning.low > 0)
            or filler.word in ("many", "both")
            or is_referential(filler)
        )
    return filler.kind == t.AMOUNT or is_referential(filler)
