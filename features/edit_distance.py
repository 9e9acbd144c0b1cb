"""The cheapest insertions, deletions and substitutions of words that turn the premise into the hypothesis."""

from rapidfuzz.distance import LCSseq, Levenshtein

from natlog.features.case import WHOLE, Case, Features, add_share, count

VERSION = 1

_LONGEST = 3  # words of an edit that is spelled out


def extract(case: Case, found: Features) -> None:
    premise, hypothesis = case.premise, case.hypothesis
    old, new = ([side.keys[token.i] for token in side.words] for side in (premise, hypothesis))
    sizes = {"insert": 0, "delete": 0, "replace": 0, "equal": 0}
    for edit, start, end, new_start, new_end in Levenshtein.opcodes(old, new).as_list():
        sizes[edit] += max(end - start, new_end - new_start)
    add_share(found, "word edit similarity", sizes["equal"], sum(sizes.values()))
    add_share(found, "share of the hypothesis that is in the premise in order", LCSseq.similarity(old, new), len(new))
    for edit in ("insert", "delete", "replace"):
        found[f"share of words to {edit}"] = (sizes[edit] / (len(old if edit == "delete" else new) or 1), (), ())
    inserted, deleted, replaced = (count(sizes[edit], _LONGEST) for edit in ("insert", "delete", "replace"))
    found[f"words to insert: {inserted}, delete: {deleted}, replace: {replaced}"] = WHOLE
