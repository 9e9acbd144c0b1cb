"""Rebuilds the tables of docs/comparison.md: natlog beside three neural models on public data.

python benchmarks/comparison.py [--write]

It needs the neural extra and the corpora in NATLOG_DATA. The neural models' answers are kept in natlog's cache
folder, so only the first run takes half an hour of CPU time.
"""

from collections import Counter

from comparison_sets import METALS, PEERS, SETS, Answers, load
from pages import publish

import natlog
from natlog.evaluation.comparison import Comparison, System
from natlog.evaluation.tables import Table, percent
from natlog.phenomena import METALS_CODES
from natlog.reports.markup import markdown_table
from natlog.syntax.resources import cache_folder

OTHER_MODELS = ("captions", "prover")


def compare_all(peers, others=()) -> dict:
    """`general` against the peers, which share one size of sample, on every set."""
    answers = [Answers(peer, cache_folder() / "comparison") for peer in peers]
    engine, found = natlog.load(), {}
    for data in SETS:
        gold = load(data).prepared(sample=peers[0].sample)
        against = {name: name for name in others} | {each.peer.title: each.on(gold) for each in answers}
        by = "category" if data is METALS else ()
        found[data] = natlog.compare(gold, against, engine, audit=False, by=by)
    return found


def marked(system: System) -> str:
    """A peer's accuracy, with an arrow if McNemar's test tells it from `general`."""
    if system.kind == "natlog" or system.gap.mcnemar_p >= 0.05:
        return percent(system.accuracy)
    return percent(system.accuracy) + (" ↑" if system.gap.difference > 0 else " ↓")


def names(found: dict) -> list[str]:
    return [system.name.removeprefix("natlog ") for system in found[METALS].systems]


def accuracy_table(found: dict[object, Comparison]) -> Table:
    rows = []
    for data, each in found.items():
        size, whole = len(each.gold.pairs), each.gold.sampled_from
        majority = max(Counter(each.gold.truth.tolist()).values()) / size
        title = data.title + " (dev)" * (data.role == "development")
        pairs = f"{size:,} of {whole:,}" if whole else f"{size:,}"
        rows.append((title, pairs, percent(majority), *map(marked, each.systems)))
    return Table("", ("Set", "Pairs", "Majority", *names(found)), rows)


def metals_table(found: dict[object, Comparison]) -> Table:
    slices = found[METALS].slices["category"]
    rows = [
        (name, f"{slices[name].scored:,}", *map(percent, slices[name].accuracy.values()))
        for name in METALS_CODES.values()
        if name in slices
    ]
    return Table("", ("Category", "Pairs", *names(found)), rows)


def recall_table(found: dict[object, Comparison]) -> Table:
    each = next(each for data, each in found.items() if data.title == "Breaking NLI")
    rows = [
        (label, f"{own.support:,}", *(percent(system.runs[0].per_class[label].recall) for system in each.systems))
        for label, own in each.systems[0].runs[0].per_class.items()
    ]
    return Table("", ("Gold label", "Pairs", *names(found)), rows)


def proof_table(found: dict[object, Comparison]) -> Table:
    peer, rows = PEERS[0].title, []
    for data, each in found.items():
        refuted = [
            one for one in each.disagreements if one.proved and one.labels[peer] != next(iter(one.labels.values()))
        ]
        counts = (
            len(refuted),
            sum(one.natlog_is_right for one in refuted),
            sum(one.labels[peer] == one.gold for one in refuted),
        )
        rows.append((data.title, percent(each.proofs.coverage), percent(each.proofs.precision), *map(str, counts)))
    header = (
        "Set",
        "Proved, %",
        "Proofs that match gold, %",
        f"Refutes {peer}",
        "Gold is with the proof",
        f"With {peer}",
    )
    return Table("", header, rows)


if __name__ == "__main__":
    small = compare_all(PEERS[:2], OTHER_MODELS)
    large = compare_all(PEERS[2:])
    tables = {
        "accuracy": accuracy_table(small),
        "bart": accuracy_table(large),
        "metals": metals_table(small),
        "recall": recall_table(small),
        "proofs": proof_table(small),
    }
    parts = {name: markdown_table(table) for name, table in tables.items()}
    cut = sum(system.truncated or 0 for each in (*small.values(), *large.values()) for system in each.systems)
    versions = "|".join(f"{name}:{value}" for name, value in small[METALS].engine.versions.items())
    parts["signature"] = f"Measured with `{versions}`. Inputs that a neural model truncated: {cut}."
    publish("comparison.md", parts)
