"""One worker process. It shares no pipe or lock with another, so it can die at any moment and harm none of them."""

import ctypes
import gc
import multiprocessing
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Literal

from newsloom.errors import NewsloomError

# Forking a process that already runs OpenMP or Dagster threads can deadlock.
_SPAWN = multiprocessing.get_context("spawn")
_PR_SET_PDEATHSIG = 1
# Starting a process also reaps those that have ended, which would race with another thread's `join`.
_children = threading.Lock()


@dataclass(frozen=True)
class Failure:
    """What a batch gives in place of a page's result."""

    kind: Literal["timeout", "died", "error"]
    message: str


class WorkerError(NewsloomError):
    """A worker cannot be started, which is no page's fault."""


class WorkerProcess:
    """One thread starts it and gives it tasks, which are pickled functions. Any thread may `retire` it."""

    def __init__(self, warm_up: bytes) -> None:
        self._warm_up = warm_up
        self._process: BaseProcess | None = None
        self._retired = False

    def start(self) -> None:
        """Unless it runs already."""
        if self._process:
            return
        self._spawn()
        outcome = self._answer(None) if self._hand_over(self._warm_up) else self._died()
        if isinstance(outcome, Failure):
            self.stop()
            raise WorkerError(f"A worker process could not start: {outcome.message}")

    def run(self, task: bytes, deadline: float) -> Any:
        """The task's result or a `Failure`. The clock starts once the worker has imported what the task needs."""
        for _ in range(2):  # A worker may have been killed while it was idle.
            self.start()
            if self._hand_over(task):
                return self._answer(deadline)
            failure = self._died()
        return failure

    def stop(self) -> int | None:
        """Gives its exit code."""
        with _children:
            process, self._process = self._process, None
            if not process:
                return None
            process.kill()
            process.join()
        self._pipe.close()
        return process.exitcode

    def retire(self) -> None:
        with _children:
            self._retired = True
            if self._process:
                self._process.kill()

    def _spawn(self) -> None:
        with _children:
            if self._retired:
                raise WorkerError("The workers have been stopped.")
            _keep_interrupts_from_children()
            try:
                self._pipe, far_end = _SPAWN.Pipe()
                with far_end:
                    process = _SPAWN.Process(target=_work, args=[far_end], daemon=True)
                    process.start()
            except (OSError, AssertionError) as error:  # The second is how a daemon process is refused children.
                raise WorkerError(f"A worker process could not start: {error}") from error
            except RuntimeError:  # This is itself a new worker, and is running its parent's script.
                raise WorkerError('A script that starts workers needs `if __name__ == "__main__":`.') from None
            self._process = process

    def _hand_over(self, task: bytes) -> bool:
        try:
            self._pipe.send_bytes(task)
            self._pipe.recv_bytes()
        except EOFError, OSError:
            return False
        return True

    def _answer(self, deadline: float | None) -> Any:
        try:
            if self._pipe.poll(deadline):
                return self._pipe.recv()
        except EOFError, OSError:
            return self._died()
        self.stop()
        return Failure("timeout", f"no answer within {deadline:g} s")

    def _died(self) -> Failure:
        return Failure("died", f"the worker died with exit code {self.stop()}")


def _keep_interrupts_from_children() -> None:
    """Ctrl-C is the parent's to handle. A child inherits this thread's mask, so it is deaf even while it starts."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it would clear the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _work(pipe: Connection) -> None:
    if sys.platform == "linux":  # An idle worker sees its parent's pipe close, but one that hangs does not.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            pipe.send_bytes(b"")
            pipe.send_bytes(_outcome(task))
            _free_dead_pages()


def _free_dead_pages() -> None:
    """Python collects by the number of objects, and does not see the megabytes of DOM that a few cycles hold."""
    gc.collect()
    gc.freeze()  # What outlives a task is a module or a cache, and the next collection need not walk it again.


def _outcome(task: Callable[[], object]) -> bytes:
    outcome = attempt(lambda: pickle.dumps(task()))
    return pickle.dumps(outcome) if isinstance(outcome, Failure) else outcome


def attempt[Result](task: Callable[[], Result]) -> Result | Failure:
    try:
        return task()
    except NewsloomError as error:
        return Failure("error", str(error))
    except Exception as error:
        return Failure("error", f"{type(error).__name__}: {error}")
