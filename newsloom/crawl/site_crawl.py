"""The crawl of one site: take the next address, fetch it, and commit all that comes of it at once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from urllib.parse import urljoin

import sqlalchemy as sa

from newsloom.crawl.addresses import normalised
from newsloom.crawl.boundary import Boundary
from newsloom.crawl.committer import Committer
from newsloom.crawl.content import index_kind
from newsloom.crawl.downloader import RETRIED_STATUSES, Downloader, Fetched, Forbidden, HostDown, NotFetched, Stopped
from newsloom.crawl.frontier import Frontier, Link
from newsloom.crawl.index_leads import MAX_SITEMAP_BYTES, index_leads
from newsloom.crawl.leads import Lead, Rank, Role
from newsloom.crawl.page_leads import Position
from newsloom.crawl.report import SiteReport
from newsloom.crawl.visit import Visit, Visitor, is_web_page
from newsloom.extractor.pool import Pool
from newsloom.extractor.workers import Failure
from newsloom.processing.assembly import assemble
from newsloom.processing.filing import STORIES, Filed, file_visit
from newsloom.processing.toolkit import Toolkit
from newsloom.progress import log
from newsloom.records.links import is_home_page
from newsloom.store import schema, sites
from newsloom.store.database import Database
from newsloom.store.records import Records
from newsloom.store.snapshot_index import UNREAD, Place, index_row
from newsloom.templates.site_file import Site

# Of each crawl's stories, so many are examined for their layout.
_PROBES = 20
# An article is stored without its later pages only when they have failed in so many crawls.
_TRIES_FOR_WHOLE_ARTICLE = 3
_INDEXES = ("feed", "sitemap")
_NO_VALIDATORS = {"etag": None, "last_modified": None}
_ADD_SNAPSHOTS = schema.snapshots.insert()


@dataclass(frozen=True)
class Shared:
    """What the crawls of all sites work with."""

    database: Database
    committer: Committer
    toolkit: Toolkit
    pool: Pool
    ticks: Iterator[int]
    """One is taken for each address, which logs the progress now and then."""


class SiteCrawl:
    def __init__(self, site: Site, downloader: Downloader, shared: Shared) -> None:
        self._site, self._downloader, self._shared = site, downloader, shared
        self._database = shared.database
        self._frontier = Frontier(site)
        self._visitor = Visitor(site, downloader, shared.pool)
        self._boundary = Boundary(site.urls)
        self._report = SiteReport(site.name)
        self._first_problem: str | None = None
        self._has_answered = False
        self._guessed_sitemaps: set[str] = set()
        self._hubs_left = site.crawl.max_pages // 2
        self._probes_left = _PROBES

    async def run(self) -> SiteReport:
        report, resting_until = self._report, None
        with self._database.writing() as connection:
            sites.add_site(connection, self._site)
            if until := sites.resting_until(connection, self._site.name):
                return replace(report, error=f"the server asked to be left alone until {until:%Y-%m-%d %H:%M:%S} UTC")
            self._frontier.queue_due(connection)
            self._frontier.offer(connection, list(reversed(self._named_leads())))
        try:
            while link := self._next():
                await self._take(link)
                next(self._shared.ticks)
        except Stopped as stop:
            report.stopped, resting_until = str(stop), stop.resting_until
        report.pages = self._downloader.requests
        if not self._has_answered:
            report.error = self._first_problem or f"stopped {report.stopped or 'with nothing to fetch'}"
        with self._database.writing() as connection:
            report.waiting = self._frontier.waiting(connection)
            sites.add_crawl(connection, self._site.name, vars(report), resting_until)
        return report

    def _named_leads(self) -> list[Lead]:
        site = self._site
        named: dict[Role, tuple[str, ...]] = {"start": site.start_urls, "feed": site.feeds, "sitemap": site.sitemaps}
        return [Lead(normalised(url) or url, Rank.START, role, 0) for role, urls in named.items() for url in urls]

    def _next(self) -> Link | None:
        with self._database.reading() as connection:
            link = self._frontier.next(connection, with_known_hubs=self._hubs_left > 0)
        self._hubs_left -= bool(link and link.rank == Rank.KNOWN_HUB)
        return link

    async def _take(self, link: Link) -> None:
        conditions = {"If-None-Match": link.etag, "If-Modified-Since": link.last_modified}
        try:
            fetched = await self._downloader.fetch(
                link.url,
                {name: value for name, value in conditions.items() if value},
                MAX_SITEMAP_BYTES if link.role == "sitemap" else 0,
            )
            if fetched.status in RETRIED_STATUSES:
                raise NotFetched(f"HTTP {fetched.status}")
            if fetched.status == HTTPStatus.NOT_MODIFIED:
                self._unchanged(link)
            elif link.role in _INDEXES or (fetched.status == HTTPStatus.OK and _is_index(fetched)):
                await self._take_index(link, fetched)
            elif is_web_page(fetched):
                await self._take_page(link, fetched)
            else:
                self._pass_over(link, "not a web page")
        except Forbidden as error:
            self._pass_over(link, str(error))
        except NotFetched as error:
            self._note_failure(link.url, str(error))
            with self._database.writing() as connection:
                self._frontier.failed(connection, link, counts=not isinstance(error, HostDown))
        except Stopped as stop:
            # It may be this one address that the server minds, and it must not head the queue for ever.
            if stop.resting_until:
                with self._database.writing() as connection:
                    self._frontier.failed(connection, link)
            raise

    def _unchanged(self, link: Link) -> None:
        self._has_answered = True
        self._report.unchanged += link.role in STORIES
        self._report.links += link.role in _INDEXES
        with self._database.writing() as connection:
            self._frontier.fetched(connection, link, link.role, {})

    def _pass_over(self, link: Link, cause: str) -> None:
        if link.url not in self._guessed_sitemaps:
            self._first_problem = self._first_problem or f"{link.url}: {cause}"
        with self._database.writing() as connection:
            self._frontier.fetched(connection, link, link.role, _NO_VALIDATORS)

    async def _take_index(self, link: Link, fetched: Fetched) -> None:
        depth = link.depth if link.role == "sitemap" else 0
        leads: list[Lead] | Failure = Failure("error", f"HTTP {fetched.status}")
        if fetched.status == HTTPStatus.OK:
            leads = await self._shared.pool.run(partial(index_leads, fetched.body, fetched.url, depth, fetched.at))
        if isinstance(leads, Failure):
            if link.url not in self._guessed_sitemaps:
                self._note_failure(link.url, leads.message)
            self._pass_over(link, leads.message)
            return
        on_site = self._on_site(leads)
        if leads and not on_site:
            self._note_failure(link.url, "its entries are all on another site; add that site to start_urls")
        self._has_answered |= bool(on_site or not leads)
        self._report.links += len(on_site)
        # An index of sitemaps may stay the same while they grow.
        is_leaf = on_site and all(lead.role == "page" for lead in leads)
        role = link.role if link.role in (*_INDEXES, "start") else index_kind(fetched.body) or "sitemap"
        with self._database.writing() as connection:
            self._frontier.offer(connection, on_site)
            self._frontier.fetched(connection, link, role, _validators(fetched) if is_leaf else _NO_VALIDATORS)

    async def _take_page(self, link: Link, fetched: Fetched) -> None:
        position = Position(link.role == "start", link.depth, link.list_page, link.listed)
        has_room = link.depth < self._site.crawl.max_depth
        visit = await self._visitor.first_page(fetched, position if has_room else None, probe=self._probes_left > 0)
        self._probes_left -= bool(visit.signs)
        if problem := visit.problem or (fetched.status != HTTPStatus.OK and f"HTTP {fetched.status}"):
            self._note_failure(link.url, problem)
        else:
            self._has_answered = True
        if visit.kind and visit.next_url:
            with self._database.reading() as connection:
                known = Records(connection).get(self._site.name, fetched.url)
            await self._visitor.later_pages(visit, known)

        is_partial = visit.cut_short and visit.kind == "article" and link.failures + 1 < _TRIES_FOR_WHOLE_ARTICLE
        # A list page is archived once, in case a better model finds a story on it.
        is_known_list = link.role in ("start", "hub") and link.first_fetched_at and not visit.kind

        def commit(connection: sa.Connection, places: list[Place]) -> None:
            if not is_partial:
                self._commit(connection, link, fetched, visit, places)
            if isinstance(visit.cut_short, NotFetched) or is_partial:
                self._frontier.failed(connection, link)
            elif visit.cut_short or visit.has_more:
                self._frontier.postpone(connection, link)

        await self._shared.committer.commit([] if is_partial or is_known_list else visit.warc_records, commit)
        if isinstance(visit.cut_short, Stopped):
            raise visit.cut_short
        if visit.cut_short:
            self._note_failure(link.url, f"a later page: {visit.cut_short}")

    def _commit(
        self, connection: sa.Connection, link: Link, fetched: Fetched, visit: Visit, places: list[Place]
    ) -> None:
        leads = self._on_site(lead for lead in visit.leads if lead.url != visit.next_url)
        news = self._frontier.offer(connection, leads)
        if link.role == "start":
            self._report.links += len(leads)
            self._frontier.offer(connection, self._on_site(self._sitemap_leads(link, fetched)))
        if news and not visit.kind and visit.next_url and link.list_page < self._site.crawl.max_list_pages:
            turn = Lead(visit.next_url, Rank.NEAR, "page", link.depth, link.list_page + 1, urgency=-1 - link.list_page)
            self._frontier.offer(connection, self._on_site([turn]))

        filed = self._file(connection, link, visit, places) if places else None
        role = _role(link, visit, filed, bool(news))
        # A story's first page can stay the same while a later one changes.
        is_whole = role == "article" and len(visit.sheets) == 1
        self._frontier.fetched(connection, link, role, _validators(fetched) if is_whole else _NO_VALIDATORS)
        if visit.kind and (others := [sheet.url for sheet in visit.sheets if sheet.url != link.url]):
            self._frontier.cover(connection, others)

    def _file(self, connection: sa.Connection, link: Link, visit: Visit, places: list[Place]) -> Filed:
        toolkit, name = self._shared.toolkit, self._site.name
        record = assemble(name, visit.sheets[0].url, visit.sheets, toolkit.bundle)
        filed = file_visit(Records(connection), toolkit.chain, record)
        # A worker may have died through no fault of the page's, so `reextract` gives it another try.
        read_by = UNREAD if visit.problem else toolkit.name_for(name)
        shared = {"story_url": filed.url, "read_by": read_by, "outcome": filed.outcome}
        rows = [
            index_row(name, sheet, place, page) | shared
            for page, (sheet, place) in enumerate(zip(visit.sheets, places, strict=True), start=1)
        ]
        if _shows_the_present(link, record.published or record.posts):
            rows[0] |= {"listed": link.listed, "signs": visit.signs}
        connection.execute(_ADD_SNAPSHOTS, rows)
        if filed.change:
            setattr(self._report, filed.change, getattr(self._report, filed.change) + 1)
        elif filed.outcome != "list page":
            self._report.dropped[filed.outcome] += 1
        return filed

    def _sitemap_leads(self, link: Link, start: Fetched) -> list[Lead]:
        """Only from a home page, since whoever names a section does not want the whole site's sitemap."""
        if not is_home_page(link.url) or self._site.sitemaps or self._site.crawl.max_depth == 0:
            return []
        if not (urls := [url for named in self._downloader.sitemaps if (url := normalised(named, start.url))]):
            self._guessed_sitemaps.update(urls := [urljoin(start.url, "/sitemap.xml")])
        return [Lead(url, Rank.INDEX, "sitemap", 0) for url in reversed(urls)]

    def _on_site(self, leads: Iterable[Lead]) -> list[Lead]:
        return [lead for lead in leads if lead.url in self._boundary]

    def _note_failure(self, url: str, cause: str) -> None:
        self._report.failures += 1
        self._first_problem = self._first_problem or f"{url}: {cause}"
        log.info("%s: %s", url, cause)


