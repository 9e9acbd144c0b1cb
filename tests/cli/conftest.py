import signal
import warnings
from typing import NamedTuple

import pytest

from natlog.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `natlog` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def cli(*arguments):
        handler = signal.getsignal(signal.SIGTERM)
        with pytest.raises(SystemExit) as ended, warnings.catch_warnings():
            main([str(argument) for argument in arguments])
        signal.signal(signal.SIGTERM, handler)
        return Result(ended.value.code, *capsys.readouterr())

    return cli
