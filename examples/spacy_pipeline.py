"""Adds polarity to your own spaCy pipeline, and judges its Docs without parsing them again."""

import spacy

import natlog
from natlog.syntax.resources import find_parser

nlp = spacy.load(find_parser())  # or "en_core_web_md", if you have installed it
nlp.add_pipe("natlog")

doc = nlp("No dog that chases cats barks. Every cat sleeps.")
for token in doc:
    if token._.polarity:
        print(f"{token.text:<8}{token._.polarity:<14}{token._.projectivity}")

# A Doc is taken as it stands, so a corrected parse changes the verdict.
premise = nlp("A guard watched a man with a telescope.")
hypothesis = "A man with a telescope was watched."
with_, watched, man = premise[5], premise[2], premise[4]
for head in (watched, man):
    with_.head = head
    print(f"With “with” under “{head}”: {natlog.prove(premise, hypothesis).label}")
