"""The records of a WARC file, each checked before it is handed on.

warcio's own iterator ends quietly where a file is cut off, and takes several lawful spellings of a digest for
damage, so this one frames the records itself with warcio's parts.
"""

import gzip
import hashlib
import io
import zlib
from base64 import b32encode, b64encode, urlsafe_b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from warcio.limitreader import LimitReader
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser

from newsloom.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"

_MAX_HEADER_BYTES = 1 << 20
_GZIP, _CHUNK = 16 + zlib.MAX_WBITS, 1 << 14
_RECORD_END = b"\r\n\r\n"
_ALGORITHMS = ("md5", "sha1", "sha256", "sha512")
_CUT_OFF = "the file is cut off"


@dataclass(frozen=True)
class Record:
    headers: StatusAndHeaders
    block: bytes


def read_records(path: Path, max_block_bytes: int) -> Iterator[Record]:
    """Yield each record with the start of its block. Damage raises an `InputError` that says where it is."""
    number = 1
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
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
    algorithm, _, stated = headers.get("WARC-Block-Digest", "").partition(":")
    algorithm = algorithm.lower().replace("sha-", "sha")
    # wget gives a revisit record the digest of nothing.
    is_checked = algorithm in _ALGORITHMS and headers.get("WARC-Type") != "revisit"
    reader = LimitReader(stream, int(length))
    block = reader.read(max_block_bytes)
    digest = hashlib.new(algorithm, block) if is_checked else None
    while rest := reader.read(max_block_bytes):
        if digest:
            digest.update(rest)

    end = stream.read(len(_RECORD_END))
    if end != _RECORD_END:
        raise ValueError(_CUT_OFF if _RECORD_END.startswith(end) else "it does not end where its Content-Length says")
    if digest and stated.lower().rstrip("=") not in _spellings(digest.digest()):
        raise ValueError("its content is corrupt: it does not match its WARC-Block-Digest")
    return Record(headers, block)


def _spellings(digest: bytes) -> set[str]:
    """The standard leaves the encoding open."""
    encoded = (encode(digest).decode() for encode in (b32encode, b64encode, urlsafe_b64encode))
    return {digest.hex(), *(text.lower().rstrip("=") for text in encoded)}
