"""`python -m evaluation.benchmarks.cluster CORPUS`: extraction on Ray beside the local run, on the same cores."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import batched, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import pyarrow.parquet as pq
import typer
from warcio import StatusAndHeaders, WARCWriter

from evaluation.benchmarks.harness import NEWSLOOM, measure, show, table_of
from newsloom.errors import NewsloomError
from newsloom.extractor.workers import usable_cores
from newsloom.store.corpus import read_corpus

# As in a day's crawl of one site.
_PAGES_IN_A_WARC = 50


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    output: Path

    @property
    def rows(self) -> list[str]:
        return sorted(map(repr, pq.read_table(self.output).to_pylist()))


def main(
    corpus: Annotated[Path, typer.Argument(help="A Parquet corpus of articles.")],
    copies: Annotated[int, typer.Option(min=1, help="How many times the input holds the corpus.")] = 3,
) -> None:
    """Time the whole command. Start-up is its time on one page for each core, and the rates leave that out."""
    columns = ("Pages a second", "Beside local", "Start-up, s", "Peak MB", "Same rows")
    table = table_of(f"{usable_cores()} cores", *columns)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            _write_inputs(corpus, copies, folder)
        except NewsloomError as error:
            raise SystemExit(str(error)) from error
        _extract(folder / "few", folder / "warming", on_ray=True)  # So that no timed run reads Ray from a cold disk.
        starts = [_extract(folder / "few", folder / f"few-{on_ray}", on_ray=on_ray) for on_ray in (False, True)]
        for source in ("WARC", "Parquet"):
            runs = [_extract(folder / source, folder / f"{source}-{on_ray}", on_ray=on_ray) for on_ray in (False, True)]
            pages = len(expected := runs[0].rows)
            rates = [(pages - usable_cores()) / (r.seconds - s.seconds) for r, s in zip(runs, starts, strict=True)]
            for name, run, start, rate in zip(("local", "Ray"), runs, starts, rates, strict=True):
                speed = f"{rate:.0f}", f"{rate / rates[0]:.0%}"
                cost = f"{start.seconds:.1f}", f"{run.peak_megabytes:,.0f}"
                table.add_row(f"{source}, {name}", *speed, *cost, "yes" if run.rows == expected else "NO")
        warc, records = (_size(folder / name) / pages / 1000 for name in ("WARC", "WARC-True"))
    show(table, f"{pages:,} pages. A page is {warc:.1f} KB as WARC, and its record {records:.1f} KB.")


def write_warc(path: Path, pages: Iterable[tuple[str, bytes]]) -> Path:
    """Each page is a URL and its HTML."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        writer = WARCWriter(file)
        for url, html in pages:
            http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            writer.write_record(writer.create_warc_record(url, "response", BytesIO(html), len(html), http_headers=http))
    return path


def _write_inputs(corpus: Path, copies: int, folder: Path) -> None:
    for number, page in enumerate(islice(_pages(corpus), usable_cores())):
        write_warc(folder / "few" / f"{number}.warc.gz", [page])
    for number, batch in enumerate(batched(_pages(corpus), _PAGES_IN_A_WARC)):
        write_warc(folder / "WARC" / "0" / f"{number}.warc.gz", batch)
    for copy in range(1, copies):
        shutil.copytree(folder / "WARC" / "0", folder / "WARC" / str(copy))
    (folder / "Parquet").mkdir()
    for copy in range(copies):
        shutil.copyfile(corpus, folder / "Parquet" / f"{copy}.parquet")


def _pages(corpus: Path) -> Iterator[tuple[str, bytes]]:
    for page in read_corpus(corpus):
        yield page.snapshot.url or f"https://{page.snapshot.site}/", page.snapshot.html


def _extract(source: Path, output: Path, *, on_ray: bool) -> Run:
    ray = ["--ray", "local"] if on_ray else []
    cost = measure([NEWSLOOM, "extract", source, "--output", output, "--format", "parquet", *ray], output.parent)
    return Run(*cost, output)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


if __name__ == "__main__":
    typer.run(main)
