"""Replays a saved proof against its own sentences, without searching."""

from collections.abc import Mapping, Sequence
from typing import Any

from natlog.prover.checker import ProofError, check
from natlog.prover.judgement import Edit, Edits
from natlog.prover.knowledge import Knowledge
from natlog.prover.lexicon import Lexicon
from natlog.prover.proof import FORMAT_VERSION, Proof
from natlog.prover.prover import readings
from natlog.prover.terms import Term
from natlog.syntax import Parser
from natlog.texts import check_pair

_MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError, StopIteration, RecursionError)
_CLAIMS = ("label", "relation", "assumptions", "steps")


def verify(saved: Mapping[str, Any], parser: Parser, lexicon: Lexicon) -> Proof:
    """The proof that `Proof.to_dict` saved. Raises ProofError unless it holds and says just what it does."""
    try:
        if saved["format"] != FORMAT_VERSION:
            raise ProofError(f"The proof has format {saved['format']!r}, and this natlog reads {FORMAT_VERSION}.")
        check_pair(saved["premises"], saved["hypothesis"])
        *premises, hypothesis = parser.parse_many([*saved["premises"], saved["hypothesis"]])
        errors = []
        for ours, theirs in readings(premises, hypothesis):
            known = Knowledge(ours.term, theirs.term, lexicon, strict=bool(saved["strict"]))
            try:
                checked = check(_edits(ours.term, saved["edits"]), known)
            except ProofError as error:
                errors.append(error)
                continue
            proof = Proof.of(premises, hypothesis, known, checked, (ours.normalisations, theirs.normalisations))
            replayed = proof.to_dict()
            if not (wrong := [claim for claim in _CLAIMS if saved[claim] != replayed[claim]]):
                return proof
            errors.insert(0, ProofError(f"The edits hold, but do not give the saved {' or '.join(wrong)}."))
    except _MALFORMED as error:
        raise ProofError("This is not a proof as natlog saves it; use the output of --json or --explain.") from error
    raise errors[0]


def _edits(current: Term, saved: Sequence[Mapping[str, Any]]) -> Edits:
    edits = []
    for number, each in enumerate(saved, start=1):
        path, after = tuple(map(int, each["path"])), Term.from_json(each["term"])
        try:
            edits.append(Edit(path, current.at(path), after, str(each["rule"]), bool(each["reverse"])))
        except IndexError:
            raise ProofError(f"Step {number} edits something that the sentence does not have.") from None
        current = current.replaced(path, after)
    return tuple(edits)
