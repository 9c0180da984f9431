"""The output folder: a Parquet file for each part of the input, whose footer says what it was made from.

A part's file always has the same name, so new rows replace the old in one step, and no list of finished files can
disagree with the files.
"""

import hashlib
import re
from collections.abc import Container, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel, ValidationError

from newsloom.cluster.archives import Part
from newsloom.cluster.locations import Location
from newsloom.errors import InputError
from newsloom.files import describe
from newsloom.store.tables import extracted_schema

REQUESTS_AT_ONCE = 32

_FOOTER_KEY = b"newsloom"
_OURS = r"[\w-]*-[0-9a-f]{16}-\d{5}\.parquet"


class Origin(BaseModel, frozen=True):
    """All that a file's rows depend on."""

    input: str
    input_version: str
    newsloom: str
    bundle: str
    templates: str | None
    llm: str | None
    kind: str


class Stamp(BaseModel):
    version: Literal[1] = 1
    origin: Origin
    pages: int = 0
    failed: int = 0
    missed_deadline: float | None = None
    """The seconds within which some page gave no answer."""
    problem: str | None = None
    """Why a rerun should make the file again."""

    def is_finished(self, deadline: float) -> bool:
        return not self.problem and deadline <= (self.missed_deadline or deadline)


def output_name(part: Part) -> str:
    stem = re.sub(r"[^\w-]+", "-", PurePosixPath(part.file.key).name.partition(".")[0], flags=re.ASCII)
    digest = hashlib.sha256(part.file.address.encode()).hexdigest()
    # Readers of a Parquet folder pass over names that start with an underscore.
    return f"{stem.strip('_-')[:80]}-{digest[:16]}-{part.number:05}.parquet"


@dataclass(frozen=True)
class Output:
    folder: Location

    def create(self) -> None:
        with self.folder.naming_errors():
            if self.folder.info().is_file:
                raise InputError(f"{self.folder.name}: is a file; on Ray the output is a folder")
            self.folder.filesystem.create_dir(self.folder.path)

    @contextmanager
    def writing(self, name: str, stamp: Stamp) -> Iterator[pq.ParquetWriter]:
        """The file gets `stamp` as it stands when the block finishes."""
        with (
            (self.folder / name).replacing() as scratch,
            pq.ParquetWriter(scratch, extracted_schema(), compression="zstd") as writer,
        ):
            yield writer
            writer.add_key_value_metadata({_FOOTER_KEY: stamp.model_dump_json()})

    def stamps(self, among: Iterable[str] | None = None) -> dict[str, Stamp]:
        """By file name. A file that is damaged, or is not ours, has none."""
        names = set(self._names(_OURS))
        wanted = sorted(names if among is None else names.intersection(among))
        with ThreadPoolExecutor(REQUESTS_AT_ONCE) as threads:
            return {name: stamp for name, stamp in zip(wanted, threads.map(self._stamp, wanted), strict=True) if stamp}

    def remove(self, names: Iterable[str]) -> None:
        with self.folder.naming_errors():
            for name in names:
                self.folder.filesystem.delete_file((self.folder / name).path)

    def sweep(self, names: Container[str]) -> None:
        """Remove the scratch folders that killed workers left of these files. Another run may be using the rest."""
        with self.folder.naming_errors():
            for scratch in self._names(rf"\.{_OURS}\.\w+\.partial"):
                if scratch[1:].rsplit(".", 2)[0] in names:
                    self.folder.filesystem.delete_dir((self.folder / scratch).path)

    def _names(self, pattern: str) -> list[str]:
        with self.folder.naming_errors():
            return [info.base_name for _, info in self.folder.contents() if re.fullmatch(pattern, info.base_name)]

    def _stamp(self, name: str) -> Stamp | None:
        file = self.folder / name
        with file.naming_errors(), file.open() as opened:
            try:
                return Stamp.model_validate_json((pq.read_metadata(opened).metadata or {})[_FOOTER_KEY])
            except pa.ArrowInvalid, OSError, KeyError:  # Arrow's error for a garbled footer is an OSError.
                return None
            except ValidationError as error:
                raise InputError(f"{file.name}: written by a newer newsloom ({describe(error)})") from error
