"""The records of a WARC file, each checked before it is handed on.

warcio's own iterator ends quietly where a file is cut off, so this one frames the records itself with warcio's parts.
"""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from warcio.digestverifyingreader import DigestChecker, DigestVerifyingReader
from warcio.limitreader import LimitReader
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser

from newsloom.errors import InputError

_MAX_HEADER_BYTES = 1 << 20
_GZIP, _CHUNK = 16 + zlib.MAX_WBITS, 1 << 14
_RECORD_END = b"\r\n\r\n"
_CUT_OFF = "the file is cut off"


@dataclass(frozen=True)
class Record:
    headers: StatusAndHeaders
    block: bytes


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def read_records(path: Path, max_block_bytes: int) -> Iterator[Record]:
    """Yield each record with the start of its block. Damage raises an `InputError` that says where it is."""
    number = 1
    try:
        with gzip.open(path) if is_gzip(path) else path.open("rb") as stream:
            while first_line := stream.readline(_MAX_HEADER_BYTES):
                if first_line.strip():
                    yield _read_record(stream, first_line, max_block_bytes)
                    number += 1
    except EOFError as error:
        raise InputError(f"{path}: record {number}: {_CUT_OFF}") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path}: record {number}: the compressed data is corrupt ({error})") from error
    except ValueError as error:
        raise InputError(f"{path}: record {number}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if number == 1:
        raise InputError(f"{path}: the file is empty")


def read_record_at(path: Path, offset: int, max_block_bytes: int) -> Record:
    """From a file in which each record is compressed alone."""
    try:
        with path.open("rb") as file:
            file.seek(offset)
            with gzip.GzipFile(fileobj=file) as stream:
                return _read_record(stream, stream.readline(_MAX_HEADER_BYTES), max_block_bytes)
    except (EOFError, gzip.BadGzipFile, zlib.error, ValueError) as error:
        raise InputError(f"{path}: the record at byte {offset} is damaged ({error})") from error


def whole_members(path: Path) -> Iterator[tuple[int, int]]:
    """Where each gzip member starts and ends, up to the first that is cut off or damaged."""
    with path.open("rb") as file:
        start, inflater = 0, zlib.decompressobj(_GZIP)
        while chunk := file.read(_CHUNK):
            try:
                inflater.decompress(chunk)
            except zlib.error:
                return
            if inflater.eof:
                end = file.seek(-len(inflater.unused_data), io.SEEK_CUR)
                yield start, end
                start, inflater = end, zlib.decompressobj(_GZIP)


def _read_record(stream: io.BufferedIOBase, first_line: bytes, max_block_bytes: int) -> Record:
    if not first_line.startswith(b"WARC/"):
        raise ValueError(_CUT_OFF if b"WARC/".startswith(first_line) else "not a WARC record")
    headers = StatusAndHeadersParser(["WARC/"]).parse(LimitReader(stream, _MAX_HEADER_BYTES), first_line)
    length = headers.get("Content-Length", "")
    if not length.isdecimal():
        raise ValueError("it has no Content-Length" if stream.read(1) else _CUT_OFF)

    # Tools disagree on what the payload digest of a chunked response covers, so only the block's is checked.
    digest = DigestChecker()
    reader = DigestVerifyingReader(stream, int(length), digest, block_digest=headers.get("WARC-Block-Digest"))
    block = reader.read(max_block_bytes)
    while reader.read(max_block_bytes):
        pass

    end = stream.read(len(_RECORD_END))
    if end != _RECORD_END:
        raise ValueError(_CUT_OFF if _RECORD_END.startswith(end) else "it does not end where its Content-Length says")
    if digest.passed is False:
        raise ValueError(f"its content is corrupt ({digest.problems[0]})")
    return Record(headers, block)
