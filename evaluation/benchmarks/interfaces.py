"""`python -m evaluation.benchmarks.interfaces CORPUS`: few and many pages through each interface, beside a peer."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from evaluation.benchmarks.harness import NEWSLOOM, Command, measure, show, table_of
from evaluation.benchmarks.service import load, running_service
from evaluation.records.corpus import corpus_kind, read_examples
from newsloom import RawPage
from newsloom.extractor.workers import usable_cores
from newsloom.store.corpus import read_corpus
from newsloom.store.snapshot import Snapshot

_CLIENTS = 8
_BATCH = """
import pathlib, sys, newsloom
pages = (newsloom.RawPage(path.read_bytes()) for path in pathlib.Path(sys.argv[1]).iterdir())
for result in newsloom.Extractor().extract_many(pages, sys.argv[2]):
    print(result)
"""
_PEER_BATCH = """
import functools, multiprocessing, pathlib, sys, trafilatura
pages = (path.read_bytes() for path in pathlib.Path(sys.argv[1]).iterdir())
with multiprocessing.get_context("fork").Pool(int(sys.argv[2])) as pool:
    for result in pool.imap(functools.partial(trafilatura.extract, output_format="json", with_metadata=True), pages):
        print(result)
"""


def main(
    corpus: Annotated[Path, typer.Argument(help="A corpus of articles, threads or listings.")],
    pages: Annotated[int, typer.Option(min=2, help="The usual size; one page and ten times this are timed too.")] = 100,
    one_site: Annotated[bool, typer.Option(help="Go round the largest site's pages, and time templates too.")] = False,
) -> None:
    """Seconds for the whole program, start-up included. The service alone is already running."""
    kind = {"articles": "article", "threads": "thread"}.get(corpus_kind(corpus), "listing")
    if kind == "article":
        # Extraction is profiled on the benchmark pages, so these are the others.
        snapshots = [row.snapshot for row in read_corpus(corpus) if one_site or not row.benchmark]
    else:
        snapshots = [example.snapshot for example in read_examples(corpus)]
    if one_site:
        [(largest, _)] = Counter(snapshot.site for snapshot in snapshots).most_common(1)
        snapshots = [snapshot for snapshot in snapshots if snapshot.site == largest]
    sizes = (1, pages, 10 * pages)
    columns = [_time_interfaces(_spread(snapshots, size), kind, one_site) for size in sizes]
    table = table_of(f"Seconds on {usable_cores()} cores, for {kind}s", *(f"{size:,}" for size in sizes))
    for interface in columns[0]:
        table.add_row(interface, *(f"{column[interface]:.2f}" for column in columns))
    show(table)


def _spread(snapshots: Sequence[Snapshot], size: int) -> list[Snapshot]:
    """From all over the corpus, going round it if it is too small."""
    return list(islice(cycle(snapshots[:: max(1, len(snapshots) // size)]), size))


def _time_interfaces(snapshots: Sequence[Snapshot], kind: str, with_templates: bool) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        (saved := home / "pages").mkdir()
        for number, snapshot in enumerate(snapshots):
            (saved / f"{number}.html").write_bytes(snapshot.html)
        cores = str(usable_cores())
        extract: Command = [NEWSLOOM, "extract", saved, "--kind", kind]
        peer: Command = [NEWSLOOM.with_name("trafilatura"), "--json", "--with-metadata", "--parallel", cores]
        commands: dict[str, Command] = {
            "Python, `extract_many`": [sys.executable, "-c", _BATCH, saved, kind],
            "Python, trafilatura in a pool": [sys.executable, "-c", _PEER_BATCH, saved, cores],
            "`newsloom extract`": extract,
            "`trafilatura --input-dir`": [*peer, "--input-dir", saved],
        }
        if with_templates:
            site_file, url = home / "site.yaml", snapshots[0].url or f"https://{snapshots[0].site}/"
            commands["`newsloom template learn`"] = [NEWSLOOM, "template", "learn", site_file, saved, "--url", url]
            commands["`newsloom extract --templates`"] = [*extract, "--templates", site_file]
        seconds = {interface: measure(command, home).seconds for interface, command in commands.items()}
    with running_service() as service:
        stretch = load(service, [RawPage(snapshot.html) for snapshot in snapshots], _CLIENTS, kind)
    if stretch.failed:
        raise SystemExit(f"The service failed {stretch.failed} requests.")
    return seconds | {"`POST /extract`": stretch.seconds}


if __name__ == "__main__":
    typer.run(main)
