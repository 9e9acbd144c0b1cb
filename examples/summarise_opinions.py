"""Drops reviews that others entail, and finds what most reviewers say."""

from pathlib import Path

import natlog

reviews = (Path(__file__).parent / "reviews.txt").read_text(encoding="utf-8").splitlines()
result = natlog.dedupe(reviews)

print(result.explanation())
print("\nMost often said:")
for statement in result.summary(3):
    print(f"{statement.support} of {len(reviews)}: {statement.text}")
