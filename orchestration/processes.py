"""A server's process: started with a log in the home, watched, and stopped with all that it has started."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from newsloom.errors import NewsloomError

_SECONDS_TO_START, _SECONDS_TO_STOP = 180, 15


@dataclass(frozen=True)
class Process:
    popen: subprocess.Popen[bytes]
    log: Path

    def check_alive(self) -> None:
        if self.popen.poll() is not None:
            raise NewsloomError(f"{self.log.stem} stopped with exit code {self.popen.returncode}; see {self.log}")

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not is_ready():
            self.check_alive()
            if time.monotonic() > deadline:
                raise NewsloomError(f"{self.log.stem} did not start within {_SECONDS_TO_START} s; see {self.log}")
            time.sleep(0.3)


@contextmanager
def running(module: Sequence[str], log: Path, environment: Mapping[str, str]) -> Iterator[Process]:
    """`module` is what follows `python -m`."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as output:
        command = [sys.executable, "-m", *module]
        popen = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield Process(popen, log)
    finally:
        _stop(popen)


def _stop(popen: subprocess.Popen[bytes]) -> None:
    """Dagster and MLflow start helpers that outlive a signal to the parent alone, some in sessions of their own."""
    family = []
    with suppress(psutil.NoSuchProcess):
        family = psutil.Process(popen.pid).children(recursive=True)
    with suppress(ProcessLookupError):
        os.killpg(popen.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        popen.wait(_SECONDS_TO_STOP)
    popen.kill()
    popen.wait()
    for survivor in psutil.wait_procs(family, timeout=3)[1]:
        with suppress(psutil.NoSuchProcess):
            survivor.kill()
