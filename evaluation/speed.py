"""`python -m evaluation.speed CORPUS`: CPU time beside the peers, start-up time, and how time grows with the page."""

import gc
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stderr, suppress
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import turbohtml
import typer
from rich import box
from rich.console import Console
from rich.table import Table

import newsloom
from evaluation.baselines import PEERS, require_peers
from newsloom.errors import NewsloomError
from newsloom.page import decode
from newsloom.progress import progress
from newsloom.store.corpus import read_corpus
from newsloom.store.snapshot import Snapshot

Tool = Callable[[str, Snapshot], object]

TOOLS: dict[str, Tool] = {
    "newsloom": lambda html, snapshot: newsloom.extract(html, snapshot.url, snapshot.fetched_at),
    "newsloom, from bytes": lambda _, snapshot: newsloom.extract(snapshot.html, snapshot.url, snapshot.fetched_at),
    **PEERS,
    "turbohtml article()": lambda html, _: turbohtml.parse(html).article(),
}

_YARDSTICK = "trafilatura"
# Tools take turns by the batch, so that a busy spell on the machine slows them alike.
_BATCH = 50
_REPEATS = 3
_PARAGRAPHS = (500, 5_000, 50_000)
_PARAGRAPH = "<p>The count is still going on in ward {}, and there is no result yet.</p>"
_FIRST_PAGE = "import newsloom; newsloom.extract('<h1>Bridge opens</h1><p>By Ann Lee, 4 May 2024<p>It is open.')"


def main(
    corpus: Annotated[Path, typer.Argument(help="A Parquet or JSON Lines corpus; its benchmark pages are timed.")],
    pages: Annotated[int | None, typer.Option(min=1, help="Time only the first so many pages.")] = None,
) -> None:
    """Time newsloom beside its peers, on one core and in one run."""
    try:
        require_peers()
        snapshots = (page.snapshot for page in read_corpus(corpus) if page.benchmark)
        times = time_tools(TOOLS, progress(islice(snapshots, pages), "Timing"))
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    if not times[_YARDSTICK]:
        raise SystemExit(f"{corpus}: there are no benchmark pages to time")
    start_up = f"Starting Python, importing newsloom and extracting a first page: {start_up_seconds():.2f} s"
    Console(width=120).print(_comparison(times), _scaling(), start_up)


def time_tools(tools: Mapping[str, Tool], snapshots: Iterable[Snapshot]) -> dict[str, list[float]]:
    """Each tool's CPU milliseconds for each page. A crash counts for as long as it took."""
    times: dict[str, list[float]] = {name: [] for name in tools}
    pages = ((decode(snapshot.html), snapshot) for snapshot in snapshots)
    with warnings.catch_warnings(action="ignore"):
        while batch := list(islice(pages, _BATCH)):
            for name, tool in tools.items():
                with redirect_stderr(StringIO()):
                    if not times[name]:  # Imports and dictionaries are not the first page's cost.
                        _milliseconds(tool, *batch[0])
                    gc.collect()  # Nor is one tool's garbage the next one's.
                    times[name] += [_milliseconds(tool, *page) for page in batch]
    return times


def start_up_seconds() -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", _FIRST_PAGE], check=True)
        return time.perf_counter() - started

    return float(np.median([once() for _ in range(_REPEATS)]))


def _milliseconds(tool: Tool, html: str, snapshot: Snapshot) -> float:
    started = time.process_time()
    with suppress(Exception):
        tool(html, snapshot)
    return 1000 * (time.process_time() - started)


def _comparison(times: Mapping[str, list[float]]) -> Table:
    yardstick = times[_YARDSTICK]
    headings = ("Mean CPU ms", "Median", "95th percentile", f"Mean beside {_YARDSTICK}")
    table = Table(f"{len(yardstick):,} pages", *headings, box=box.MARKDOWN)
    for name, own in times.items():
        figures = (np.mean(own), *np.percentile(own, [50, 95]))
        table.add_row(name, *(f"{figure:.1f}" for figure in figures), f"{sum(own) / sum(yardstick):.3f}")
    return table


def _scaling() -> Table:
    table = Table("Paragraphs", "KB", "CPU ms", "CPU ms for each 100 KB", box=box.MARKDOWN)
    for count in _PARAGRAPHS:
        html = "<h1>Election night</h1>" + "".join(map(_PARAGRAPH.format, range(count)))
        least = min(_milliseconds(TOOLS["newsloom"], html, Snapshot(b"", "")) for _ in range(_REPEATS))
        table.add_row(f"{count:,}", f"{len(html) / 1000:,.0f}", f"{least:.1f}", f"{least * 100_000 / len(html):.1f}")
    return table


if __name__ == "__main__":
    typer.run(main)
