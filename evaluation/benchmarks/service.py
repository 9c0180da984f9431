"""`python -m evaluation.benchmarks.service CORPUS`: `newsloom serve` under load, beside `Extractor.extract_many`."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import urlencode, urlsplit

import numpy as np
import typer
from rich.table import Table

from evaluation.benchmarks.harness import NEWSLOOM, Command, environment_with, resident_megabytes, show, table_of
from newsloom import Extractor, RawPage
from newsloom.errors import NewsloomError
from newsloom.extractor.workers import usable_cores
from newsloom.home import Home
from newsloom.store.corpus import read_corpus

_WARM_UP_PAGES = 200
_STRETCHES = 10


@dataclass(frozen=True)
class Service:
    pid: int
    address: str
    home: Home


@dataclass(frozen=True)
class Stretch:
    """A part of the load, after which memory is read."""

    latencies: list[float]
    failed: int
    seconds: float
    megabytes: float


def main(
    corpus: Annotated[Path, typer.Argument(help="A corpus of articles.")],
    requests: Annotated[int, typer.Option(min=_STRETCHES)] = 50_000,
    clients: Annotated[int, typer.Option(min=1)] = 32,
) -> None:
    """The batch reads the corpus before the load and after it. The clients run on the same cores as the service."""
    try:
        pages = [RawPage(row.snapshot.html, row.snapshot.url, row.snapshot.fetched_at) for row in read_corpus(corpus)]
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    before = batch_rate(pages)
    with running_service() as service:
        load(service, list(islice(cycle(pages), _WARM_UP_PAGES)), clients)
        endless = cycle(pages)
        size = requests // _STRETCHES
        stretches = [load(service, list(islice(endless, size)), clients) for _ in range(_STRETCHES)]
    show(_memory(stretches), _summary(stretches, [before, batch_rate(pages)], clients))


def batch_rate(pages: Sequence[RawPage]) -> float:
    """Pages a second, once the workers have started."""
    results = Extractor().extract_many([*islice(cycle(pages), _WARM_UP_PAGES), *pages], "auto")
    finished = [time.perf_counter() for _ in results]
    return len(pages) / (finished[-1] - finished[_WARM_UP_PAGES - 1])


@contextmanager
def running_service() -> Iterator[Service]:
    """With an empty home, so that it serves the shipped ranker, as the batch does."""
    command: Command = [NEWSLOOM, "serve", "--port", "0"]
    with (
        TemporaryDirectory() as home,
        subprocess.Popen(command, env=environment_with(Path(home)), stderr=subprocess.PIPE, text=True) as process,
    ):
        try:
            assert process.stderr
            if not (greeting := process.stderr.readline()).startswith("Serving on"):
                raise SystemExit(greeting + process.stderr.read())
            threading.Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
            yield Service(process.pid, urlsplit(greeting.split()[-1]).netloc, Home(Path(home)))
        finally:
            process.terminate()


def load(service: Service, pages: list[RawPage], clients: int, kind: str = "auto") -> Stretch:
    waiting = iter(pages)

    def client(_: int) -> list[tuple[float, bool]]:
        connection = HTTPConnection(service.address)
        answers = [_request(connection, page, kind) for page in waiting]
        connection.close()
        return answers

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        answers = [answer for own in threads.map(client, range(clients)) for answer in own]
    seconds = time.perf_counter() - started
    resident = resident_megabytes(service.pid)
    return Stretch([latency for latency, _ in answers], sum(not ok for _, ok in answers), seconds, resident)


def _request(connection: HTTPConnection, page: RawPage, kind: str) -> tuple[float, bool]:
    about = {"kind": kind, "url": page.url, "fetched_at": page.fetched_at and page.fetched_at.isoformat()}
    started = time.perf_counter()
    try:
        connection.request("POST", f"/extract?{urlencode([pair for pair in about.items() if pair[1]])}", page.html)
        with connection.getresponse() as reply:
            ok = bool(reply.read()) and reply.status == 200
    except OSError, HTTPException:
        connection.close()
        ok = False
    return time.perf_counter() - started, ok


def _memory(stretches: Sequence[Stretch]) -> Table:
    table = table_of("Requests so far", "Pages a second", "MB in all processes")
    for number, stretch in enumerate(stretches, start=1):
        size = len(stretch.latencies)
        table.add_row(f"{number * size:,}", f"{size / stretch.seconds:.0f}", f"{stretch.megabytes:.0f}")
    return table


def _summary(stretches: Sequence[Stretch], batch_rates: Sequence[float], clients: int) -> Table:
    latencies = [latency for stretch in stretches for latency in stretch.latencies]
    rate = len(latencies) / sum(stretch.seconds for stretch in stretches)
    median, slow = 1000 * np.percentile(latencies, [50, 99])
    table = table_of(f"{usable_cores()} cores, {clients} clients", "")
    table.add_row("Batch, pages a second, before and after", ", ".join(f"{each:.0f}" for each in batch_rates))
    table.add_row("Service, pages a second", f"{rate:.0f}")
    table.add_row("Beside the faster batch", f"{rate / max(batch_rates):.0%}")
    table.add_row("Failed requests", f"{sum(stretch.failed for stretch in stretches)} of {len(latencies):,}")
    table.add_row("Latency in ms: median, 99th percentile", f"{median:.0f}, {slow:.0f}")
    return table


if __name__ == "__main__":
    typer.run(main)
