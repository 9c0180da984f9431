"""Running one function over many pages, so that a page that hangs or kills its worker costs only itself."""

import atexit
import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, Self

from newsloom.errors import InputError
from newsloom.extractor.worker_process import Failure, WorkerProcess

# Seconds that one page may take.
DEADLINE = 30.0

_QUEUED_PER_WORKER = 32


class Workers:
    """Processes that take tasks in turn, each attended by a thread.

    The pools of the standard library and of Pebble share one queue among their workers, and break as a whole when a
    worker is killed at the wrong moment.
    """

    def __init__(self, count: int, warm_up: Callable[[], object] | None, deadline: float) -> None:
        if count < 1:
            raise InputError(f"There cannot be {count} workers. By default there is one for each core.")
        self._deadline = deadline
        self._jobs: SimpleQueue[tuple[bytes, Future[Any]] | None] = SimpleQueue()
        first_task = pickle.dumps(partial(_warm_up, warm_up))
        self._processes = [WorkerProcess(first_task) for _ in range(count)]
        self._threads = [threading.Thread(target=self._attend, args=[each], daemon=True) for each in self._processes]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        atexit.register(self.__exit__)  # A generator of results that is not read to its end may never get there.
        return self

    def __exit__(self, *_: object) -> None:
        atexit.unregister(self.__exit__)
        for process in self._processes:
            process.retire()
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()

    def submit[Result](self, task: Callable[[], Result]) -> Future[Result | Failure]:
        """The future raises a `WorkerError` if no worker can be started."""
        future: Future[Result | Failure] = Future()
        self._jobs.put((pickle.dumps(task), future))
        return future

    def _attend(self, process: WorkerProcess) -> None:
        while job := self._next_job(process):
            task, future = job
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(process.run(task, self._deadline))
                except Exception as error:
                    future.set_exception(error)
        process.stop()

    def _next_job(self, process: WorkerProcess) -> tuple[bytes, Future[Any]] | None:
        """While a worker starts, the jobs go to the others. If it cannot, it tries again for its next job."""
        with suppress(Exception):
            process.start()
        return self._jobs.get()


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return os.process_cpu_count() or 1


def map_with_deadline[Item, Result](
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    deadline: float = DEADLINE,
    workers: int | None = None,
    warm_up: Callable[[], object] | None = None,
) -> Iterator[tuple[Item, Result | Failure]]:
    """Yield each item with its result, in order. `warm_up` runs once in each worker, outside any deadline."""
    workers = workers or usable_cores()
    pending: deque[tuple[Item, Future[Result | Failure]]] = deque()
    with Workers(workers, warm_up, deadline) as pool:
        for item in items:
            pending.append((item, pool.submit(partial(function, item))))
            if len(pending) >= workers * _QUEUED_PER_WORKER:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        yield from ((item, future.result()) for item, future in pending)


def _warm_up(step: Callable[[], object] | None) -> None:
    """What the step returns stays in the worker."""
    if step:
        step()
