"""Telling pages, feeds and sitemaps from the other things that a server sends."""

import re
from typing import Literal

_HTML_TYPES = {"", "text/html", "application/xhtml+xml"}
_ROOT = re.compile(rb"<!--.*?(?:-->|\Z)|<(?:[A-Za-z]\w*:)?([A-Za-z]\w*)", re.DOTALL)
_OPENING = 1 << 16
_KINDS: dict[bytes, Literal["feed", "sitemap"]] = {
    b"rss": "feed",
    b"feed": "feed",
    b"RDF": "feed",
    b"urlset": "sitemap",
    b"sitemapindex": "sitemap",
}


def index_kind(body: bytes) -> Literal["feed", "sitemap"] | None:
    """Servers send these under any content type, so the root element decides."""
    return _KINDS.get(next((found[1] for found in _ROOT.finditer(body, endpos=_OPENING) if found[1]), b""))


def is_page(status: int, content_type: str, body: bytes) -> bool:
    """Whether a response is a web page, or the error sent in place of one."""
    if status >= 400:
        return True
    return status < 300 and content_type.partition(";")[0].strip().lower() in _HTML_TYPES and not index_kind(body)
