"""The natural-logic prover."""
