"""Adapts the general model to a team's own labels: here, whether a fault report calls for a repair."""

from itertools import product

import natlog

parts = ["valve", "pump", "fan", "belt", "filter", "motor", "hose", "gauge"]
states = {"leaks": True, "rattles": True, "is cracked": True, "is new": False, "runs well": False, "was checked": False}
pairs = [
    (f"The {part} {state}.", f"The {part} needs repair.", "entailment" if faulty else "not_entailment")
    for part, (state, faulty) in product(parts, states.items())
]

model = natlog.train(pairs, base="general")
model.save("repairs.natlog")

engine = natlog.load("repairs.natlog")
for report in ("The boiler rattles.", "The boiler runs well."):
    print(report, engine.infer(report, "The boiler needs repair.").label)
