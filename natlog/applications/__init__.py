"""Entailment put to work: checking claims against documents, paraphrases, ranking and deduplication."""
