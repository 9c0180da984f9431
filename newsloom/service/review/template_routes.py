"""Proposing, previewing and saving a site's article layouts. Nothing else of its site file reaches the browser."""

import asyncio
import shlex
import threading
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException
from pydantic import BaseModel, ConfigDict, Field

from newsloom.monitor.archived import snapshot_of
from newsloom.monitor.responses import proposal_path, site_file_for
from newsloom.service.dependencies import NowServing, TheDatabase, TheHome, TheService
from newsloom.service.errors import succeeded
from newsloom.service.review.proposing import Draft, preview, propose_layouts
from newsloom.service.review.site_pages import corrected_pages, newest_articles
from newsloom.service.review.site_routes import TheSite
from newsloom.service.review.site_writing import edition_of, with_drafts, write_drafts
from newsloom.store.label_store import latest_label
from newsloom.store.labels import Fields, LabelledPage
from newsloom.templates.site_file import Site

_MOST_CORRECTED, _MOST_OTHERS = 8, 10
_MOST_LAYOUTS = 100
_WRITING = threading.Lock()

router = APIRouter(prefix="/review/template")


class Template(BaseModel):
    model_config = ConfigDict(extra="forbid")

    edition: str
    """Of the site file that the layouts were drafted from."""
    layouts: list[Draft] = Field(max_length=_MOST_LAYOUTS)


def _samples(site: TheSite, home: TheHome, database: TheDatabase) -> list[LabelledPage]:
    """The site's latest corrected pages, and then its newest others."""
    samples = []
    with database.reading() as connection:
        corrected = corrected_pages(connection, site.name)
        stories = {row.story_url for row in corrected}
        newest = newest_articles(connection, site.name, _MOST_OTHERS + len(stories))
        others = [row for row in newest if row.story_url not in stories]
        for row in corrected[:_MOST_CORRECTED] + others[:_MOST_OTHERS]:
            label = latest_label(connection, row.digest, "correction")
            samples.append(LabelledPage(snapshot_of(home, row), label.fields if label else Fields()))
    return samples


def _site_file(site: TheSite, home: TheHome) -> tuple[Path, Site]:
    return site_file_for(home, site)


TheSamples = Annotated[list[LabelledPage], Depends(_samples, scope="function")]


@router.get("")
async def proposal(
    site_file: Annotated[tuple[Path, Site], Depends(_site_file, scope="function")],
    samples: TheSamples,
    serving: NowServing,
) -> dict[str, Any]:
    path, site = site_file
    drafts = succeeded(await serving.pool.run(partial(propose_layouts, site, samples)))
    return {
        "file": str(path),
        "has_file": path.exists(),
        "edition": edition_of(site),
        "saved": site.article,
        "layouts": drafts,
        "corrected": sum(bool(sample.fields.labelled()) for sample in samples),
    }


@router.post("/preview")
async def try_out(template: Template, site: TheSite, samples: TheSamples, serving: NowServing) -> list[dict[str, Any]]:
    return succeeded(await serving.pool.run(partial(preview, with_drafts(site, template.layouts), samples)))


@router.put("")
async def save(template: Template, site: TheSite, home: TheHome, service: TheService) -> dict[str, Any]:
    """The `fault` says why the service could not take the site files up."""
    if service.settings.site_files != home.sites:
        raise HTTPException(409, f"Templates are saved in {home.sites}; start the service without --templates.")

    def write() -> None:
        with _WRITING:
            path, as_written = site_file_for(home, site)
            if edition_of(as_written) != template.edition:
                raise HTTPException(409, f"The layouts in {path} have changed meanwhile. Reload to start from them.")
            write_drafts(path, as_written, template.layouts)
            # Moved over the site file, an earlier proposal would undo this.
            proposal_path(home, site).unlink(missing_ok=True)

    await asyncio.to_thread(write)
    await service.reloader.refresh()
    saved = with_drafts(site, template.layouts)
    return {
        "edition": edition_of(saved),
        "saved": saved.article,
        "fault": service.reloader.faults.get("sites"),
        "command": shlex.join(["newsloom", "reextract", site.name]),
    }
