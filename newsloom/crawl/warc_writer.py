"""Pages as WARC records, each compressed alone so that it can be read alone."""

from base64 import b32encode
from collections.abc import Mapping
from datetime import UTC
from http.client import responses
from importlib.metadata import version
from io import BytesIO

from isal import igzip
from warcio import StatusAndHeaders, WARCWriter

from newsloom.crawl.warc import FORMAT_HEADER, FORMAT_VERSION, LANGUAGE_HEADER, LISTED_HEADER, PAGE_HEADER, SITE_HEADER
from newsloom.store.snapshot import Snapshot

SOFTWARE = f"newsloom/{version('newsloom')}"
# Named one by one, since any other header might carry a cookie or a token.
_KEPT_HEADERS = {"content-type", "content-language", "date", "etag", "last-modified"}


def opening_record(file_name: str) -> bytes:
    writer = WARCWriter(written := BytesIO(), gzip=False, warc_version="1.1")
    record = writer.create_warcinfo_record(file_name, {"software": SOFTWARE})
    record.rec_headers.add_header(FORMAT_HEADER, FORMAT_VERSION)
    writer.write_record(record)
    return igzip.compress(written.getvalue())


def page_record(snapshot: Snapshot, headers: Mapping[str, str], page: int = 1, *, listed: bool = False) -> bytes:
    """`page` counts the pages of one story, and `listed` says that a feed or a list gave it as an entry.

    The body has already been unchunked and decompressed.
    """
    assert snapshot.fetched_at
    kept = [(name, value) for name, value in headers.items() if name.lower() in _KEPT_HEADERS]
    http = StatusAndHeaders(
        f"{snapshot.status} {responses.get(snapshot.status, '')}",
        [*kept, ("Content-Length", str(len(snapshot.html)))],
        protocol="HTTP/1.1",
    )
    own = {
        "WARC-Date": snapshot.fetched_at.astimezone(UTC).isoformat().replace("+00:00", "Z"),
        # Or warcio would hash the page once more.
        "WARC-Payload-Digest": f"sha256:{b32encode(bytes.fromhex(snapshot.digest)).decode()}",
        FORMAT_HEADER: FORMAT_VERSION,
        SITE_HEADER: snapshot.site,
        LANGUAGE_HEADER: snapshot.language,
        PAGE_HEADER: str(page) if page > 1 else None,
        LISTED_HEADER: "true" if listed else None,
    }
    writer = WARCWriter(written := BytesIO(), gzip=False, warc_version="1.1")
    record = writer.create_warc_record(
        snapshot.url,
        "response",
        BytesIO(snapshot.html),
        len(snapshot.html),
        warc_headers_dict={name: value for name, value in own.items() if value},
        http_headers=http,
    )
    writer.write_record(record)
    # warcio's own compression takes longer than extracting the page.
    return igzip.compress(written.getvalue(), compresslevel=1)
