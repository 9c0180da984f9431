"""The home's WARC files: adding pages as they come, and reading any one of them back."""

import hashlib
import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from newsloom.crawl.warc import FORMAT_HEADER, LISTED_HEADER, MAX_BLOCK_BYTES, PAGE_HEADER, read_snapshots, snapshot_in
from newsloom.crawl.warc_records import read_record_at, read_records, whole_members
from newsloom.crawl.warc_writer import opening_record, page_record
from newsloom.errors import InputError
from newsloom.files import replacing
from newsloom.progress import log
from newsloom.store.snapshot import Snapshot
from newsloom.store.snapshot_index import Place

_OPEN, _LOCK = ".open", ".lock"
_LARGEST_FILE = 1 << 30


class Placed(NamedTuple):
    snapshot: Snapshot
    place: Place
    page: int
    """Which page of its story it is."""
    listed: bool


class ArchiveWriter(ExitStack):
    """Appends to NAME.warc.gz.open, in today's folder. The file loses its last suffix when the `with` block ends."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._name = ""
        self._size = 0

    def append(self, records: Sequence[bytes]) -> list[Place]:
        """They are on the disk when this returns, since a page may never be there to fetch again."""
        now = datetime.now(UTC)
        if not self._name.startswith(f"{now:%Y-%m-%d}/") or self._size > _LARGEST_FILE:
            self._start(now)
        return self._write(records)

    def _start(self, now: datetime) -> None:
        self.close()
        self._name, self._size = f"{now:%Y-%m-%d/%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:8]}.warc.gz", 0
        path = self._folder / self._name
        path.parent.mkdir(parents=True, exist_ok=True)
        self.callback(_beside(path, _LOCK).unlink, missing_ok=True)
        self.enter_context(FileLock(_beside(path, _LOCK)))
        self.callback(lambda: _finish(path, self._size))
        self._write([opening_record(path.name)])

    def _write(self, records: Sequence[bytes]) -> list[Place]:
        with _beside(self._folder / self._name, _OPEN).open("ab") as file:
            file.truncate(self._size)  # A full disk may have left part of a record.
            file.writelines(records)
            file.flush()
            os.fsync(file.fileno())
        *offsets, self._size = accumulate(map(len, records), initial=self._size)
        return [Place(self._name, offset) for offset in offsets]


def finish_abandoned(folder: Path) -> None:
    """Close the files of crawls that were killed, keeping every whole record."""
    # A kill can leave either file without the other.
    for path in {left.with_suffix("") for suffix in (_OPEN, _LOCK) for left in folder.glob(f"*/*.warc.gz{suffix}")}:
        unfinished, lock = _beside(path, _OPEN), _beside(path, _LOCK)
        with suppress(Timeout), FileLock(lock, timeout=0):
            if unfinished.exists():
                _finish(path, max((end for _, end in whole_members(unfinished)), default=0))
            # While it is held, so that a writer that is just starting takes a new one.
            lock.unlink(missing_ok=True)


def read_snapshot_at(folder: Path, place: Place) -> Snapshot:
    path = folder / place.file
    # In this order, since a crawl may rename the file in between.
    for candidate in (_beside(path, _OPEN), path):
        with suppress(FileNotFoundError):
            if snapshot := snapshot_in(read_record_at(candidate, place.offset, MAX_BLOCK_BYTES), path):
                return snapshot
    raise InputError(f"{path}: the archive has no page at byte {place.offset}; was the file moved or deleted?")


def placed_snapshots(folder: Path, path: Path) -> Iterator[Placed]:
    """Each page of one of our own files."""
    if FORMAT_HEADER not in next(read_records(path, MAX_BLOCK_BYTES)).headers:
        raise InputError(f"{path}: another tool wrote it, so it has to be imported")
    members = list(whole_members(path))
    if (end := max((end for _, end in members), default=0)) < path.stat().st_size:
        log.warning("%s: damaged at byte %d, so the pages after that are left out", path, end)
    for offset, _ in members:
        record = read_record_at(path, offset, MAX_BLOCK_BYTES)
        if snapshot := snapshot_in(record, path):
            place = Place(path.relative_to(folder).as_posix(), offset)
            yield Placed(snapshot, place, int(record.headers.get(PAGE_HEADER, 1)), LISTED_HEADER in record.headers)


def import_warc(path: Path, folder: Path, day: str) -> Path:
    """Copy the pages of any WARC file into the day's folder, all or none. Importing it again changes nothing."""
    try:
        with path.open("rb") as file:
            name = f"{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}.warc.gz"
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if earlier := next(folder.glob(f"*/{name}"), None):
        return earlier
    if not sum(1 for _ in read_snapshots(path)):
        raise InputError(f"{path}: holds no web pages")
    with replacing(folder / day / name) as scratch, scratch.open("wb") as copy:
        copy.write(opening_record(name))
        copy.writelines(page_record(snapshot, {}) for snapshot in read_snapshots(path))
    return folder / day / name


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _finish(path: Path, size: int) -> None:
    unfinished = _beside(path, _OPEN)
    if size:
        os.truncate(unfinished, size)
        unfinished.rename(path)
    else:
        unfinished.unlink(missing_ok=True)
