"""Orders retrieved passages by how well they entail a candidate answer."""

import natlog

passages = [
    "The Orlo lighthouse stands on a granite reef.",
    "A fire nearly destroyed the Orlo lighthouse in 1911.",
    "A winter storm destroyed the Orlo lighthouse in 1923. It was rebuilt in concrete.",
    "Fishermen feared that a storm would destroy the Orlo lighthouse.",
]
for ranked in natlog.rank("A storm destroyed the Orlo lighthouse.", passages):
    print(f"{ranked.support:.2f}  {ranked.passage}  [{ranked.reason}]")
