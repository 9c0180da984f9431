"""What comes of a visit, within one transaction: its links are queued, its record filed and its address ticked off."""

import sqlalchemy as sa

from newsloom.crawl.downloader import NotFetched
from newsloom.crawl.frontier import Frontier, Link
from newsloom.crawl.leads import Lead, Rank, Role
from newsloom.crawl.report import SiteReport
from newsloom.crawl.visit import Visit
from newsloom.processing.assembly import assemble
from newsloom.processing.filing import STORIES, Filed, file_visit
from newsloom.processing.toolkit import Toolkit
from newsloom.store.records import Records
from newsloom.store.schema import snapshots
from newsloom.store.snapshot_index import UNREAD, Place, index_row
from newsloom.templates.site_file import Site

_ADD_SNAPSHOTS = snapshots.insert()


class Recorder:
    def __init__(self, site: Site, frontier: Frontier, toolkit: Toolkit, report: SiteReport) -> None:
        self._site, self._frontier, self._toolkit, self._report = site, frontier, toolkit, report

    def record(self, link: Link, visit: Visit, connection: sa.Connection, places: list[Place]) -> None:
        """`places` are where the visit's pages lie in the archive, if they were kept."""
        brought_news = self._queue_leads(connection, link, visit)
        filed = self._file(connection, link, visit, places) if places else None
        role = _role(link, visit, filed, brought_news)
        # A story's first page can stay the same while a later one changes.
        is_whole = role == "article" and len(visit.sheets) == 1
        self._frontier.fetched(connection, link, role, visit.validators if is_whole else None)
        if visit.kind and (others := [sheet.url for sheet in visit.sheets if sheet.url != link.url]):
            self._frontier.cover(connection, others)
        if isinstance(visit.cut_short, NotFetched):
            self._frontier.failed(connection, link)
        elif visit.cut_short or visit.has_more:
            self._frontier.postpone(connection, link)

    def _queue_leads(self, connection: sa.Connection, link: Link, visit: Visit) -> bool:
        """Whether any was new. Only then is a list's next page worth a request."""
        leads = self._frontier.on_site(lead for lead in visit.leads if lead.url != visit.next_url)
        news = self._frontier.offer(connection, leads)
        if link.role == "start":
            self._report.links += len(leads)
        if news and not visit.kind and visit.next_url and link.list_page < self._site.crawl.max_list_pages:
            turn = Lead(visit.next_url, Rank.NEAR, "page", link.depth, link.list_page + 1, urgency=-1 - link.list_page)
            self._frontier.offer(connection, self._frontier.on_site([turn]))
        return bool(news)

    def _file(self, connection: sa.Connection, link: Link, visit: Visit, places: list[Place]) -> Filed:
        toolkit, name = self._toolkit, self._site.name
        record = assemble(name, visit.sheets[0].url, visit.sheets, toolkit.bundle, listed=link.listed)
        filed = file_visit(Records(connection), toolkit.chain, record)
        # A worker may have died through no fault of the page's, so `reextract` gives it another try.
        read_by = UNREAD if visit.problem else toolkit.credit_for(name, visit.sheets)
        shared = {"story_url": filed.url, "read_by": read_by, "outcome": filed.outcome}
        rows = [
            index_row(name, sheet, place, page) | shared
            for page, (sheet, place) in enumerate(zip(visit.sheets, places, strict=True), start=1)
        ]
        if _shows_the_present(link, is_dated=bool(record.published or record.posts)):
            rows[0] |= {"listed": link.listed, "signs": visit.signs}
        connection.execute(_ADD_SNAPSHOTS, rows)
        if filed.change:
            setattr(self._report, filed.change, getattr(self._report, filed.change) + 1)
        elif filed.outcome != "list page":
            self._report.dropped[filed.outcome] += 1
        return filed


def _shows_the_present(link: Link, *, is_dated: bool) -> bool:
    """A revisit, a story from years ago and a page such as "Terms of use" say nothing of how new stories look."""
    is_old = link.rank == Rank.ARCHIVE and link.urgency > 0
    return not link.first_fetched_at and not is_old and (link.rank != Rank.FAR or is_dated)


def _role(link: Link, visit: Visit, filed: Filed | None, brought_news: bool) -> Role:
    # A section that looks like an article for a day must not drop out of the crawl.
    if link.role == "start" or (link.role == "hub" and not link.listed):
        return link.role
    if filed and filed.outcome in STORIES:
        return "thread" if filed.outcome == "thread" else "article"
    if link.role != "page" or not (result := visit.sheets[0].result):
        return link.role
    # A section with one story so far passes for that story, and only the filters know it for a list.
    is_list = result.kind == "listing" or (filed is not None and filed.outcome == "list page")
    has_headlines = not link.listed and any(lead.rank == Rank.NEWS for lead in visit.leads)
    return "hub" if is_list or (not visit.kind and (brought_news or has_headlines)) else "page"
