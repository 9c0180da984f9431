"""Running one function over many pages, so that a page that hangs or kills its worker costs only itself."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeVar

from pebble import ProcessExpired, ProcessPool

from newsloom.errors import NewsloomError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Seconds that one page may take.
DEADLINE = 30.0

_QUEUED_PER_WORKER = 32


@dataclass(frozen=True)
class Failure:
    kind: Literal["timeout", "died", "error"]
    message: str


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_with_deadline(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    deadline: float = DEADLINE,
    workers: int | None = None,
    warm_up: Callable[[], object] | None = None,
) -> Iterator[tuple[Item, Result | Failure]]:
    """Yield each item with its result, in order. `warm_up` runs once in each worker, outside any deadline."""
    workers = workers or usable_cores()
    pending: deque[tuple[Item, Future[Result]]] = deque()
    with worker_processes(workers, warm_up) as pool:
        for item in items:
            pending.append((item, pool.schedule(function, [item], timeout=deadline)))
            if len(pending) >= workers * _QUEUED_PER_WORKER:
                yield _outcome(*pending.popleft(), deadline)
        while pending:
            yield _outcome(*pending.popleft(), deadline)


@contextmanager
def worker_processes(workers: int, warm_up: Callable[[], object] | None) -> Iterator[ProcessPool]:
    # Forking a process that already runs OpenMP or Dagster threads can deadlock.
    pool = ProcessPool(workers, initializer=warm_up, context=multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.stop()
        pool.join()


def _outcome(item: Item, future: Future[Result], deadline: float) -> tuple[Item, Result | Failure]:
    try:
        return item, future.result()
    except Exception as error:
        return item, failure_of(error, deadline)


def failure_of(error: Exception, deadline: float) -> Failure:
    match error:
        case TimeoutError():
            return Failure("timeout", f"no answer within {deadline:g} s")
        case ProcessExpired():
            return Failure("died", f"the worker died with exit code {error.exitcode}")
        case NewsloomError():
            return Failure("error", str(error))
    return Failure("error", f"{type(error).__name__}: {error}")
