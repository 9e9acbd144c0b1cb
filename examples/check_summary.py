"""Checks a summary of a lease against the lease."""

from pathlib import Path

import natlog

here = Path(__file__).parent
findings = natlog.check(here / "lease.md", here / "lease_summary.txt")

for finding in findings:
    print(f"{finding.label:<13}{finding.claim}")
    for passage in finding.evidence:
        print(f"{'':<13}characters {passage.start} to {passage.end}: {passage.statement}")
    print(f"{'':<13}{finding.reason}")
print(findings.summary)
