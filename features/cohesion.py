"""Whether the words that support a hypothesis belong together in the premise, or only occur in it."""

from itertools import pairwise

from natlog.features.case import WHOLE, Case, Features, add_share, count
from natlog.features.reading import Reading

VERSION = 1

_FAR = 5  # dependencies


def extract(case: Case, found: Features) -> None:
    premise, hypothesis, partner = case.premise, case.hypothesis, case.alignment.partner
    words = hypothesis.lexemes
    edges = [(h, above) for h in words if (above := hypothesis.governor[h]) >= 0]
    spans = [
        _distance(premise, partner[h], partner[above]) for h, above in edges if min(partner[h], partner[above]) >= 0
    ]
    if spans:
        found[f"linked words are at most {count(max(spans), _FAR)} dependencies apart in the premise"] = WHOLE
        add_share(
            found, "closeness in the premise of linked words", sum(1 / max(span, 1) for span in spans), len(edges)
        )
    places = [partner[h] for h in words if partner[h] >= 0]
    if len(places) > 1:
        add_share(found, "density of the aligned words in the premise", len(set(places)), max(places) - min(places) + 1)
        steps = [later - earlier for earlier, later in pairwise(places)]
        add_share(found, "share of aligned words that stay neighbours", sum(0 < step < 4 for step in steps), len(steps))
    if missing := [h for h in words if partner[h] < 0]:
        rarest = max(missing, key=lambda h: words[h].rarity)
        found["rarity of the rarest unaligned word"] = (words[rarest].rarity / 10, (), ())
    verb = next((token.i for token in hypothesis.sentence.roots), 0)
    shares = []
    for side in ([h for h in words if h < verb], [h for h in words if h > verb]):
        if total := sum(words[h].rarity for h in side):
            shares.append(sum(words[h].rarity for h in side if partner[h] >= 0) / total)
    if len(shares) == 2:
        add_share(found, "aligned share of the words before the main word", shares[0])
        add_share(found, "aligned share of the words after the main word", shares[1])
        add_share(found, "aligned share of the less aligned side of the main word", min(shares))


def _distance(premise: Reading, one: int, other: int) -> int:
    """The number of dependencies between two content words."""
    above: dict[int, int] = {}
    while one >= 0 and len(above) < _FAR and one not in above:
        above[one] = len(above)
        one = premise.governor[one]
    for steps in range(_FAR):
        if other in above:
            return min(steps + above[other], _FAR)
        other = premise.governor[other] if other >= 0 else other
    return _FAR
