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

from newsloom.errors import InputError
from newsloom.extractor.reader import RawPage
from newsloom.page.document import MAX_BYTES

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_WARC_SUFFIXES = (".warc", ".warc.gz")
_MOST_REDIRECTS = 10


@dataclass(frozen=True)
class Saved:
    """What the user says of saved pages."""

    url: str | None
    fetched_at: datetime | None
    encoding: str | None


@dataclass(frozen=True)
class Job:
    """One page to extract: at hand, in a file, at the URL that is its name, or lost for a reason."""

    name: str
    page: RawPage | None = None
    path: Path | None = None
    problem: str | None = None
    is_unread_input: bool = False


def find_jobs(inputs: list[str], saved: Saved) -> Iterator[Job]:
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
        else:
            try:
                yield from _in_folder(Path(name), blank) if Path(name).is_dir() else _in_file(Path(name), blank)
            except OSError as error:
                yield _unread(Path(name), error.strerror or str(error))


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


def _unread(path: Path, problem: str) -> Job:
    return Job(_name(path), problem=problem, is_unread_input=True)


def _in_folder(folder: Path, blank: RawPage) -> Iterator[Job]:
    suffixes = _PAGE_SUFFIXES + _WARC_SUFFIXES
    paths = sorted(path for path in folder.rglob("[!.]*") if path.name.lower().endswith(suffixes) and path.is_file())
    if not paths:
        yield _unread(folder, f"the folder has no {', '.join(suffixes)} files")
    for path in paths:
        yield from _in_file(path, blank)


def _in_file(path: Path, blank: RawPage) -> Iterator[Job]:
    if path.name.lower().endswith(_WARC_SUFFIXES):
        yield from _in_warc(path)
    elif path.is_file():
        yield Job(_name(path), blank, path)
    else:  # A pipe, as from <(curl ...), can be read only by this process.
        with path.open("rb") as pipe:
            yield Job(_name(path), replace(blank, html=pipe.read(MAX_BYTES + 1)))


def _in_warc(path: Path) -> Iterator[Job]:
    from newsloom.crawl.warc import read_snapshots

    pages = 0
    try:
        for snapshot in read_snapshots(path):
            pages += 1
            problem = None if snapshot.status == HTTPStatus.OK else _status_problem(snapshot.status)
            yield Job(_name(path), RawPage(snapshot.html, snapshot.url, snapshot.fetched_at), problem=problem)
    except InputError as error:
        yield _unread(path, str(error).removeprefix(f"{path}: "))
    else:
        if not pages:
            yield _unread(path, "the archive holds no web pages")


def _status_problem(status: int) -> str:
    return "only part of the page was saved" if status == HTTPStatus.PARTIAL_CONTENT else f"HTTP status {status}"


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
                raise InputError(_status_problem(response.status))
            html = response.read(MAX_BYTES + 1)
    except urllib3.exceptions.HTTPError as error:
        raise InputError(f"cannot fetch: {getattr(error, 'reason', None) or error}") from error
    for hop in response.retries.history if response.retries else ():
        url = urljoin(url, hop.redirect_location)
    return RawPage(html, url, datetime.now().astimezone())
