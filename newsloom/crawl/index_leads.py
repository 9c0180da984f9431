"""The links in feeds and sitemaps."""

import gzip
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from itertools import islice
from typing import TypeGuard

from lxml import etree
from turbohtml.extract import feed

from newsloom.crawl.addresses import is_file, normalised
from newsloom.crawl.content import index_kind
from newsloom.crawl.leads import Lead, Rank
from newsloom.errors import InputError
from newsloom.page.document import decode

# The limits that sitemaps.org sets.
MAX_SITEMAP_BYTES = 50 << 20
_MOST_ENTRIES = 50_000
_DEEPEST_INDEX = 3
_FRESH_SECONDS = 3 * 86400
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[[^<\]]*)|&(?!#?\w+;)")
_URL_LINE = re.compile(r"^\s*(https?://\S+)\s*$", re.MULTILINE)


def unzipped(body: bytes) -> bytes:
    """A sitemap.xml.gz is compressed as a file, whatever its headers say."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        content = gzip.GzipFile(fileobj=BytesIO(body)).read(MAX_SITEMAP_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"its compressed data is damaged ({error})") from error
    if len(content) > MAX_SITEMAP_BYTES:
        raise InputError(f"it is over {MAX_SITEMAP_BYTES >> 20} MiB once decompressed")
    return content


def index_leads(body: bytes, url: str, depth: int, fetched_at: datetime, _: object = None) -> list[Lead]:
    """The one to fetch first comes last. `depth` is how many sitemap indexes led here. A pool can run it."""
    body, now = unzipped(body), fetched_at.timestamp()
    if index_kind(body) == "sitemap":
        return list(_sitemap_leads(body, url, depth, now))
    text = decode(body)
    if parsed := feed(text):
        links = [normalised(entry.link, url) for entry in parsed.entries[:_MOST_ENTRIES] if entry.link]
        return [Lead(link, Rank.NEWS, listed=True, urgency=now) for link in reversed(links) if _is_page(link)]
    if _URL_LINE.match(text := text.lstrip("\ufeff")):
        links = list(map(normalised, _URL_LINE.findall(text)[:_MOST_ENTRIES]))
        return [Lead(link, Rank.ARCHIVE) for link in links if _is_page(link)]
    raise InputError("not an RSS or Atom feed, or a sitemap")


def _sitemap_leads(body: bytes, base: str, depth: int, now: float) -> Iterator[Lead]:
    # Many start with a blank line, or leave the & of a query bare, and the parser's recovery would garble the URL.
    xml = BytesIO(_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body[body.index(b"<") :]))
    entries = etree.iterparse(xml, tag=("{*}url", "{*}sitemap"), recover=True, resolve_entities=False)
    for _, entry in islice(entries, _MOST_ENTRIES):
        url = normalised(address, base) if (address := entry.findtext("{*}loc")) else None
        in_news = timestamp(entry.findtext("{*}news/{*}publication_date"))
        modified = timestamp(entry.findtext("{*}lastmod"))
        # A wrong clock must not keep an entry at the head of the queue.
        time = min(in_news or modified, now)
        rank = Rank.NEWS if in_news or now - time < _FRESH_SECONDS else Rank.ARCHIVE
        if url and entry.tag.endswith("sitemap") and depth < _DEEPEST_INDEX:
            yield Lead(url, rank, "sitemap", depth + 1, urgency=time, cues={"time": modified} if modified else {})
        elif entry.tag.endswith("url") and _is_page(url):
            yield Lead(url, rank, listed=bool(in_news), urgency=time)
        entry.clear()


def _is_page(url: str | None) -> TypeGuard[str]:
    return url is not None and not is_file(url)


def timestamp(written: str | None) -> float:
    """Of an ISO 8601 time, or 0."""
    try:
        time = datetime.fromisoformat((written or "").strip())
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return 0
