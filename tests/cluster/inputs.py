"""Files of invented pages, and the rows that come of them."""

import pyarrow as pa
import pyarrow.parquet as pq

from evaluation.benchmarks.cluster import write_warc
from tests.command import newsloom
from tests.stories import story


def pages(site, how_many):
    return [(page.url, page.html) for page in (story(site, number).snapshot for number in range(how_many))]


def warc(path, site, how_many=3):
    return write_warc(path, pages(site, how_many))


def parquet(path, pages, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist([{"url": url, "html": html} for url, html in pages]), path, **options)
    return path


def rows(path, filesystem=None):
    return sorted(pq.read_table(path, filesystem=filesystem).to_pylist(), key=repr)


def local_rows(scratch, *arguments, status=0):
    newsloom("extract", *arguments, "--output", scratch / "local.parquet", status=status)
    return rows(scratch / "local.parquet")
