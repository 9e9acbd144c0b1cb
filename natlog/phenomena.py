"""The kinds of inference that a verdict used, in the scheme of the METALS corpus."""

METALS_CODES = {
    "A1": "emotion",
    "A2": "quantity",
    "A3": "spatial",
    "A4": "event",
    "B1": "hypernymy",
    "B2": "synonymy",
    "B3": "meronymy",
    "C1": "ellipsis",
    "C2": "extraction",
    "C3": "syntactic transformation",
}
