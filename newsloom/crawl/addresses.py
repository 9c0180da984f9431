"""One spelling for each address, and which links are not worth a request."""

import mimetypes
import re
from urllib.parse import urljoin, urlsplit

from w3lib.encoding import html_body_declared_encoding
from w3lib.url import safe_url_string

# PostgreSQL indexes no longer value, and an address that grows without end is a trap.
_LONGEST = 2000
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|yclid|msclkid|mc_[ce]id|_ga|spm|at_(?:medium|campaign))=", re.I)
# By its value too, since some sites number their stories with `sid`.
_SESSION = re.compile(r"(?:s|sid|\w*sess(?:ion)?_?id)=[0-9a-z]{26,}$", re.I)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.I)
# With the user's cookies, following one of these could act in their name.
_ACTION = re.compile(
    r"(?:^|[/=?&])(?:wp-)?(?:log[-_]?(?:in|out|off)|sign[-_]?(?:in|out|up)|register|(?:un)?subscribe|delete|reply"
    r"|newreply|newthread|posting|mark[-_]?read|search|print|ucp|memberlist)(?:$|[/.?&;=])",
    re.I,
)
_TYPES = mimetypes.MimeTypes()
_FILES = ("image/", "audio/", "video/", "font/", "text/css", "text/calendar", "application/pdf", "application/zip")


def normalised(link: str, base: str = "", charset: str = "utf-8") -> str | None:
    """Absolute, without fragment, tracking or session. None for what cannot be fetched.

    `charset` is that of the page with the link. Browsers send a query in it, and so the page's server expects that.
    """
    try:
        parts = urlsplit(safe_url_string(urljoin(base, link.strip()), charset))
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    is_usual_port = port == (443 if parts.scheme == "https" else 80)
    kept = [pair for pair in parts.query.split("&") if pair and not (_TRACKING.match(pair) or _SESSION.match(pair))]
    url = parts._replace(
        netloc=parts.netloc.lower().removesuffix(f":{port}" if is_usual_port else ""),
        path=_SESSION_IN_PATH.sub("", parts.path) or "/",
        query="&".join(kept),
        fragment="",
    ).geturl()
    return url if len(url) <= _LONGEST else None


def charset_of(html: bytes) -> str:
    """The one that the page declares, right or wrong, as a browser would take it."""
    declared = html_body_declared_encoding(html) or "utf-8"
    return "utf-8" if declared.startswith("utf") else declared


def is_file(url: str) -> bool:
    kind, _ = _TYPES.guess_type(urlsplit(url).path)
    return (kind or "").startswith(_FILES)


def is_action(url: str) -> bool:
    parts = urlsplit(url)
    return bool(_ACTION.search(f"{parts.path}?{parts.query}"))
