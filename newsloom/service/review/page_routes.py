"""The queue, a page beside its record, and a person's word on it."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request

from newsloom.crawl.addresses import normalised
from newsloom.extractor.reader import RawPage, Reader, Reading
from newsloom.monitor import review_queue
from newsloom.monitor.archived import archive_page, find_snapshot
from newsloom.service.dependencies import NowServing, TheDatabase, TheHome
from newsloom.service.errors import succeeded
from newsloom.service.extraction import AboutPage
from newsloom.service.replies import Json
from newsloom.service.review.answers import Answer
from newsloom.service.review.correcting import Correction, store_correction
from newsloom.service.review.page_view import view_of
from newsloom.service.review.picking import Pick, read_pick
from newsloom.service.serving import Serving
from newsloom.store.label_store import latest_label
from newsloom.store.labels import Fields
from newsloom.store.sites import stored_sites
from newsloom.store.snapshot import Snapshot
from newsloom.store.snapshot_index import newest_with_digest
from newsloom.templates import Templates
from newsloom.templates.site_file import Site
from newsloom.templates.site_name import site_of

router = APIRouter(prefix="/review")


def _snapshot(digest: str, home: TheHome, database: TheDatabase) -> Snapshot:
    if not (snapshot := find_snapshot(home, database, digest)):
        raise HTTPException(404, "The archive has no such page.")
    return snapshot


def _label(digest: str, database: TheDatabase) -> Fields:
    with database.reading() as connection:
        label = latest_label(connection, digest, "correction")
    return label.fields if label else Fields()


def _sites(database: TheDatabase, serving: NowServing) -> list[Site]:
    with database.reading() as connection:
        return [*serving.sites, *stored_sites(connection).values()]


TheSnapshot = Annotated[Snapshot, Depends(_snapshot)]


@router.get("/queue")
def queue(database: TheDatabase, site: str | None = None) -> list[review_queue.Review]:
    with database.reading() as connection:
        return review_queue.waiting(connection, site)


@router.put("/queue/{digest}", status_code=204)
def set_done(digest: str, done: Annotated[bool, Body(embed=True)], database: TheDatabase) -> None:
    """For a page that is no article, and so gets no label."""
    with database.writing() as connection:
        review_queue.set_done(connection, digest, done=done)


@router.post("/look")
async def look(request: Request, about: Annotated[AboutPage, Query()], serving: NowServing) -> Json:
    """The page that is the request's body. Nothing is stored."""
    return Json(await _view(serving, RawPage(await request.body(), about.url, about.fetched_at), about.kind, None))


@router.post("/pages")
async def keep(
    request: Request,
    about: Annotated[AboutPage, Query()],
    serving: NowServing,
    home: TheHome,
    database: TheDatabase,
    sites: Annotated[list[Site], Depends(_sites, scope="function")],
) -> dict[str, str]:
    """Archive the page that is the request's body, so that it can be corrected."""
    if not (url := normalised(about.url or "")):
        raise HTTPException(422, "To be kept, a page needs its address, starting with http:// or https://.")
    if "@" in url.split("/")[2]:
        raise HTTPException(422, "The address cannot hold a user name or password.")
    html, fetched_at = await request.body(), (about.fetched_at or datetime.now(UTC)).astimezone(UTC)
    site = succeeded(await serving.pool.run(partial(_site_name, RawPage(html, url), sites))) or site_of(url)
    snapshot = Snapshot(html, site, url, fetched_at)
    await asyncio.to_thread(archive_page, home, database, snapshot)
    return {"snapshot": snapshot.digest}


@router.get("/pages/{digest}")
async def page(snapshot: TheSnapshot, label: Annotated[Fields, Depends(_label)], serving: NowServing) -> Json:
    raw = RawPage(snapshot.html, snapshot.url, snapshot.fetched_at)
    view = await _view(serving, raw, "article", label if label.labelled() else None)
    return Json(view | {"snapshot": snapshot.digest, "site": snapshot.site, "label": dict(label)})


@router.post("/pages/{digest}/picks")
async def pick(snapshot: TheSnapshot, picked: Pick, serving: NowServing) -> Answer:
    """What a click, a selection or typed text makes of a field. Nothing is stored."""
    return succeeded(await serving.pool.run(partial(read_pick, snapshot, picked)))


@router.put("/pages/{digest}/correction")
async def correct(
    snapshot: TheSnapshot, correction: Correction, home: TheHome, database: TheDatabase, serving: NowServing
) -> dict[str, str]:
    """Without any field it withdraws the page's correction. The `outcome` is "article", or why there is no record."""

    def outcome() -> str:
        with database.reading() as connection:
            row = newest_with_digest(connection, snapshot.digest)
        assert row
        return row.outcome

    await store_correction(home, database, serving, snapshot.digest, correction)
    return {"outcome": await asyncio.to_thread(outcome)}


async def _view(serving: Serving, raw: RawPage, kind: Reading, label: Fields | None) -> dict[str, Any]:
    result = succeeded(await serving.read(raw, kind))
    return succeeded(await serving.pool.run(partial(view_of, raw, result, label)))


def _site_name(raw: RawPage, sites: list[Site], _: Reader) -> str | None:
    site = Templates(sites).site(raw.parse())
    return site.name if site else None
