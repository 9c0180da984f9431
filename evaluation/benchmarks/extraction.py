"""`python -m evaluation.benchmarks.extraction CORPUS`: CPU time beside the peers, and how it grows with the page."""

import gc
import time
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stderr, suppress
from dataclasses import dataclass
from io import StringIO
from itertools import batched, islice
from pathlib import Path
from typing import Annotated

import numpy as np
import turbohtml
import typer
from rich.table import Table

import newsloom
from evaluation.baselines import PEERS, require_peers
from evaluation.benchmarks.harness import show, table_of
from evaluation.records.corpus import corpus_kind, read_examples
from newsloom.errors import NewsloomError
from newsloom.page import decode
from newsloom.progress import progress
from newsloom.store.corpus import read_corpus
from newsloom.store.snapshot import Snapshot

Tool = Callable[[str, Snapshot], object]


@dataclass(frozen=True)
class Job:
    """What is timed on one kind of corpus."""

    extract: Callable[..., object]
    rivals: Mapping[str, Tool]
    parts: str
    part: str
    """The markup that is repeated to make a long page."""

    @property
    def tools(self) -> dict[str, Tool]:
        return {
            "newsloom": lambda html, snapshot: self.extract(html, snapshot.url, snapshot.fetched_at),
            "newsloom, from bytes": lambda _, snapshot: self.extract(snapshot.html, snapshot.url, snapshot.fetched_at),
            **self.rivals,
        }


_YARDSTICK = "trafilatura"
# Tools take turns by the batch, so that a busy spell on the machine slows them alike.
_BATCH = 50
_REPEATS = 3
_LENGTHS = (50, 500, 5_000)
_SENTENCE = "<p>The count is still going on in ward {0}, and there is no result yet.</p>"
_SIGNED = '<a class="author" href="/member/{0}">voter{0}</a> <span class="date">4 May 2024, 10:15</span>'
_ONLY_YARDSTICK = {_YARDSTICK: PEERS[_YARDSTICK]}
JOBS = {
    "articles": Job(
        newsloom.extract,
        {**PEERS, "turbohtml article()": lambda html, _: turbohtml.parse(html).article()},
        "Paragraphs",
        _SENTENCE,
    ),
    "threads": Job(
        newsloom.extract_thread,
        _ONLY_YARDSTICK,
        "Posts",
        f'<div class="post"><div>{_SIGNED}</div><div class="text">{_SENTENCE}</div></div>',
    ),
    "listings": Job(
        newsloom.extract_listing,
        _ONLY_YARDSTICK,
        "Entries",
        f'<div class="topic"><h3><a href="/topic/{{0}}">The count in ward {{0}} goes on</a></h3>{_SIGNED}</div>',
    ),
}


def main(
    corpus: Annotated[Path, typer.Argument(help="A corpus of articles, threads or listings.")],
    pages: Annotated[int | None, typer.Option(min=1, help="Time only the first so many pages.")] = None,
) -> None:
    """Time newsloom beside its peers, on one core and in one run."""
    try:
        require_peers()
        job = JOBS.get(kind := corpus_kind(corpus), JOBS["listings"])
        rows = (row for row in read_corpus(corpus) if row.benchmark) if kind == "articles" else read_examples(corpus)
        snapshots = (row.snapshot for row in rows)
        times = time_tools(job.tools, progress(islice(snapshots, pages), "Timing"))
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    if not times[_YARDSTICK]:
        raise SystemExit(f"{corpus}: there are no benchmark pages to time")
    show(_comparison(times), _scaling(job))


def time_tools(tools: Mapping[str, Tool], snapshots: Iterable[Snapshot]) -> dict[str, list[float]]:
    """Each tool's CPU milliseconds for each page. A crash counts for as long as it took."""
    times: dict[str, list[float]] = {name: [] for name in tools}
    pages = ((decode(snapshot.html), snapshot) for snapshot in snapshots)
    with warnings.catch_warnings(action="ignore"):
        for batch in batched(pages, _BATCH):
            for name, tool in tools.items():
                with redirect_stderr(StringIO()):
                    if not times[name]:  # Imports and dictionaries are not the first page's cost.
                        _milliseconds(tool, *batch[0])
                    gc.collect()  # Nor is one tool's garbage the next one's.
                    times[name] += [_milliseconds(tool, *page) for page in batch]
    return times


def _milliseconds(tool: Tool, html: str, snapshot: Snapshot) -> float:
    started = time.process_time()
    with suppress(Exception):
        tool(html, snapshot)
    return 1000 * (time.process_time() - started)


def _comparison(times: Mapping[str, list[float]]) -> Table:
    yardstick = times[_YARDSTICK]
    headings = ("Mean CPU ms", "Median", "95th percentile", f"Mean beside {_YARDSTICK}")
    table = table_of(f"{len(yardstick):,} pages", *headings)
    for name, own in times.items():
        figures = (np.mean(own), *np.percentile(own, [50, 95]))
        table.add_row(name, *(f"{figure:.1f}" for figure in figures), f"{sum(own) / sum(yardstick):.3f}")
    return table


def _scaling(job: Job) -> Table:
    table = table_of(job.parts, "KB", "CPU ms", "CPU ms for each 100 KB")
    for count in _LENGTHS:
        html = "<h1>Election night</h1>" + "".join(map(job.part.format, range(count)))
        least = min(_milliseconds(job.tools["newsloom"], html, Snapshot(b"", "")) for _ in range(_REPEATS))
        table.add_row(f"{count:,}", f"{len(html) / 1000:,.0f}", f"{least:.1f}", f"{least * 100_000 / len(html):.1f}")
    return table


if __name__ == "__main__":
    typer.run(main)
