import pytest

from natlog.prover import Prover


@pytest.fixture(scope="session")
def attempt(parser):
    def attempt(premise, hypothesis, **options):
        *premises, claim = parser.parse_many([*([premise] if isinstance(premise, str) else premise), hypothesis])
        return Prover(**options).attempt(premises, claim)

    return attempt
