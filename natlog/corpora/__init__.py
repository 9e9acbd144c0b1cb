"""Pairs from any file or table that a user has."""

from natlog.corpora.reader import Pairs, as_pairs, read_aligned, read_pairs

__all__ = ["Pairs", "as_pairs", "read_aligned", "read_pairs"]
