"""Telling pages and feeds from the other things that a server sends."""

import re

_HTML_TYPES = {"", "text/html", "application/xhtml+xml"}
_FIRST_TAG = re.compile(rb"<([A-Za-z][\w:]*)")


def is_feed(body: bytes) -> bool:
    """Whether this is RSS or Atom. Servers send feeds under any content type, so the root element decides."""
    root = _FIRST_TAG.search(body)
    return root is not None and root[1] in {b"rss", b"feed", b"rdf:RDF"}


def is_page(status: int, content_type: str, body: bytes) -> bool:
    """Whether a response is a web page, or the error sent in place of one."""
    if status >= 400:
        return True
    return status < 300 and content_type.partition(";")[0].strip().lower() in _HTML_TYPES and not is_feed(body)
