"""Crawling sites: fetch what is new, archive it, extract it and store it."""

import json
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from newsloom.crawl.identity import Identity
from newsloom.crawl.report import SiteReport
from newsloom.errors import NewsloomError
from newsloom.home import Home
from newsloom.progress import log
from newsloom.templates.site_file import Site

# Not `-m`: each extraction worker would import that module again, and Scrapy with it.
_WORKER = "from newsloom.crawl.worker import main; main()"


class Job(NamedTuple):
    home: Home
    sites: Sequence[Site]
    model: Path | str | None
    backend: str
    workers: int | None


def crawl(
    sites: Sequence[Site],
    home: Home,
    *,
    model: Path | str | None = None,
    backend: str = "auto",
    workers: int | None = None,
) -> list[SiteReport]:
    """A report for each site, in the order given. Without a `model`, the home's champion extracts."""
    if not sites:
        return []
    for site in sites:
        Identity.of(site)  # A secret that is missing stops the crawl before it starts.
    log.info("Crawling %d site(s) into %s", len(sites), home.root)
    reports: dict[int, SiteReport] = {}
    with _worker(Job(Home(home.root), sites, model, backend, workers)) as messages:
        for message in messages:
            match message:
                case {"note": note}:
                    log.info("%s", note)
                case {"index": index, "report": fields}:
                    reports[index] = report = SiteReport(**fields | {"dropped": Counter(fields["dropped"])})
                    (log.warning if report.error else log.info)(
                        "[%d/%d] %s", len(reports), len(sites), report.summary()
                    )
                case {"fault": fault}:
                    raise NewsloomError(fault)
    return [reports[index] for index in range(len(sites))]


@contextmanager
def _worker(job: Job) -> Iterator[Iterator[dict[str, Any]]]:
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
        )
        assert child.stdin and child.stdout
        try:
            pickle.dump(job, child.stdin)
            child.stdin.flush()
            yield map(json.loads, child.stdout)
        finally:
            child.communicate()
        if child.returncode:
            errors.seek(0)
            last_words = errors.read()[-2000:].decode(errors="replace")
            raise NewsloomError(f"the crawler stopped with exit code {child.returncode}\n{last_words}".strip())
