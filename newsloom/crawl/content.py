"""Telling pages, feeds and sitemaps from the other things that a server sends."""

import re
from typing import Literal

_HTML_TYPES = {"", "text/html", "application/xhtml+xml"}
_FIRST_TAG = re.compile(rb"<([A-Za-z][\w:]*)")
_OPENING = 1 << 16
_ROOTS: dict[bytes, Literal["feed", "sitemap"]] = {
    b"rss": "feed",
    b"feed": "feed",
    b"rdf:RDF": "feed",
    b"urlset": "sitemap",
    b"sitemapindex": "sitemap",
}


def index_kind(body: bytes) -> Literal["feed", "sitemap"] | None:
    """Servers send these under any content type, so the root element decides."""
    root = _FIRST_TAG.search(body, endpos=_OPENING)
    return _ROOTS.get(root[1]) if root else None


def is_page(status: int, content_type: str, body: bytes) -> bool:
    """Whether a response is a web page, or the error sent in place of one."""
    if status >= 400:
        return True
    return status < 300 and content_type.partition(";")[0].strip().lower() in _HTML_TYPES and not index_kind(body)
