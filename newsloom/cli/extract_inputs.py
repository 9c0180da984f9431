"""From the names on the command line to pages."""

import codecs
import gzip
import os
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from newsloom.cli.extract_folders import PAGE_SUFFIXES, SUFFIXES, holds_resources, page_files
from newsloom.cluster.jobs import PARQUET_SUFFIX, WARC_SUFFIXES, Job, jobs_in_warc, unread
from newsloom.errors import InputError
from newsloom.extractor.reader import RawPage
from newsloom.page.document import MAX_BYTES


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
    if output and output.exists() and output.name.lower().endswith(PAGE_SUFFIXES + WARC_SUFFIXES):
        raise InputError(f"{output}: holds saved pages, and would be overwritten")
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
                if not path.is_dir():
                    yield from _in_file(path, blank)
                elif len(inputs) == 1 or not holds_resources(path):  # The shell's pages/* names such folders too.
                    yield from _in_folder(path, blank, output)
            except OSError as error:
                yield unread(_name(path), error.strerror or str(error))


def load(job: Job) -> RawPage:
    """Runs in a worker, within the page's deadline."""
    if job.problem:
        raise InputError(job.problem)
    if job.page is None:
        from newsloom.cli.extract_fetch import fetch

        return fetch(job.name)
    if job.path is None:
        return job.page
    try:
        with gzip.open(job.path) if job.path.suffix.lower() == ".gz" else job.path.open("rb") as file:
            return replace(job.page, html=file.read(MAX_BYTES + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(getattr(error, "strerror", None) or str(error)) from error


def _name(path: Path) -> str:
    """A file's name need not be valid UTF-8, but the output must be."""
    return os.fsencode(path).decode(errors="replace")


def _in_folder(folder: Path, blank: RawPage, output: Path | None) -> Iterator[Job]:
    closed: list[OSError] = []
    paths = sorted(page_files(folder, closed.append))
    yield from (unread(_name(Path(error.filename)), error.strerror or str(error)) for error in closed)
    if output and output.exists():
        paths = [path for path in paths if not path.samefile(output)]
    if not (paths or closed):
        yield unread(_name(folder), f"the folder has no {', '.join(SUFFIXES)} files")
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
