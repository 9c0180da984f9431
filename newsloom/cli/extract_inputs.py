"""From the names on the command line to pages."""

import codecs
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urljoin

from newsloom.cluster.jobs import (
    ARCHIVE_SUFFIXES,
    PARQUET_SUFFIX,
    WARC_SUFFIXES,
    Job,
    jobs_in_warc,
    status_problem,
    unread,
)
from newsloom.errors import InputError
from newsloom.extractor.reader import RawPage
from newsloom.page.document import MAX_BYTES

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_MOST_REDIRECTS = 10


@dataclass(frozen=True)
class Saved:
    """What the user says of saved pages."""

    url: str | None
    fetched_at: datetime | None
    encoding: str | None


def find_jobs(inputs: list[str], saved: Saved, output: Path | None = None) -> Iterator[Job]:
    """An earlier `output` that lies in one of the folders is not taken for pages."""
    try:
        codecs.lookup(saved.encoding or "utf-8")
    except LookupError:
        raise InputError(f"--encoding: unknown encoding {saved.encoding!r}") from None
    blank = RawPage(b"", saved.url, saved.fetched_at, saved.encoding)
    for name in inputs:
        if name == "-":
            yield Job(name, replace(blank, html=sys.stdin.buffer.read(MAX_BYTES + 1)))
        elif name.lower().startswith(("http://", "https://")):
            yield Job(name)
        elif "://" in name:
            yield from _in_store(name)
        else:
            path = Path(name)
            try:
                yield from _in_folder(path, blank, output) if path.is_dir() else _in_file(path, blank)
            except OSError as error:
                yield unread(_name(path), error.strerror or str(error))


def load(job: Job) -> RawPage:
    """Runs in a worker, within the page's deadline."""
    if job.problem:
        raise InputError(job.problem)
    if job.page is None:
        return _fetch(job.name)
    if job.path is None:
        return job.page
    try:
        with job.path.open("rb") as file:
            return replace(job.page, html=file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(error.strerror) from error


def _name(path: Path) -> str:
    """A file's name need not be valid UTF-8, but the output must be."""
    return os.fsencode(path).decode(errors="replace")


def _in_folder(folder: Path, blank: RawPage, output: Path | None) -> Iterator[Job]:
    suffixes = _PAGE_SUFFIXES + ARCHIVE_SUFFIXES
    paths = sorted(path for path in folder.rglob("[!.]*") if path.name.lower().endswith(suffixes) and path.is_file())
    if output and output.exists():
        paths = [path for path in paths if not path.samefile(output)]
    if not paths:
        yield unread(_name(folder), f"the folder has no {', '.join(suffixes)} files")
    for path in paths:
        yield from _in_file(path, blank)


def _in_file(path: Path, blank: RawPage) -> Iterator[Job]:
    if path.name.lower().endswith(WARC_SUFFIXES):
        yield from jobs_in_warc(_name(path), path)
    elif path.name.lower().endswith(PARQUET_SUFFIX):
        yield from _in_parquet(path)
    elif path.is_file():
        yield Job(_name(path), blank, path)
    else:  # A pipe, as from <(curl ...), can be read only by this process.
        with path.open("rb") as pipe:
            yield Job(_name(path), replace(blank, html=pipe.read(MAX_BYTES + 1)))


def _in_parquet(path: Path) -> Iterator[Job]:
    from newsloom.cluster.archives import Part
    from newsloom.cluster.locations import Location

    return Part(replace(Location.named(path), name=_name(path))).jobs()


def _in_store(address: str) -> Iterator[Job]:
    from newsloom.cluster.archives import Part, find_archives
    from newsloom.cluster.locations import Location

    place = Location.named(address)
    try:
        archives = find_archives(place)
    except InputError as error:
        yield unread(place.name, str(error).removeprefix(f"{place.name}: "))
    else:
        for file, _ in archives:
            yield from Part(file).jobs()


def _fetch(url: str) -> RawPage:
    import urllib3

    headers = urllib3.make_headers(user_agent=f"newsloom/{version('newsloom')}", accept_encoding=True)
    retries = urllib3.Retry(
        total=None, connect=1, read=1, other=0, redirect=_MOST_REDIRECTS, respect_retry_after_header=False
    )
    try:
        with urllib3.PoolManager(headers=headers, retries=retries) as pool:
            response = pool.request("GET", url, preload_content=False)
            if response.status != HTTPStatus.OK:
                raise InputError(status_problem(response.status))
            html = response.read(MAX_BYTES + 1)
    except urllib3.exceptions.HTTPError as error:
        raise InputError(f"cannot fetch: {getattr(error, 'reason', None) or error}") from error
    for hop in response.retries.history if response.retries else ():
        url = urljoin(url, hop.redirect_location)
    return RawPage(html, url, datetime.now().astimezone())
