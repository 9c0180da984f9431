"""What a site's crawls have met, and what is to be fetched next. It is in the database, so a crawl can be killed."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import batched
from typing import Any

import sqlalchemy as sa

from newsloom.crawl.boundary import Boundary
from newsloom.crawl.leads import LEAF, Lead, Rank, Role, Validators
from newsloom.store.schema import links
from newsloom.templates.site_file import Site

Link = sa.Row
"""A row of the table `links`."""

_URLS_AT_ONCE = 500
# After each failure in a row: the next crawl twice, then after longer and longer, and then never.
_HOURS_TO_RETRY = (0, 0, 1, 6, 24, 72, 168)
_READ_ON_EVERY_CRAWL = ("start", "feed", "sitemap", "hub")

_OF_SITE = links.c.site == sa.bindparam("of_site")
_WAITING = sa.select(links).where(_OF_SITE, links.c.rank.is_not(None))
_NEXT = _WAITING.order_by(links.c.rank, links.c.urgency.desc(), links.c.number.desc()).limit(1)
_NEXT_BUT_HUBS = _NEXT.where(links.c.rank != Rank.KNOWN_HUB.value)
_KNOWN = sa.select(links).where(_OF_SITE, links.c.url.in_(sa.bindparam("urls", expanding=True)))
_UPDATE = links.update().where(links.c.number == sa.bindparam("link"))
_INSERT = links.insert()


class Frontier:
    """For one crawl of one site. Each method works within the caller's transaction."""

    def __init__(self, site: Site) -> None:
        self._site = site.name
        self._boundary = Boundary(site.urls)
        self._schedule = [timedelta(seconds=seconds) for seconds in site.crawl.revisit]
        self._started = datetime.now(UTC)

    def queue_due(self, connection: sa.Connection) -> None:
        """The failures whose wait is over, and the stories whose revisit has come."""
        resting = links.update().where(links.c.site == self._site, links.c.rank.is_(None))
        retried = resting.where(links.c.retry_at <= self._started)
        connection.execute(retried.values(rank=Rank.NEAR.value, retry_at=None))
        for done, wait in enumerate(self._schedule):
            due = resting.where(links.c.revisits == done, links.c.first_fetched_at <= self._started - wait)
            connection.execute(due.values(rank=Rank.REVISIT.value, urgency=-done, revisits=None))

    def next(self, connection: sa.Connection, *, with_known_hubs: bool) -> Link | None:
        return connection.execute(_NEXT if with_known_hubs else _NEXT_BUT_HUBS, {"of_site": self._site}).first()

    def waiting(self, connection: sa.Connection) -> int:
        return connection.scalar(_WAITING.with_only_columns(sa.func.count()), {"of_site": self._site}) or 0

    def on_site(self, leads: Iterable[Lead]) -> list[Lead]:
        return [lead for lead in leads if lead.url in self._boundary]

    def offer(self, connection: sa.Connection, leads: Sequence[Lead]) -> int:
        """Queue what is new or has changed. Counts the leads that tell something new, as a list's next page may."""
        news = 0
        for known, lead in self._with_known(connection, leads):
            if known is None:
                news += 1
            elif changes := self._changes(known, lead):
                connection.execute(_UPDATE, changes | {"link": known.number})
                news += "cues" in changes
        return news

    def fetched(self, connection: sa.Connection, link: Link, role: Role, validators: Validators | None = None) -> None:
        now = datetime.now(UTC)
        first = link.first_fetched_at or now
        # A thread whose list entry shows its changes needs no schedule.
        is_followed = role == "thread" and link.cues.keys() - {"on a list"}
        # A wall or a 404 in place of an entry, or of what a start page links to, may be gone later.
        is_on_schedule = role in ("article", "thread") or (role == "page" and (link.listed or link.depth <= 1))
        done = sum(first + wait <= now for wait in self._schedule) if link.first_fetched_at else 0
        changes = {"role": role, "rank": None, "failures": 0, "retry_at": None, "first_fetched_at": first}
        changes |= {"fetched_at": now, "revisits": done if is_on_schedule and not is_followed else None}
        connection.execute(_UPDATE, changes | (validators or Validators())._asdict() | {"link": link.number})

    def failed(self, connection: sa.Connection, link: Link, *, counts: bool = True) -> None:
        now, failures = datetime.now(UTC), link.failures + counts
        waits = _HOURS_TO_RETRY[max(failures - 1, 0) :]
        changes = {"rank": None, "failures": failures, "retry_at": now + timedelta(hours=waits[0]) if waits else None}
        connection.execute(_UPDATE, changes | {"fetched_at": now, "link": link.number})

    def postpone(self, connection: sa.Connection, link: Link) -> None:
        """A long thread goes on when all else is done, so that an endless one holds up nothing."""
        connection.execute(_UPDATE, {"rank": Rank.FAR.value, "link": link.number})

    def cover(self, connection: sa.Connection, urls: Sequence[str]) -> None:
        """These were fetched on the way to another link's story, and need no fetch of their own."""
        self.offer(connection, [Lead(url, Rank.FAR) for url in urls])
        met = links.update().where(links.c.site == self._site, links.c.url.in_(urls), links.c.role == "page")
        connection.execute(met.values(role="alias", rank=None, revisits=None, retry_at=None))

    def _with_known(self, connection: sa.Connection, leads: Sequence[Lead]) -> Iterator[tuple[Link | None, Lead]]:
        """Each lead with its row, if it had one. Those that had none are added."""
        for batch in batched({lead.url: lead for lead in leads}.values(), _URLS_AT_ONCE):
            found = connection.execute(_KNOWN, {"of_site": self._site, "urls": [lead.url for lead in batch]})
            known = {link.url: link for link in found}
            if new := [self._row(lead) for lead in batch if lead.url not in known]:
                connection.execute(_INSERT, new)
            yield from ((known.get(lead.url), lead) for lead in batch)

    def _row(self, lead: Lead) -> dict[str, Any]:
        kept = ("url", "role", "depth", "list_page", "listed", "urgency", "cues")
        return {name: getattr(lead, name) for name in kept} | {"site": self._site, "rank": lead.rank.value}

    def _changes(self, known: Link, lead: Lead) -> dict[str, Any]:
        # The highest seen, since two lists may show one thread differently, and would take turns to "change" it.
        cues = known.cues | {name: max(value, known.cues.get(name, value)) for name, value in lead.cues.items()}
        wanted = {"cues": cues, "depth": min(known.depth, lead.depth), "listed": known.listed or lead.listed}
        if lead.role == "start" or (lead.role != "page" and known.role in ("page", "alias")):
            wanted["role"] = lead.role
        if (place := self._place(known, lead)) and (known.rank is None or place[0] < known.rank):
            wanted |= {"rank": place[0].value, "urgency": place[1]}
        return {name: value for name, value in wanted.items() if value != getattr(known, name)}

    def _place(self, known: Link, lead: Lead) -> tuple[Rank, float] | None:
        """Where in the queue a known address belongs, now that it has been seen again."""
        is_named = lead.role != "page" and lead.depth == 0
        if known.role == "alias" and not is_named:
            return None
        if known.fetched_at is None:
            return lead.rank, lead.urgency
        has_grown = any(value > known.cues.get(name, value) for name, value in lead.cues.items())
        is_due = known.fetched_at < self._started
        if known.role == "hub" and known.depth == LEAF:
            return (lead.rank, lead.urgency) if lead.depth < LEAF else None
        if is_named or lead.list_page > 1:
            return (lead.rank, lead.urgency) if is_due else None
        if known.role == "sitemap" and "time" in lead.cues:
            # A day is all that many indexes state, and today's sitemap goes on growing.
            is_recent = known.fetched_at.timestamp() < lead.cues["time"] + timedelta(days=1).total_seconds()
            return (Rank.INDEX, lead.urgency) if is_due and (has_grown or is_recent) else None
        if known.role in _READ_ON_EVERY_CRAWL and lead.depth < LEAF:
            return (Rank.KNOWN_HUB, -known.fetched_at.timestamp()) if is_due and known.list_page == 1 else None
        # A thread with no reply yet may have passed for an article.
        if known.role == "thread" or "replies" in lead.cues:
            is_news = is_due and "replies" in lead.cues.keys() - known.cues.keys()
            if has_grown or is_news or (lead.changed_at or 0) > known.fetched_at.timestamp():
                return Rank.NEWS, lead.urgency
        return None
