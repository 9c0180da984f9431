"""Each site's health: its figures, its alarms, and their history."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

import sqlalchemy as sa

from newsloom.crawl.report import SiteReport
from newsloom.home import Home
from newsloom.monitor import review_queue
from newsloom.monitor.drift import UNSURE, Change, Observation, find_changes
from newsloom.monitor.outages import find_outages
from newsloom.monitor.responses import confidence, propose_template, varied
from newsloom.selection import FIELDS
from newsloom.store import schema
from newsloom.store.database import Database
from newsloom.store.sites import site_names, stored_sites
from newsloom.templates.site_file import Site

_PAGES_WATCHED, _PAGES_BEFORE_A_CHANGE, _PAGES_IN_FIGURES = 200, 100, 50
_CRAWLS_WATCHED = 1000
_REVIEWS_OF_A_CHANGE, _UNSURE_REVIEWS = 5, 3
_PAGES_TO_LEARN_FROM = 12
_NOTHING_TO_CORRECT = ("thread", "not found", "error page")


@dataclass(frozen=True)
class Health:
    site: str
    checked_at: datetime
    figures: dict[str, Any]
    """`crawled_at` and `new` are of the last crawl, and the others of the last 50 new pages. `yield` is the share of
    feeds' and lists' entries that gave a record, and `missing` each field's share of records without it.
    `confidence` is the mean in an article's least sure field, `template` the share that a template read, and
    `agreement` the share of those on which the ranker finds the same. A share of nothing is None."""
    alarms: list[str]


def check_health(home: Home, described: Sequence[Site] = (), only: Iterable[str] = ()) -> list[Health]:
    """Judge every site, or `only` some. One that has changed gets pages in the review queue, and a proposal."""
    with Database(home) as database:
        with database.reading() as connection:
            sites = stored_sites(connection, described)
            names = [name for given in only for name in ([given] if given in sites else site_names(connection, given))]
        return [_check(home, database, sites[name]) for name in names or sites]


def history(connection: sa.Connection, site: str, most: int = 200) -> list[Health]:
    """Oldest first. A check that found what the one before it found is left out."""
    rows = reversed(connection.execute(_newest(schema.health, site, most)).all())
    return [Health(site, row.checked_at, row.figures, row.alarms) for row in rows]


def accept_change(connection: sa.Connection, site: str) -> None:
    """Take the site as it has been since it changed for normal."""
    if (last := connection.execute(_newest(schema.health, site, 1)).first()) and last.changed_at:
        connection.execute(schema.sites.update().where(schema.sites.c.name == site), {"normal_from": last.changed_at})


def _check(home: Home, database: Database, site: Site) -> Health:
    with database.reading() as connection:
        last = connection.execute(_newest(schema.health, site.name, 1)).first()
        rows = reversed(connection.execute(_newest(schema.crawls, site.name, _CRAWLS_WATCHED)).all())
        crawls = [(row.finished_at, SiteReport(**row.report)) for row in rows]
        changed_at = last.changed_at if last else None
        pages = _observations(connection, site.name, changed_at, [time for time, _ in crawls])
        reviewed = review_queue.corrected(connection, [page.digest for page in pages])
    changes = find_changes(pages)
    alarms = [*find_outages(crawls), *map(str, changes)]
    health = Health(site.name, datetime.now(UTC), _figures(pages[-_PAGES_IN_FIGURES:], crawls), alarms)

    showing = {page.digest: page for change in changes for page in change.pages}
    is_new = bool(changes) and not changed_at
    if is_new:
        propose_template(home, database, site, list(showing)[-_PAGES_TO_LEARN_FROM:])
    with database.writing() as connection:
        if is_new:
            _queue(connection, site.name, list(showing.values()), reviewed, changes[0].what, _REVIEWS_OF_A_CHANGE)
        stories = [page for page in pages[-_PAGES_IN_FIGURES:] if page.signs and not page.gave_no_record]
        unsure = [page for page in stories if confidence(page) < UNSURE]
        room = _UNSURE_REVIEWS - len(review_queue.waiting(connection, site.name))
        _queue(connection, site.name, unsure, reviewed, "the extractor is unsure", room)
        if not last or (last.figures, last.alarms) != (health.figures, alarms):
            connection.execute(schema.health.insert(), vars(health) | {"changed_at": _first_page_of(changes)})
    return health


def _first_page_of(changes: Sequence[Change]) -> int | None:
    return min((change.since for change in changes), default=None)


def _queue(
    connection: sa.Connection, site: str, pages: Sequence[Observation], reviewed: set[str], reason: str, most: int
) -> None:
    """The review page corrects articles, so threads are left out."""
    seen = reviewed | review_queue.ever_queued(connection, [page.digest for page in pages])
    fresh = {page.digest: page for page in pages if page.digest not in seen and page.outcome not in _NOTHING_TO_CORRECT}
    for page in varied(list(fresh.values()), most):
        review_queue.add(connection, review_queue.Review(page.digest, site, page.url, reason, confidence(page)))


def _observations(
    connection: sa.Connection, site: str, changed_at: int | None, crawl_ends: Sequence[datetime]
) -> list[Observation]:
    """The newest, and those before an open alarm, so that a change does not become the norm just by lasting."""
    table = schema.snapshots
    normal_from = sa.select(schema.sites.c.normal_from).where(schema.sites.c.name == site).scalar_subquery()
    is_watched = (table.c.number >= normal_from) & (table.c.listed | table.c.signs.is_not(None))
    rows = list(connection.execute(_newest(table, site, _PAGES_WATCHED).where(is_watched)))
    if changed_at and rows:
        is_earlier = table.c.number < min(changed_at, rows[-1].number)
        rows += connection.execute(_newest(table, site, _PAGES_BEFORE_A_CHANGE).where(is_watched, is_earlier))
    return [
        Observation(
            row.number, row.digest, row.url, bisect_left(crawl_ends, row.fetched_at), row.listed, row.outcome, row.signs
        )
        for row in reversed(rows)
    ]


def _figures(pages: Sequence[Observation], crawls: Sequence[tuple[datetime, SiteReport]]) -> dict[str, Any]:
    signs = [page.signs for page in pages if page.signs and not page.gave_no_record]
    return {
        "crawled_at": crawls[-1][0].isoformat(timespec="seconds") if crawls else None,
        "new": crawls[-1][1].new if crawls else None,
        "pages": len(pages),
        "yield": _mean(not page.gave_no_record for page in pages if page.listed),
        "missing": {name: _mean(name in each["missing"] for each in signs) for name in FIELDS},
        "confidence": _mean(each["confidence"] for each in signs if "confidence" in each),
        "template": _mean(bool(each["by_template"]) for each in signs),
        "agreement": _mean(each["agrees"] for each in signs if "agrees" in each),
    }


def _mean(values: Iterable[float]) -> float | None:
    return round(fmean(listed), 2) if (listed := list(values)) else None


def _newest(table: sa.Table, site: str, most: int) -> sa.Select:
    return sa.select(table).where(table.c.site == site).order_by(table.c.number.desc()).limit(most)
