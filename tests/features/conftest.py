import pytest

from natlog.features.analyser import Analyser


@pytest.fixture(scope="session")
def case():
    """Makes the `Case` of two texts."""
    analyser = Analyser()
    return lambda premise, hypothesis: next(analyser.analyse([analyser.problem(premise, hypothesis)])).case()
