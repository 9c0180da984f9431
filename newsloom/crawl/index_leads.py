"""The links in feeds and sitemaps."""

import gzip
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from itertools import chain, islice
from typing import TypeGuard
from xml.sax.saxutils import escape

from lxml import etree

from newsloom.crawl.addresses import is_file, normalised
from newsloom.crawl.content import index_kind
from newsloom.crawl.leads import Lead, Rank
from newsloom.crawl.warc_records import GZIP_MAGIC
from newsloom.errors import InputError
from newsloom.page.document import decode

# The limits that sitemaps.org sets.
MAX_SITEMAP_BYTES = 50 << 20
_MOST_ENTRIES = 50_000
_DEEPEST_INDEX = 3
_FRESH_SECONDS = 3 * 86400
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_AMPERSAND = re.compile(r"&(?:amp;|(?!(?:lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);))")
_BARE_BRACKET = re.compile(r"<(?![\w/!?])")
# A server's warnings may stand in front of the root.
_ROOT = re.compile(r"<(?:\w+:)?(?:rss|feed|RDF|urlset|sitemapindex)[\s>]")
_LONGEST_PREAMBLE = 1000
# The best first. FeedBurner's own links lead off the site, and an unclosed tag puts a link further down.
_LINKS = ("{*}origLink", "{*}link", "{*}guid", "{*}description//{*}link")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_URL_LINE = re.compile(r"^\s*(https?://\S+)\s*$", re.MULTILINE)


def _unzipped(body: bytes) -> bytes:
    """A sitemap.xml.gz is compressed as a file, whatever its headers say."""
    if not body.startswith(GZIP_MAGIC):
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
    text, now = decode(_unzipped(body)).lstrip("\ufeff"), fetched_at.timestamp()
    xml = _repaired(text)
    if (kind := index_kind(xml)) == "sitemap":
        return list(_sitemap_leads(xml, url, depth, now))
    if kind == "feed":
        links = [_link_of(entry, url) for entry in _entries(xml, "item", "entry")]
        return [Lead(link, Rank.NEWS, listed=True, urgency=now) for link in reversed(links) if _is_page(link)]
    if _URL_LINE.match(text):
        links = list(map(normalised, _URL_LINE.findall(text)[:_MOST_ENTRIES]))
        return [Lead(link, Rank.ARCHIVE) for link in links if _is_page(link)]
    raise InputError("not an RSS or Atom feed, or a sitemap")


def _repaired(text: str) -> bytes:
    """Few are well-formed, and once the parser has met a mistake it drops every later &amp; from the URLs."""
    start = _ROOT.search(text, endpos=_LONGEST_PREAMBLE)
    text = _CDATA.sub(lambda found: escape(found[1]), _CONTROL.sub("", text[start.start() :] if start else text))
    return _BARE_BRACKET.sub("&#60;", _AMPERSAND.sub("&#38;", text)).encode()


def _entries(xml: bytes, *names: str) -> Iterator[etree._Element]:
    tags = [f"{{*}}{name}" for name in names]
    found = etree.iterparse(BytesIO(xml), tag=tags, encoding="utf-8", recover=True, resolve_entities=False)
    for _, entry in islice(found, _MOST_ENTRIES):
        yield entry
        entry.clear()


def _link_of(entry: etree._Element, url: str) -> str | None:
    """turbohtml's feed reader takes no RSS but 2.0, and loses the entries after a mistake."""
    for link in filter(_leads_to_story, chain(*map(entry.iterfind, _LINKS))):
        if address := link.get("href") or (link.text or "").strip():
            return normalised(address, normalised(link.base or "", url) or url)
    return None


def _leads_to_story(link: etree._Element) -> bool:
    if link.tag.endswith("guid"):
        return link.get("isPermaLink") != "false" and "/" in (link.text or "")
    return link.get("rel", "alternate") == "alternate" and "html" in link.get("type", "html")


def _sitemap_leads(xml: bytes, base: str, depth: int, now: float) -> Iterator[Lead]:
    for entry in _entries(xml, "url", "sitemap"):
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


def _is_page(url: str | None) -> TypeGuard[str]:
    return url is not None and not is_file(url)


def timestamp(written: str | None) -> float:
    """Of an ISO 8601 time, or 0."""
    try:
        time = datetime.fromisoformat((written or "").strip())
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    except ValueError, OverflowError:
        return 0
