"""`python -m evaluation.benchmarks.crawl CORPUS`: from fetch to store, beside Scrapy with trafilatura."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from evaluation.benchmarks.harness import MB, NEWSLOOM, Command, measure, show, table_of
from evaluation.benchmarks.loopback_sites import serving
from newsloom.extractor.workers import usable_cores


def main(corpus: Path, sites: int = 300, stories: int = 100, peer: bool = True, reextract: bool = True) -> None:
    """Crawl loopback sites whose stories are the corpus's pages, and export and re-extract what was stored."""
    heading = f"{sites} sites, {sites * stories:,} stories, {usable_cores()} cores"
    table = table_of(heading, "Seconds", "Stories a second", "Records", "Peak MB")
    with serving(corpus, sites, stories) as urls, TemporaryDirectory() as name:
        folder = Path(name)
        (site_list := folder / "sites.txt").write_text("\n".join(urls))
        crawl: Command = [NEWSLOOM, "crawl", site_list, "--delay=0", f"--max-pages={3 * stories + 10}"]
        runs: dict[str, tuple[Command, str]] = {
            "newsloom crawl": (crawl, "newsloom.db"),
            "  again, with nothing new": (crawl, "newsloom.db"),
            **{
                f"newsloom export to {kind}": ([NEWSLOOM, "export", "-o", folder / f"out.{kind}"], "newsloom.db")
                for kind in ("jsonl", "csv", "parquet")
            },
        }
        if reextract:
            runs["newsloom reextract --all"] = ([NEWSLOOM, "reextract", "--all"], "newsloom.db")
        if peer:
            command: Command = [sys.executable, "-m", "evaluation.benchmarks.crawl_peer", site_list, folder / "peer.db"]
            runs["Scrapy with trafilatura"] = (command, "peer.db")
        for label, (command, store) in runs.items():
            seconds, peak = measure(command, folder)
            with closing(sqlite3.connect(folder / store)) as database:
                [records] = database.execute("SELECT count(*) FROM records").fetchone()
            rate = sites * stories / seconds
            table.add_row(label, f"{seconds:.1f}", f"{rate:.0f}", f"{records:,}", f"{peak:.0f}")
        sizes = [sum(path.stat().st_size for path in folder.rglob(files)) for files in ("*.warc.gz", "newsloom.db")]
    show(table, "The archive takes {:.0f} MB, and the database {:.0f} MB.".format(*(size / MB for size in sizes)))


if __name__ == "__main__":
    typer.run(main)
