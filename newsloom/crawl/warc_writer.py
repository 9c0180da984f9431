"""Writing one crawl of one site as a new WARC file."""

import os
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from http.client import responses
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from warcio import StatusAndHeaders, WARCWriter

from newsloom.crawl.warc import FORMAT_HEADER, FORMAT_VERSION, LANGUAGE_HEADER, SITE_HEADER
from newsloom.files import replacing
from newsloom.templates.site_file import Site

SOFTWARE = f"newsloom/{version('newsloom')}"
# Named one by one, since any other header might carry a cookie or a token.
_KEPT_HEADERS = {"content-type", "content-language", "date", "etag", "last-modified"}


class SiteArchive(ExitStack):
    """A WARC file that appears in `folder` when the `with` block finishes, and only if a page was added."""

    def __init__(self, site: Site, folder: Path) -> None:
        super().__init__()
        self._site = site
        stem = re.sub(r"[^\w.-]+", "-", site.name).strip(".-")[:48]
        self._path = folder / f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{stem}-{uuid.uuid4().hex[:8]}.warc.gz"

    def add(self, url: str, status: int, headers: Mapping[str, str], body: bytes) -> None:
        """Store a response whose body has already been unchunked and decompressed."""
        kept = [(name, value) for name, value in headers.items() if name.lower() in _KEPT_HEADERS]
        http = StatusAndHeaders(
            f"{status} {responses.get(status, '')}", [*kept, ("Content-Length", str(len(body)))], protocol="HTTP/1.1"
        )
        ours = {FORMAT_HEADER: FORMAT_VERSION, SITE_HEADER: self._site.name}
        if self._site.language:
            ours[LANGUAGE_HEADER] = self._site.language
        self._writer.write_record(
            self._writer.create_warc_record(
                url, "response", BytesIO(body), len(body), warc_headers_dict=ours, http_headers=http
            )
        )

    @cached_property
    def _writer(self) -> WARCWriter:
        writer = WARCWriter(self.enter_context(_new_file(self._path)), warc_version="1.1")
        writer.write_record(writer.create_warcinfo_record(self._path.name, {"software": SOFTWARE, "robots": "obey"}))
        return writer


@contextmanager
def _new_file(path: Path) -> Iterator[BinaryIO]:
    with replacing(path) as scratch, scratch.open("xb") as file:
        yield file
        file.flush()
        # A page may never be there to fetch again, so it is on the disk before it has a name.
        os.fsync(file.fileno())
