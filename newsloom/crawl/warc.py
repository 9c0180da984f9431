"""Reading WARC files, ours and other tools'."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from urllib3 import HTTPResponse
from urllib3.exceptions import DecodeError
from warcio.bufferedreaders import ChunkedDataReader
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser

from newsloom.crawl.content import is_page
from newsloom.crawl.warc_records import Record, read_records
from newsloom.errors import InputError
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_name import site_of

MAX_PAGE_BYTES = 16 << 20
# A block also holds the HTTP headers and the chunks' framing.
MAX_BLOCK_BYTES = 2 * MAX_PAGE_BYTES
FORMAT_VERSION = "1"
FORMAT_HEADER = "Newsloom-Format"
SITE_HEADER = "Newsloom-Site"
LANGUAGE_HEADER = "Newsloom-Language"
PAGE_HEADER = "Newsloom-Page"
LISTED_HEADER = "Newsloom-Listed"

# Interim responses, such as 103 Early Hints, are archived in front of the real one.
_STATUS_LINE = re.compile(rb"(?:HTTP/\S+ +1\d\d.*\n(?:[^\r\n].*\n)*+\r?\n)*+(HTTP/\S+ +(\d{3}))")
_IN_PART = ("WARC-Truncated", "WARC-Segment-Number")


def warc_files(folder: Path) -> list[Path]:
    """The finished WARC files under `folder`."""
    return sorted(
        path for path in folder.rglob("[!.]*") if path.name.lower().endswith((".warc", ".warc.gz")) and path.is_file()
    )


def read_snapshots(path: Path) -> Iterator[Snapshot]:
    """Yield the pages in a WARC file, error pages included. One that is there only in part has status 206."""
    return filter(None, (snapshot_in(record, path) for record in read_records(path, MAX_BLOCK_BYTES)))


def snapshot_in(record: Record, path: Path) -> Snapshot | None:
    """None for a record that holds no web page."""
    if (version := record.headers.get(FORMAT_HEADER, FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(f"{path}: written in format {version} by a newer newsloom; upgrade to read it")
    # wget puts angle brackets round the URL.
    url = record.headers.get("WARC-Target-URI", "").strip("<>")
    if record.headers.get("WARC-Type") != "response" or not url.lower().startswith(("http:", "https:")):
        return None
    try:
        return _snapshot(record, url)
    except ValueError as error:
        raise InputError(f"{path}: the record of {url} is corrupt: {error}") from error


def _snapshot(record: Record, url: str) -> Snapshot | None:
    status_line = _STATUS_LINE.match(record.block)
    if not status_line or urlsplit(url).path == "/robots.txt":
        return None
    message = BytesIO(record.block)
    message.seek(status_line.start(1))
    http = StatusAndHeadersParser([], verify=False).parse(message)
    status = int(status_line[2])
    body = _decode_body(http, message)
    if not is_page(status, http.get("Content-Type", ""), body):
        return None
    if status == HTTPStatus.OK and (any(name in record.headers for name in _IN_PART) or len(body) > MAX_PAGE_BYTES):
        status = HTTPStatus.PARTIAL_CONTENT.value
    fetched_at = datetime.fromisoformat(record.headers.get("WARC-Date", ""))
    return Snapshot(
        html=body,
        site=record.headers.get(SITE_HEADER) or site_of(url),
        url=url,
        fetched_at=fetched_at.replace(tzinfo=fetched_at.tzinfo or UTC),
        language=record.headers.get(LANGUAGE_HEADER),
        status=status,
    )


def _decode_body(http: StatusAndHeaders, message: BytesIO) -> bytes:
    """Undo chunking and compression, stopping one byte past the size limit."""
    chunked = "chunked" in http.get("Transfer-Encoding", "").lower()
    sent = (ChunkedDataReader(message) if chunked else message).read()
    # Unlike warcio, urllib3 stops inflating at the size asked for.
    response = HTTPResponse(
        BytesIO(sent), {"Content-Encoding": http.get("Content-Encoding", "")}, preload_content=False
    )
    try:
        return response.read(MAX_PAGE_BYTES + 1)
    except DecodeError:
        # Some archivers store the decoded body under the original headers.
        return sent[: MAX_PAGE_BYTES + 1]
