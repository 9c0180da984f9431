"""The sites that the database knows, and how their crawls went."""

from collections.abc import Iterable
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Any

import sqlalchemy as sa

from newsloom.errors import InputError
from newsloom.store.schema import crawls, sites
from newsloom.templates.site_file import Site
from newsloom.templates.site_name import site_of


def add_site(connection: sa.Connection, site: Site) -> None:
    described = {"description": site.model_dump(mode="json", exclude={"crawl"}, exclude_defaults=True)}
    if not connection.execute(sites.update().where(sites.c.name == site.name), described).rowcount:
        connection.execute(sites.insert(), {"name": site.name} | described)


def resting_until(connection: sa.Connection, name: str) -> datetime | None:
    """When the site may be crawled again, if not now."""
    is_resting = sites.c.resting_until > datetime.now(UTC)
    return connection.scalar(sa.select(sites.c.resting_until).where(sites.c.name == name, is_resting))


def add_crawl(connection: sa.Connection, name: str, report: dict[str, Any], rest_until: datetime | None) -> None:
    connection.execute(crawls.insert(), {"site": name, "finished_at": datetime.now(UTC), "report": report})
    connection.execute(sites.update().where(sites.c.name == name).values(resting_until=rest_until))


def stored_sites(connection: sa.Connection, described: Iterable[Site] = ()) -> dict[str, Site]:
    """Every site that has been crawled or imported, by name: as `described`, or else as it was last crawled."""
    newer = {site.name: site for site in described}
    rows = connection.execute(sa.select(sites.c.name, sites.c.description).order_by(sites.c.name))
    return {name: newer.get(name) or Site(**description | {"name": name}) for name, description in rows}


def site_names(connection: sa.Connection, given: str) -> list[str]:
    """The site of this name, or else those on the domain of this URL or host."""
    known = stored_sites(connection)
    if named := [name for name in known if name.casefold() == given.strip().casefold()]:
        return named
    try:
        domain = site_of(given.strip() if "//" in given else f"//{given.strip()}")
    except ValueError as error:
        raise InputError(f"{given!r} is neither a site's name nor a URL: {error}") from error
    if on_domain := [name for name, site in known.items() if site_of(site.urls[0]) == domain]:
        return on_domain
    hint = "".join(f"; did you mean {name}?" for name in get_close_matches(given, known, n=1))
    raise InputError(f"No site named {given!r} has been crawled{hint or '.'}")
