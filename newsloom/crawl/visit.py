"""One visit: a page, and the later pages of its thread or article."""

from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus

from newsloom.crawl.addresses import charset_of, normalised
from newsloom.crawl.boundary import Boundary
from newsloom.crawl.content import is_page
from newsloom.crawl.downloader import Downloader, Fetched, Forbidden, NotFetched, Stopped
from newsloom.crawl.leads import Lead, Validators
from newsloom.crawl.page_leads import Position, page_leads
from newsloom.crawl.warc_writer import page_record
from newsloom.extractor.pool import Pool
from newsloom.processing.assembly import Sheet, continues, posts_of
from newsloom.processing.filing import STORIES
from newsloom.processing.merging import match_posts
from newsloom.processing.reading import Reading, Signs, read_snapshot
from newsloom.records.links import is_home_page
from newsloom.store.record import Record
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import Site

# They wait in memory to be stored together. A longer thread goes on in another visit.
_MOST_PAGES = 50


@dataclass
class Visit:
    validators: Validators
    """Of the first page."""
    sheets: list[Sheet] = field(default_factory=list)
    warc_records: list[bytes] = field(default_factory=list)
    next_url: str | None = None
    """What the last page so far leads on to."""
    signs: Signs | None = None
    leads: list[Lead] = field(default_factory=list)
    problem: str | None = None
    """Why the first page could not be read."""
    cut_short: Exception | None = None
    """What came in the way of a later page that may yet be had."""
    has_more: bool = False

    @property
    def kind(self) -> str | None:
        """ "article" or "thread", if the page appears to be one."""
        first = self.sheets[0]
        is_story = first.result and first.result.kind in STORIES and not is_home_page(first.url)
        return first.result.kind if first.result and is_story else None


class Visitor:
    def __init__(self, site: Site, downloader: Downloader, pool: Pool) -> None:
        self._site = site
        self._downloader = downloader
        self._pool = pool
        self._boundary = Boundary(site.urls)

    async def first_page(self, fetched: Fetched, position: Position, *, probe: bool) -> Visit:
        snapshot = self._snapshot(fetched)
        find_leads = partial(page_leads, position) if position.depth < self._site.crawl.max_depth else None
        reading = await read_snapshot(self._pool, snapshot, probe=probe, also=find_leads)
        visit = Visit(fetched.validators, signs=reading.signs, leads=reading.found or [], problem=reading.problem)
        _add(visit, snapshot, fetched, reading, listed=position.listed)
        return visit

    async def later_pages(self, visit: Visit, known: Record | None) -> None:
        """Where a page of a known thread has nothing new, the pages up to the last one known are skipped."""
        shortcut = known.last_page if known and known.kind == visit.kind == "thread" else None
        tried = {visit.sheets[0].url}
        try:
            while (url := visit.next_url) and url not in tried and url in self._boundary:
                if len(visit.sheets) >= _MOST_PAGES:
                    visit.has_more = visit.kind == "thread"
                    return
                if known and shortcut and shortcut not in tried and not _has_new_posts(visit.sheets[-1], known):
                    tried.add(shortcut)
                    if await self._turn_to(shortcut, visit):
                        continue
                    if url == shortcut:
                        return
                tried.add(url)
                if not await self._turn_to(url, visit):
                    return
        except Forbidden:
            return
        except (NotFetched, Stopped) as error:
            visit.cut_short = error

    async def _turn_to(self, url: str, visit: Visit) -> bool:
        """Whether the page continues the story."""
        fetched = await self._downloader.fetch(url)
        if fetched.status != HTTPStatus.OK or not is_web_page(fetched):
            return False
        snapshot = self._snapshot(fetched)
        reading = await read_snapshot(self._pool, snapshot, read_as=visit.kind)
        # Past its end, many a pager shows the last page again.
        is_repeat = any(_text(sheet) == _text(Sheet.of(snapshot, reading.result)) for sheet in visit.sheets)
        if is_repeat or not continues(visit.sheets[0].result, reading.result):
            return False
        _add(visit, snapshot, fetched, reading)
        return True

    def _snapshot(self, fetched: Fetched) -> Snapshot:
        return Snapshot(fetched.body, self._site.name, fetched.url, fetched.at, self._site.language, fetched.status)


def is_web_page(fetched: Fetched) -> bool:
    return is_page(fetched.status, fetched.headers.get("Content-Type", ""), fetched.body)


def _add(visit: Visit, snapshot: Snapshot, fetched: Fetched, reading: Reading, *, listed: bool = False) -> None:
    visit.sheets.append(Sheet.of(snapshot, reading.result))
    visit.warc_records.append(page_record(snapshot, fetched.headers, len(visit.sheets), listed=listed))
    link = reading.result and reading.result.next_url
    visit.next_url = normalised(link, charset=charset_of(snapshot.html)) if link else None


def _text(sheet: Sheet) -> tuple[str, list[tuple[str | None, str]]]:
    return getattr(sheet.result, "body", ""), [(post.author, post.text) for post in posts_of(sheet.result)]


def _has_new_posts(sheet: Sheet, known: Record) -> bool:
    posts = posts_of(sheet.result)
    return len(match_posts(known.posts, posts)) < len(posts)