def _shows_the_present(link: Link, is_dated: object) -> bool:
    """A revisit, a story from years ago and a page such as "Terms of use" say nothing of how new stories look."""
    is_old = link.rank == Rank.ARCHIVE and link.urgency > 0
    return not link.first_fetched_at and not is_old and (link.rank != Rank.FAR or bool(is_dated))


def _is_index(fetched: Fetched) -> bool:
    return bool(index_kind(fetched.body)) or fetched.url.endswith(".xml.gz")


def _validators(fetched: Fetched) -> dict[str, str | None]:
    return {"etag": fetched.headers.get("ETag"), "last_modified": fetched.headers.get("Last-Modified")}


def _role(link: Link, visit: Visit, filed: Filed | None, brought_news: bool) -> Role:
    # A section that looks like an article for a day must not drop out of the crawl.
    if link.role == "start" or (link.role == "hub" and not link.listed):
        return link.role
    if filed and filed.outcome in STORIES:
        return "thread" if filed.outcome == "thread" else "article"
    result = visit.sheets[0].result
    has_headlines = not link.listed and any(lead.rank == Rank.NEWS for lead in visit.leads)
    is_list = result and not visit.kind and (brought_news or has_headlines or result.kind == "listing")
    return "hub" if is_list and link.role == "page" else link.role
