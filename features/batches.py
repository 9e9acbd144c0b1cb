"""Runs a function over batches of problems, in order, here or on joblib's workers."""

import hashlib
import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from natlog.collector import paused_collector
from natlog.errors import InputError
from natlog.features.analyser import Problem

T = TypeVar("T")
Work = Callable[[list[Problem]], T]

_PAIRS = 256
_CHARACTERS = 200_000  # of distinct premises in a batch, which bounds memory on long documents
_WINDOW = 32  # batches for each worker, at most
_GROWTH = 4  # of one window over the last


def batches(problems: Iterable[Problem]) -> Iterator[list[Problem]]:
    """Cuts that depend only on the input, so that any number of workers parses the same batches."""
    batch: list[Problem] = []
    seen: set[str] = set()
    size = 0
    try:
        for problem in problems:
            batch.append(problem)
            for text in (*problem.premises, problem.hypothesis):
                text = text if isinstance(text, str) else text.text
                size += 0 if text in seen else len(text)
                seen.add(text)
            if len(batch) == _PAIRS or size >= _CHARACTERS:
                yield batch
                batch, seen, size = [], set(), 0
    except InputError:  # the rows before a bad one still get their results
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])


def map_batches(work: Work[T], problems: Iterable[Problem], n_jobs: int = 1) -> Iterator[T]:
    """`work`'s result for each batch. With several jobs it must be picklable; each worker unpickles it once."""
    if isinstance(n_jobs, bool) or not isinstance(n_jobs, int) or n_jobs == 0:
        raise InputError(f"The number of jobs is {n_jobs!r}; give a positive whole number, or -1 for one per core.")
    pending = batches(problems)
    return map(paused_collector()(work), pending) if n_jobs == 1 else _in_parallel(work, pending, n_jobs)


def _in_parallel(work: Work[T], pending: Iterator[list[Problem]], n_jobs: int) -> Iterator[T]:
    from joblib import Parallel, delayed, effective_n_jobs

    payload = pickle.dumps(work)
    key = hashlib.sha256(payload).hexdigest()
    workers, failures = effective_n_jobs(n_jobs), list[Exception]()

    def readable() -> Iterator[list[Problem]]:
        try:
            yield from pending
        except Exception as error:  # raised in its turn
            failures.append(error)

    # joblib would read any input to its end, so it gets a window at a time. The next is read while that one runs.
    source = readable()
    window = list(islice(source, 2 * workers))
    with Parallel(n_jobs, return_as="generator", batch_size=1) as parallel:
        while window:
            tasks, window = [delayed(_run)(key, payload, batch) for batch in window], []
            for result in parallel(tasks):
                yield result
                window += islice(source, min(_GROWTH, _WINDOW * workers - len(window)))
    if failures:
        raise failures[0]


_loaded: dict[str, Work[Any]] = {}


@paused_collector()
def _run(key: str, payload: bytes, batch: list[Problem]) -> Any:
    if (work := _loaded.get(key)) is None:
        _loaded.clear()
        work = _loaded[key] = pickle.loads(payload)
    return work(batch)
