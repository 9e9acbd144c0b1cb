"""Runs joblib's work on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from natlog.errors import InputError, ResourceError

_TIMEOUT = 10  # seconds to connect, and to wait for a first worker


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """In the block, whatever is given `n_jobs=-1` runs on the scheduler's workers."""
    try:
        from distributed import Client
    except ImportError:
        raise ResourceError("--scheduler needs Dask; run `pip install 'dask[distributed]'`.") from None
    from joblib import parallel_config

    try:
        client = Client(address, timeout=_TIMEOUT)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}; start one, or correct --scheduler.") from error
    with client:
        with parallel_config(backend="dask"):
            yield
