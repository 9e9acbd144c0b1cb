import os

import pytest

from natlog.syntax import load_parser


def pytest_collection_modifyitems(items):
    if not os.environ.get("NATLOG_DATA"):
        for item in items:
            if item.get_closest_marker("corpora"):
                item.add_marker(pytest.mark.skip(reason="NATLOG_DATA is not set"))


@pytest.fixture(scope="session")
def parser():
    return load_parser()
