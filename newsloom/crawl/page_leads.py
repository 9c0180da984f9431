"""Which links of a page are worth following. This runs in a worker, where the page is parsed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from newsloom.crawl.addresses import charset_of, is_action, is_file, normalised
from newsloom.crawl.index_leads import timestamp
from newsloom.crawl.leads import Lead, Rank
from newsloom.extractor.reader import RawPage, Reader, Result
from newsloom.page import Page
from newsloom.processing.headlines import is_headline
from newsloom.records import Entry, Listing
from newsloom.records.links import resolve, url_shape
from newsloom.selection import Article
from newsloom.store.snapshot import Snapshot

_MOST_LINKS = 5000
_FEED_LINKS = 'link[rel~="alternate" i]:is([type*="rss" i], [type*="atom" i], [type*="rdf" i])'
_FEED_PATH = re.compile(r"(?:[/.](?:rss|atom|feed)(?:\.xml|\.php)?|/(?:rss|feeds?)/[^/?]+\.xml)/?$", re.IGNORECASE)


@dataclass(frozen=True)
class Position:
    """Where in the crawl a page stands."""

    is_start: bool
    depth: int
    list_page: int
    listed: bool = False


def page_leads(position: Position, snapshot: Snapshot, page: Page, result: Result, reader: Reader) -> list[Lead]:
    """The one to fetch first comes last."""
    # A section's page can pass for an article, but it has no date, and no list gives it as an entry.
    is_article = isinstance(result, Article) and result.kind == "article" and (result.published or position.listed)
    if (is_article or result.kind in ("thread", "blocked")) and not position.is_start:
        return []
    assert snapshot.url and snapshot.fetched_at
    now, depth = snapshot.fetched_at.timestamp(), position.depth + 1
    charset = charset_of(snapshot.html)
    leads = {lead.url: lead for lead in _entry_leads(snapshot, result, reader, depth, now)}
    # Past the start page, a list's other links are mostly profiles and sort orders. Its sister lists are wanted.
    shapes = set(map(url_shape, [*leads, *[snapshot.url] * (position.list_page == 1)]))
    follows_all = position.is_start or not leads
    for url, text in _links(page, charset):
        if url in leads or is_action(url):
            continue
        if is_headline(text):
            leads[url] = Lead(url, Rank.NEWS, depth=depth, urgency=now)
        elif _FEED_PATH.search(url):
            leads |= {url: Lead(url, Rank.INDEX, "feed", 0)} if position.is_start else {}
        elif follows_all or url_shape(url) in shapes:
            rank = Rank.NEAR if depth == 1 else Rank.FAR
            leads[url] = Lead(url, rank, depth=depth, urgency=-depth)
    for link in page.document.select(_FEED_LINKS) if position.is_start else ():
        if feed := _address(page, link.attr("href"), charset):
            leads[feed] = Lead(feed, Rank.INDEX, "feed", 0)
    leads.pop(snapshot.url, None)
    return list(reversed(leads.values()))


def _entry_leads(snapshot: Snapshot, result: Result, reader: Reader, depth: int, now: float) -> Iterator[Lead]:
    if not isinstance(result, Listing):
        return
    # "2 hours ago" gives another time on every crawl. Read without a clock, only the fixed times are left.
    is_dated = any(map(_last_change, result.entries))
    fixed = reader.listing(RawPage(snapshot.html, snapshot.url)).entries if is_dated else []
    fixed_times = {entry.url: _last_change(entry) for entry in fixed}
    charset = charset_of(snapshot.html)
    for entry in result.entries:
        if not (url := normalised(entry.url, charset=charset)) or is_file(url):
            continue
        lead = Lead(url, Rank.NEWS, depth=depth, listed=True, urgency=now, cues={"on a list": 0})
        if entry.replies is not None:
            lead.cues["replies"] = entry.replies
        if time := fixed_times.get(entry.url):
            lead.cues["time" if "T" in time else "day"] = timestamp(time)
        elif entry.replies is None:
            lead = replace(lead, changed_at=timestamp(_last_change(entry)))
        yield lead


def _last_change(entry: Entry) -> str | None:
    return entry.modified or entry.published


def _links(page: Page, charset: str) -> Iterator[tuple[str, str]]:
    """Each address once, with its longest text."""
    texts: dict[str, str] = {}
    for anchor in page.document.select("a[href], area[href]")[:_MOST_LINKS]:
        if "nofollow" not in (anchor.attr("rel") or "").lower():
            href = (anchor.attr("href") or "").partition("#")[0]
            texts[href] = max(texts.get(href, ""), " ".join(anchor.text.split()), key=len)
    for href, text in texts.items():
        if (url := _address(page, href, charset)) and not is_file(url):
            yield url, text


def _address(page: Page, href: str | None, charset: str) -> str | None:
    return normalised(url, charset=charset) if (url := resolve(page, href)) else None
