"""Each site's health over time, and its newest articles."""

from collections import Counter
from functools import partial
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Depends, HTTPException

from newsloom.addresses import dagster_address, mlflow_address
from newsloom.extractor.reader import Reader
from newsloom.home import Home
from newsloom.monitor import review_queue
from newsloom.monitor.health import accept_change, check_health, history
from newsloom.service.dependencies import NowServing, TheDatabase, TheHome, TheService
from newsloom.service.errors import succeeded
from newsloom.service.review.site_pages import corrected_pages, newest_articles
from newsloom.store.database import Database
from newsloom.store.records import Records
from newsloom.store.sites import stored_sites
from newsloom.templates.site_file import Site

_CHECKS_IN_OVERVIEW = 30
_ARTICLES_LISTED = 20

router = APIRouter(prefix="/review")


def _site(site: str, database: TheDatabase, serving: NowServing) -> Site:
    """It is named in the query, since a name may hold a slash."""
    with database.reading() as connection:
        if not (found := stored_sites(connection, serving.sites).get(site)):
            raise HTTPException(404, f"No site named {site} has been crawled.")
    return found


TheSite = Annotated[Site, Depends(_site, scope="function")]


@router.get("/sites")
def overview(home: TheHome, database: TheDatabase, serving: NowServing, service: TheService) -> dict[str, Any]:
    with database.reading() as connection:
        waiting = Counter(review.site for review in review_queue.waiting(connection))
        sites = [
            {"name": name, "waiting": waiting[name], "history": history(connection, name, _CHECKS_IN_OVERVIEW)}
            for name in stored_sites(connection)
        ]
    links = {"dagster": dagster_address(), "mlflow": mlflow_address(home.tracking_uri)}
    return {"sites": sites, "bundle": serving.digest, "faults": service.reloader.faults} | links


@router.get("/site")
def one_site(site: TheSite, database: TheDatabase) -> dict[str, Any]:
    with database.reading() as connection:
        corrected = {row.digest for row in corrected_pages(connection, site.name)}
        return {
            "history": history(connection, site.name),
            "waiting": len(review_queue.waiting(connection, site.name)),
            "corrected": len(corrected),
            "articles": [
                _article(connection, row) | {"is_corrected": row.digest in corrected}
                for row in newest_articles(connection, site.name, _ARTICLES_LISTED)
            ],
        }


@router.post("/site/check", status_code=204)
async def check(site: TheSite, home: TheHome, serving: NowServing, accept: bool = False) -> None:
    """Judge the site again; with `accept`, having taken its change for normal."""
    succeeded(await serving.pool.run(partial(_check, home, site, accept)))


def _check(home: Home, site: Site, accept: bool, _: Reader) -> None:
    """In a worker, since a site that has changed has its pages parsed for a template."""
    if accept:
        with Database(home) as database, database.writing() as connection:
            accept_change(connection, site.name)
    check_health(home, [site], [site.name])


def _article(connection: sa.Connection, row: sa.Row) -> dict[str, Any]:
    record = Records(connection).get(row.site, row.story_url)
    shown = {name: getattr(record, name, None) for name in ("title", "authors", "published", "confidence", "language")}
    return shown | {"snapshot": row.digest, "url": row.url}
