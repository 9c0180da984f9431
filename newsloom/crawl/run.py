"""Crawling sites into a folder of WARC files."""

import json
import logging
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from newsloom.crawl.report import SiteReport
from newsloom.errors import NewsloomError
from newsloom.templates.site_file import Site

logger = logging.getLogger(__name__)


def crawl(sites: Sequence[Site], folder: Path) -> list[SiteReport]:
    """Add a new WARC file to `folder` for each site that answers, and report on every site, in the order given."""
    if not sites:
        return []
    logger.info("Crawling %d site(s) into %s", len(sites), folder)
    reports: dict[int, SiteReport] = {}
    with _worker({"sites": [site.model_dump() for site in sites], "folder": str(folder)}) as messages:
        for message in messages:
            match message:
                case {"note": note}:
                    logger.info("%s", note)
                case {"index": index, "report": fields}:
                    reports[index] = SiteReport(**fields)
                    _log(reports[index], f"{len(reports)}/{len(sites)}")
                case {"fault": fault}:
                    raise NewsloomError(f"{folder}: cannot store the crawl: {fault}")
    return [reports[index] for index in range(len(sites))]


def _log(report: SiteReport, progress: str) -> None:
    if report.error:
        logger.warning("[%s] %s: no pages: %s", progress, report.site, report.error)
    else:
        logger.info("[%s] %s: %d pages, %d failures", progress, report.site, report.pages, report.failures)


@contextmanager
def _worker(job: dict[str, Any]) -> Iterator[Iterator[dict[str, Any]]]:
    """Run the job in a child process, since Twisted's reactor starts only once in a process, and yield its messages."""
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "newsloom.crawl.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            # Ctrl-C reaches only us. The child then sees its input end, and finishes its files.
            start_new_session=True,
        )
        assert child.stdin and child.stdout
        try:
            print(json.dumps(job), file=child.stdin, flush=True)
            yield map(json.loads, child.stdout)
        finally:
            child.communicate()
        if child.returncode:
            log.seek(0)
            last_words = log.read()[-2000:].decode(errors="replace")
            raise NewsloomError(f"the crawler stopped with exit code {child.returncode}\n{last_words}".strip())
