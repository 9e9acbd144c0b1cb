"""Each premise word with each hypothesis word of the same part of speech, after Bowman et al. (2015)."""

from natlog.features.case import Case, Features

VERSION = 1


def extract(case: Case, found: Features) -> None:
    old = {(token.norm, token.pos): token.i for token in case.premise.words}
    for new in case.hypothesis.words:
        for (word, pos), p in old.items():
            if pos == new.pos:
                found[f'premise has "{word}", hypothesis "{new.norm}"'] = (1.0, (p,), (new.i,))
