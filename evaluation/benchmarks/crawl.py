"""`python -m evaluation.benchmarks.crawl CORPUS`: from fetch to store, beside Scrapy with trafilatura."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer
from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.benchmarks.loopback_sites import serving
from newsloom.extractor.workers import usable_cores

Command = list[str | Path]

_NEWSLOOM = Path(sys.executable).with_name("newsloom")


def main(corpus: Path, sites: int = 300, stories: int = 100, peer: bool = True, reextract: bool = True) -> None:
    """Each command is timed whole, start-up included. Memory is the peak of all its processes' resident sets."""
    heading = f"{sites} sites, {sites * stories:,} stories, {usable_cores()} cores"
    table = Table(heading, "Seconds", "Stories a second", "Records", "Peak MB", box=box.MARKDOWN)
    with serving(corpus, sites, stories) as urls, TemporaryDirectory() as name:
        folder = Path(name)
        (site_list := folder / "sites.txt").write_text("\n".join(urls))
        crawl: Command = [_NEWSLOOM, "crawl", site_list, "--delay=0", f"--max-pages={3 * stories + 10}"]
        runs: dict[str, tuple[Command, str]] = {
            "newsloom crawl": (crawl, "newsloom.db"),
            "  again, with nothing new": (crawl, "newsloom.db"),
            **{
                f"newsloom export to {kind}": ([_NEWSLOOM, "export", "-o", folder / f"out.{kind}"], "newsloom.db")
                for kind in ("jsonl", "csv", "parquet")
            },
        }
        if reextract:
            runs["newsloom reextract --all"] = ([_NEWSLOOM, "reextract", "--all"], "newsloom.db")
        if peer:
            command: Command = [sys.executable, "-m", "evaluation.benchmarks.crawl_peer", site_list, folder / "peer.db"]
            runs["Scrapy with trafilatura"] = (command, "peer.db")
        for label, (command, store) in runs.items():
            seconds, peak = _measure(command, folder)
            with closing(sqlite3.connect(folder / store)) as database:
                [records] = database.execute("SELECT count(*) FROM records").fetchone()
            rate = sites * stories / seconds
            table.add_row(label, f"{seconds:.1f}", f"{rate:.0f}", f"{records:,}", f"{peak / 1e6:.0f}")
        sizes = [sum(path.stat().st_size for path in folder.rglob(files)) for files in ("*.warc.gz", "newsloom.db")]
    Console(width=120).print(
        table, "The archive takes {:.0f} MB, and the database {:.0f} MB.".format(*(size / 1e6 for size in sizes))
    )


def _measure(command: Command, home: Path) -> tuple[float, int]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("NEWSLOOM_", "MLFLOW_"))}
    environment["NEWSLOOM_HOME"] = str(home)
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        process = psutil.Process(running.pid)
        while running.returncode is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            with suppress(subprocess.TimeoutExpired):
                running.wait(0.5)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    return time.perf_counter() - started, peak


if __name__ == "__main__":
    typer.run(main)
