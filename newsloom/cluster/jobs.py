"""A page to extract and the record that it gives, alike on one machine and on many."""

from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from newsloom.errors import InputError
from newsloom.extractor.reader import RawPage, Result
from newsloom.extractor.workers import Failure

WARC_SUFFIXES = (".warc", ".warc.gz")
PARQUET_SUFFIX = ".parquet"
ARCHIVE_SUFFIXES = (*WARC_SUFFIXES, PARQUET_SUFFIX)


@dataclass(frozen=True)
class Job:
    """One page to extract: at hand, in a file, at the URL that is its name, or lost for a reason."""

    name: str
    page: RawPage | None = None
    path: Path | None = None
    problem: str | None = None
    is_unread_input: bool = False


Outcome = tuple[Job, Result | Failure]


def unread(name: str, problem: str) -> Job:
    """Stands for whatever of an input could not be read."""
    return Job(name, problem=problem, is_unread_input=True)


def jobs_in_warc(name: str, path: Path) -> Iterator[Job]:
    from newsloom.crawl.warc import read_snapshots

    pages = 0
    try:
        for snapshot in read_snapshots(path):
            pages += 1
            problem = None if snapshot.status == HTTPStatus.OK else status_problem(snapshot.status)
            yield Job(name, RawPage(snapshot.html, snapshot.url, snapshot.fetched_at), problem=problem)
    except InputError as error:
        yield unread(name, str(error).removeprefix(f"{path}: "))
    else:
        if not pages:
            yield unread(name, "the archive holds no web pages")


def status_problem(status: int) -> str:
    return "only part of the page was saved" if status == HTTPStatus.PARTIAL_CONTENT else f"HTTP status {status}"


def record_of(job: Job, result: Result | Failure) -> dict[str, Any]:
    if isinstance(result, Failure):
        return {"input": job.name, "url": job.page.url if job.page else None, "error": result.message}
    return {"input": job.name} | result.to_dict()
