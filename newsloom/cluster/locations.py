"""Files and folders on a disk or an object store, through Arrow's file systems."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import pyarrow as pa
from pyarrow import fs

from newsloom.errors import InputError
from newsloom.files import replacing

_STORE_DEFAULTS = {
    # Otherwise the AWS SDK asks the cloud's metadata address for whatever it was not told, on any machine.
    "AWS_EC2_METADATA_DISABLED": "true",
    # Otherwise uploads end in a checksum trailer, which stores such as Ceph 16 refuse.
    "AWS_REQUEST_CHECKSUM_CALCULATION": "when_required",
}
_STORE_SETTINGS = ("AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_REGION", "AWS_DEFAULT_REGION", *_STORE_DEFAULTS)


@dataclass(frozen=True)
class Location:
    name: str
    """As the user wrote it, for records and messages."""
    store: str
    """Such as `s3://bucket`; empty for a disk."""
    key: str
    """Its place there, from the leading slash on."""

    @classmethod
    def named(cls, name: str | Path) -> Self:
        scheme, is_remote, rest = str(name).partition("://")
        if not is_remote:
            return cls(str(Path(name)), "", Path(name).resolve().as_posix())
        bucket, _, key = rest.partition("/")
        if "@" in rest and ":" in bucket:
            raise InputError(f"{scheme}://…: every record would repeat the keys in this address; set them as variables")
        return cls(str(name).rstrip("/"), f"{scheme}://{bucket}", f"/{key}".rstrip("/"))

    def __truediv__(self, child: str) -> Self:
        name = f"{self.name}/{child}" if self.store else str(Path(self.name, child))
        return type(self)(name, self.store, f"{self.key}/{child}")

    @property
    def address(self) -> str:
        """The same from whichever folder it was named."""
        return self.store + self.key

    @property
    def filesystem(self) -> fs.FileSystem:
        return _open_store(self.store)[0]

    @property
    def path(self) -> str:
        """What its file system calls it."""
        return _open_store(self.store)[1] + self.key

    def info(self) -> fs.FileInfo:
        return self.filesystem.get_file_info(self.path)

    def contents(self, *, recursive: bool = False) -> list[tuple[Self, fs.FileInfo]]:
        infos = self.filesystem.get_file_info(fs.FileSelector(self.path, recursive=recursive))
        infos.sort(key=lambda info: info.path.split("/"))
        return [(self / info.path.removeprefix(f"{self.path}/"), info) for info in infos]

    def open(self) -> pa.NativeFile:
        return self.filesystem.open_input_file(self.path)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """The file itself, or a copy of it."""
        if not self.store:
            yield Path(self.key)
            return
        with TemporaryDirectory() as folder:
            with self.open() as source, (copy := Path(folder, "copy")).open("wb") as file:
                source.download(file, buffer_size=16 << 20)
            yield copy

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Yield a scratch path, whose file is put here whole if the block finishes."""
        if not self.store:
            with replacing(Path(self.key)) as scratch:
                yield scratch
            return
        # Arrow completes an upload even when an error ends it, so none starts before the file is whole.
        with TemporaryDirectory() as folder:
            yield (scratch := Path(folder, "new"))
            with scratch.open("rb") as file, self.filesystem.open_output_stream(self.path, compression=None) as upload:
                shutil.copyfileobj(file, upload)

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError, pa.ArrowException) as error:
            raise InputError(f"{self.name}: {cause_of(error)}") from error


def lineage(address: str) -> Iterator[str]:
    """The address, and those of the folders that hold it."""
    return accumulate(address.split("/"), "{}/{}".format)


def cause_of(error: Exception) -> str:
    """Arrow wraps the system's words in its own, and may add lines of detail."""
    return os.strerror(error.errno) if isinstance(error, OSError) and error.errno else str(error).partition("\n")[0]


def store_settings() -> dict[str, str]:
    """What another machine needs in its environment to find the same object store. It has keys of its own."""
    return {name: os.environ[name] for name in _STORE_SETTINGS if name in os.environ}


@cache
def _open_store(store: str) -> tuple[fs.FileSystem, str]:
    if not store:
        return fs.LocalFileSystem(), ""
    for name, value in _STORE_DEFAULTS.items():
        os.environ.setdefault(name, value)
    filesystem, root = fs.FileSystem.from_uri(f"{store}/")
    return filesystem, root.rstrip("/")
