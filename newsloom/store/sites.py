"""The sites that the database knows."""

from difflib import get_close_matches

import sqlalchemy as sa

from newsloom.errors import InputError
from newsloom.store.schema import sites
from newsloom.templates.site_name import site_of


def add_site(connection: sa.Connection, name: str, url: str) -> None:
    if not connection.execute(sites.update().where(sites.c.name == name).values(url=url)).rowcount:
        connection.execute(sites.insert().values(name=name, url=url))


def site_urls(connection: sa.Connection) -> dict[str, str]:
    """Every site that has been crawled or imported, by name, with its first URL."""
    return dict(connection.execute(sa.select(sites.c.name, sites.c.url).order_by(sites.c.name)).tuples().all())


def site_names(connection: sa.Connection, given: str) -> list[str]:
    """The site of this name, or else those on the domain of this URL or host."""
    known = site_urls(connection)
    if named := [name for name in known if name.casefold() == given.strip().casefold()]:
        return named
    domain = site_of(given.strip() if "//" in given else f"//{given.strip()}")
    if on_domain := [name for name, url in known.items() if site_of(url) == domain]:
        return on_domain
    hint = "".join(f"; did you mean {name}?" for name in get_close_matches(given, known, n=1))
    raise InputError(f"No site named {given!r} has been crawled{hint or '.'}")
