"""Teaches the prover the terms of a field."""

from pathlib import Path

import natlog

premise, hypothesis = "The patient takes no anticoagulants.", "The patient takes apixaban."
print("Without the lexicon:", natlog.prove(premise, hypothesis).label)

engine = natlog.load(lexicon=Path(__file__).parent / "medicines.txt")
print("With it:", engine.infer(premise, hypothesis))

# Every application takes the engine.
print(natlog.check("She was given apixaban.", ["She was given an anticoagulant."], engine=engine))
