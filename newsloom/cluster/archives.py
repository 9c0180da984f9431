"""WARC and Parquet files of pages, wherever they lie: finding them, cutting them into parts, and reading those."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

import pyarrow as pa
from pyarrow import fs
from pydantic import BaseModel, BeforeValidator, ValidationError

from newsloom.cluster.jobs import ARCHIVE_SUFFIXES, PARQUET_SUFFIX, Job, jobs_in_warc, unread
from newsloom.cluster.locations import Location, cause_of
from newsloom.errors import InputError
from newsloom.extractor.reader import RawPage
from newsloom.files import describe
from newsloom.store.corpus_cells import iso_time
from newsloom.store.parquet import open_table, rows_in

# Some seconds of one core's work.
PART_BYTES = 16 << 20


@dataclass(frozen=True)
class Part:
    """A WARC file, or one of `count` equal shares of a Parquet file's row groups."""

    file: Location
    number: int = 0
    count: int = 1

    def jobs(self) -> Iterator[Job]:
        """Its pages. Damage ends them with a job that says what it is."""
        try:
            if _is_parquet(self.file):
                yield from self._in_parquet()
            else:
                with self.file.on_disk() as path:
                    yield from jobs_in_warc(self.file.name, path)
        except OSError as error:
            yield unread(self.file.name, cause_of(error))
        except (pa.ArrowException, ValueError, OverflowError) as error:
            kind = "Parquet" if _is_parquet(self.file) else "WARC"
            yield unread(self.file.name, f"not a readable {kind} file: {cause_of(error)}")

    def _in_parquet(self) -> Iterator[Job]:
        with self.file.open() as file:
            table = open_table(file)
            columns = {name: name.strip().lower() for name in table.schema_arrow.names}
            if "html" not in columns.values():
                yield unread(self.file.name, f"no `html` column; it has {', '.join(columns)}")
                return
            wanted = [name for name, meaning in columns.items() if meaning in _Row.model_fields]
            first, last = (table.num_row_groups * edge // self.count for edge in (self.number, self.number + 1))
            for row in rows_in(table, wanted, range(first, last)):
                yield _job(self.file.name, {columns[name]: value for name, value in row.items()})


class _Row(BaseModel):
    html: bytes | str = b""
    url: str | None = None
    fetched_at: Annotated[str | None, BeforeValidator(iso_time)] = None


def _job(name: str, row: dict[str, Any]) -> Job:
    try:
        page = _Row.model_validate({column: value for column, value in row.items() if value})
    except ValidationError as error:
        return Job(name, RawPage(b"", str(row.get("url") or "") or None), problem=describe(error))
    return Job(name, RawPage(page.html, page.url, datetime.fromisoformat(page.fetched_at) if page.fetched_at else None))


def find_archives(place: Location) -> list[tuple[Location, fs.FileInfo]]:
    """The file that is named, or those under the folder. Raises an `InputError` if there are none."""
    with place.naming_errors():
        info = place.info()
        if info.type == fs.FileType.NotFound:
            raise InputError(f"{place.name}: No such file or directory")
        files = [(place, info)] if info.is_file else place.contents(recursive=True)
    if not (archives := [(file, info) for file, info in files if _is_archive(info)]):
        raise InputError(f"{place.name}: expected {', '.join(ARCHIVE_SUFFIXES)} files, or a folder that has some")
    return archives


def parts_of(file: Location, size: int) -> list[Part]:
    """Told by size alone, so that no file is opened before a worker has it."""
    count = max(math.ceil(size / PART_BYTES), 1) if _is_parquet(file) else 1
    return [Part(file, number, count) for number in range(count)]


def _is_archive(info: fs.FileInfo) -> bool:
    return info.is_file and info.base_name.lower().endswith(ARCHIVE_SUFFIXES) and not info.base_name.startswith(".")


def _is_parquet(file: Location) -> bool:
    return file.name.lower().endswith(PARQUET_SUFFIX)
