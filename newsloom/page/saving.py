"""What a browser adds to a page that it saves: an archive around it, or a note of where and when it was fetched."""

import email
import plistlib
import re
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from newsloom.page.errors import NotHtmlError

_OPENING = 16_384
_MHTML = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?i:content-type: ?multipart/related)")
# Chrome, Edge and Internet Explorer write the first; the SingleFile extension, the second.
_NOTE = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(?P<url>\S+)"
    r"(?:\s+saved date: (?P<time>[\w :]+ GMT[+-]\d{4}))?"
)


class Origin(NamedTuple):
    url: str | None = None
    fetched_at: datetime | None = None


def unpack(saved: str | bytes) -> tuple[str | bytes, Origin | None]:
    """The page in an MHTML file or in Safari's web archive, without its frames. Anything else comes back as it is."""
    opening = saved[:_OPENING] if isinstance(saved, str) else saved[:_OPENING].decode("latin-1")
    if _MHTML.match(opening):
        return _from_mhtml(saved)
    if isinstance(saved, bytes) and opening.startswith("bplist00"):
        return _from_web_archive(saved)
    return saved, None


def noted_origin(html: str) -> Origin:
    note = _NOTE.search(html, 0, _OPENING)
    return _origin(note["url"], (note["time"] or "").replace("GMT", "")) if note else Origin()


def _from_mhtml(saved: str | bytes) -> tuple[bytes, Origin]:
    try:
        archive = email.message_from_bytes(saved.encode(errors="replace") if isinstance(saved, str) else saved)
        page = next((part for part in archive.walk() if part.get_content_type() == "text/html"), None)
    except RecursionError:
        page = None
    if page is None or not isinstance(html := page.get_payload(decode=True), bytes):
        raise NotHtmlError("not HTML: the input is an MHTML file with no page in it")
    return html, _origin("".join(str(page["Content-Location"]).split()), str(archive["Date"]))


def _from_web_archive(saved: bytes) -> tuple[bytes, Origin]:
    try:
        archive = plistlib.loads(saved)
    except ValueError, RecursionError:
        archive = None
    match archive:
        case {"WebMainResource": {"WebResourceData": bytes(html), "WebResourceURL": str(url)}}:
            return html, _origin(url, "")
    raise NotHtmlError("not HTML: the input is a property list with no page in it")


def _origin(url: str, time: str) -> Origin:
    """A page that was saved from a file names no web address."""
    try:
        fetched_at = parsedate_to_datetime(time)
    except ValueError, OverflowError:
        fetched_at = None
    return Origin(url if url.startswith(("http://", "https://")) else None, fetched_at)
