"""`python -m evaluation.benchmarks.review CORPUS`: how long a correction waits for the review page, in Chromium."""

import os
import random
import shutil
import time
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from playwright.sync_api import Page, sync_playwright

from evaluation.benchmarks.service import running_service
from newsloom.home import Home
from newsloom.monitor import review_queue
from newsloom.monitor.archived import archive_page
from newsloom.store.corpus import read_corpus
from newsloom.store.database import Database
from newsloom.store.snapshot import Snapshot

_STEPS = ("Key 1, until the title is chosen", "A click, until the title has changed", "Enter, until the next page")
_OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def main(
    corpus: Annotated[Path, typer.Argument(help="A corpus of articles.")],
    pages: Annotated[int, typer.Option(min=1)] = 100,
) -> None:
    """Correct the title of some pages, chosen at random, as a person would: a key, a click and Enter."""
    os.environ.pop("NEWSLOOM_DATABASE_URL", None)
    with_address = {page.snapshot.digest: page.snapshot for page in read_corpus(corpus) if page.snapshot.url}
    snapshots = random.Random(0).sample(list(with_address.values()), min(pages, len(with_address)))
    with running_service() as service, sync_playwright() as playwright:
        _queue(service.home, snapshots)
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_OFFLINE).new_page()
        tab.goto(f"http://{service.address}/#/queue")
        seconds = np.array([_correct(tab) for _ in snapshots])
    for step, taken in zip((*_STEPS, "All three"), (*seconds.T, seconds.sum(axis=1)), strict=True):
        median, high, most = np.percentile(taken, (50, 95, 100)) * 1000
        typer.echo(f"{step}: median {median:.0f} ms, 95th percentile {high:.0f} ms, most {most:.0f} ms")


def _queue(home: Home, snapshots: list[Snapshot]) -> None:
    with Database(home) as database:
        for snapshot in snapshots:
            archive_page(home, database, replace(snapshot, fetched_at=snapshot.fetched_at or datetime.now(UTC)))
            review = review_queue.Review(snapshot.digest, snapshot.site, snapshot.url or "", "benchmark", 0)
            with database.writing() as connection:
                review_queue.add(connection, review)


def _correct(tab: Page) -> np.ndarray:
    """The seconds of each step. They include Playwright's own time."""
    line = tab.locator(".line").last
    line.wait_for()
    times = [time.perf_counter()]
    tab.keyboard.press("1")
    tab.locator(".card.active[data-field=title]").wait_for()
    times.append(time.perf_counter())
    line.click()
    tab.locator(".card.active .yours").wait_for()
    times.append(time.perf_counter())
    tab.keyboard.press("Enter")
    tab.locator(".stage:not(:has(.yours))").wait_for()
    return np.diff([*times, time.perf_counter()])


if __name__ == "__main__":
    typer.run(main)
