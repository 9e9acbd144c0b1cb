"""Runs joblib's work on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from joblib import ParallelBackendBase, parallel_config

from natlog.errors import InputError, NatlogError, ResourceError

_TIMEOUT = 10  # seconds to connect
_FIRST_WORKER = 60


class _Backend(ParallelBackendBase):  # type: ignore[misc]
    """joblib's own Dask backend waits for ever if the scheduler goes, and uses no cluster of one thread."""

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self._client = client

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, int(sum(self._client.nthreads().values())))

    def submit(self, func: Callable[[], Any], callback: Callable[[Any], None]) -> Any:
        with _cluster_errors():
            future = self._client.submit(func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> Any:
        with _cluster_errors():
            return future.result()


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """In the block, whatever is given `n_jobs=-1` runs on the scheduler's workers."""
    try:
        from distributed import Client
    except ImportError:
        raise ResourceError("--scheduler needs Dask; run `pip install 'dask[distributed]'`.") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures come back as exceptions
    try:
        client = Client(address, timeout=_TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}; start one, or correct --scheduler.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER)
        except TimeoutError as error:
            raise ResourceError(f"The scheduler at {address} has no worker; run `dask worker {address}`.") from error
        with parallel_config(backend=_Backend(client)):
            yield


@contextmanager
def _cluster_errors() -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except (CancelledError, ClosedClientError, ConnectionError) as error:
        raise NatlogError("The connection to the Dask scheduler was lost; start it again.") from error
    except KilledWorker as error:
        raise NatlogError("Worker after worker died on one batch; give each at least 1 GB of memory.") from error
