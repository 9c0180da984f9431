"""The crawl of one site: take the next address, fetch it, and hand it on as the feed, sitemap or page that it is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from urllib.parse import urljoin

from newsloom.crawl.addresses import normalised
from newsloom.crawl.committer import Committer
from newsloom.crawl.content import index_kind
from newsloom.crawl.downloader import Downloader, Fetched, Forbidden, HostDown, NotFetched, Stopped
from newsloom.crawl.frontier import Frontier, Link
from newsloom.crawl.index_leads import MAX_SITEMAP_BYTES, index_leads
from newsloom.crawl.leads import Lead, Rank, Role, Validators
from newsloom.crawl.page_leads import Position
from newsloom.crawl.recorder import Recorder
from newsloom.crawl.report import SiteReport
from newsloom.crawl.visit import Visitor, is_web_page
from newsloom.crawl.warc import MAX_PAGE_BYTES
from newsloom.extractor.pool import Pool
from newsloom.extractor.workers import Failure
from newsloom.processing.filing import STORIES
from newsloom.processing.toolkit import Toolkit
from newsloom.progress import log
from newsloom.records.links import is_home_page
from newsloom.store import sites
from newsloom.store.database import Database
from newsloom.store.records import Records
from newsloom.templates.site_file import Site

# Of each crawl's stories, so many are examined for their layout.
_PROBES = 20
# An article is stored without its later pages only when they have failed in so many crawls.
_TRIES_FOR_WHOLE_ARTICLE = 3
_INDEXES = ("feed", "sitemap")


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
        self._report = SiteReport(site.name)
        self._recorder = Recorder(site, self._frontier, shared.toolkit, self._report)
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
        known = Validators(link.etag, link.last_modified)
        try:
            most_bytes = MAX_SITEMAP_BYTES if link.role == "sitemap" else MAX_PAGE_BYTES
            fetched = await self._downloader.fetch(link.url, known, most_bytes)
            if fetched.status == HTTPStatus.NOT_MODIFIED:
                self._unchanged(link, known)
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
            self._try_later(link, counts=not isinstance(error, HostDown))
        except Stopped as stop:
            # It may be this one address that the server minds, and it must not head the queue for ever.
            if stop.resting_until:
                self._try_later(link)
            raise

    def _try_later(self, link: Link, *, counts: bool = True) -> None:
        with self._database.writing() as connection:
            self._frontier.failed(connection, link, counts=counts)

    def _unchanged(self, link: Link, known: Validators) -> None:
        self._has_answered = True
        self._report.unchanged += link.role in STORIES
        self._report.links += link.role in _INDEXES
        with self._database.writing() as connection:
            self._frontier.fetched(connection, link, link.role, known)

    def _pass_over(self, link: Link, cause: str) -> None:
        if link.url not in self._guessed_sitemaps:
            self._first_problem = self._first_problem or f"{link.url}: {cause}"
        with self._database.writing() as connection:
            self._frontier.fetched(connection, link, link.role)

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
        on_site = self._frontier.on_site(leads)
        if leads and not on_site:
            self._note_failure(link.url, "its entries are all on another site; add that site to start_urls")
        self._has_answered |= bool(on_site or not leads)
        self._report.links += len(on_site)
        # An index of sitemaps may stay the same while they grow.
        is_leaf = on_site and all(lead.role == "page" for lead in leads)
        role = link.role if link.role in (*_INDEXES, "start") else index_kind(fetched.body) or "sitemap"
        with self._database.writing() as connection:
            self._frontier.offer(connection, on_site)
            self._frontier.fetched(connection, link, role, fetched.validators if is_leaf else None)

    async def _take_page(self, link: Link, fetched: Fetched) -> None:
        position = Position(link.role == "start", link.depth, link.list_page, link.listed)
        visit = await self._visitor.first_page(fetched, position, probe=self._probes_left > 0)
        self._probes_left -= bool(visit.signs)
        if problem := visit.problem or (fetched.status != HTTPStatus.OK and f"HTTP {fetched.status}"):
            self._note_failure(link.url, problem)
        else:
            self._has_answered = True
        if visit.kind and visit.next_url:
            with self._database.reading() as connection:
                known = Records(connection).get(self._site.name, fetched.url)
            await self._visitor.later_pages(visit, known)

        if visit.cut_short and visit.kind == "article" and link.failures + 1 < _TRIES_FOR_WHOLE_ARTICLE:
            self._try_later(link)
        else:
            # A list page is archived once, in case a better model finds a story on it.
            is_known_list = link.role in ("start", "hub") and link.first_fetched_at and not visit.kind
            record = partial(self._recorder.record, link, visit)
            await self._shared.committer.commit([] if is_known_list else visit.warc_records, record)
        if link.role == "start":
            self._queue_sitemaps(link, fetched)
        if isinstance(visit.cut_short, Stopped):
            raise visit.cut_short
        if visit.cut_short:
            self._note_failure(link.url, f"a later page: {visit.cut_short}")

    def _queue_sitemaps(self, link: Link, start: Fetched) -> None:
        """Only from a home page, since whoever names a section does not want the whole site's sitemap."""
        if not is_home_page(link.url) or self._site.sitemaps or self._site.crawl.max_depth == 0:
            return
        named = filter(None, (normalised(url, start.url) for url in reversed(self._downloader.sitemaps)))
        if not (leads := self._frontier.on_site(Lead(url, Rank.INDEX, "sitemap", 0) for url in named)):
            self._guessed_sitemaps.add(guess := urljoin(start.url, "/sitemap.xml"))
            leads = [Lead(guess, Rank.INDEX, "sitemap", 0)]
        with self._database.writing() as connection:
            self._frontier.offer(connection, leads)

    def _note_failure(self, url: str, cause: str) -> None:
        self._report.failures += 1
        self._first_problem = self._first_problem or f"{url}: {cause}"
        log.info("%s: %s", url, cause)


def _is_index(fetched: Fetched) -> bool:
    return bool(index_kind(fetched.body)) or fetched.url.endswith(".xml.gz")
