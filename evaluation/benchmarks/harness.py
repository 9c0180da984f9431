"""What the benchmarks share: timing a whole command, with its memory, and printing a table."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil
from rich import box
from rich.console import Console
from rich.table import Table

Command = Sequence[str | Path]

NEWSLOOM = Path(sys.executable).with_name("newsloom")
MB = 1e6


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float


def environment_with(home: Path) -> dict[str, str]:
    """None of the user's own settings, so that no benchmark writes to their database or runs their model."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("NEWSLOOM_", "MLFLOW_"))}
    return kept | {"NEWSLOOM_HOME": str(home)}


def measure(command: Command, home: Path) -> Cost:
    """Start-up is included, and memory is sampled twice a second."""
    started, peak = time.perf_counter(), 0.0
    with (
        TemporaryFile() as errors,
        subprocess.Popen(command, env=environment_with(home), stdout=subprocess.DEVNULL, stderr=errors) as running,
    ):
        while running.returncode is None:
            with suppress(psutil.Error):
                peak = max(peak, resident_megabytes(running.pid))
            with suppress(subprocess.TimeoutExpired):
                running.wait(0.5)
        if running.returncode:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode(errors='replace')}")
    return Cost(time.perf_counter() - started, peak)


def resident_megabytes(pid: int) -> float:
    """Summed over a process and all that it has started."""
    process = psutil.Process(pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / MB


def table_of(*headings: str) -> Table:
    return Table(*headings, box=box.MARKDOWN)


def show(*parts: Table | str) -> None:
    Console(width=120).print(*parts)
