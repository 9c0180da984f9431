"""What is done about a site that has changed: a few of its pages go to review, and a template is proposed."""

import re
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import cast

from newsloom.extractor.bundle import Bundle
from newsloom.extractor.registry import current_champion
from newsloom.files import replacing
from newsloom.home import Home
from newsloom.monitor.archived import find_snapshot
from newsloom.monitor.drift import Observation
from newsloom.page import PageError, parse_page
from newsloom.processing.reading import layout_of
from newsloom.ranker import Ranker
from newsloom.store.database import Database
from newsloom.store.label_store import latest_label
from newsloom.templates.crawl_settings import CrawlSettings
from newsloom.templates.learning import Proposal, learn_layouts
from newsloom.templates.rules import RuleValues
from newsloom.templates.site_file import Site, site_files
from newsloom.templates.writing import add_layouts


def confidence(page: Observation) -> float:
    return page.signs.get("confidence", 1.0) if page.signs else 0.0


def varied(pages: Sequence[Observation], most: int) -> list[Observation]:
    """The least sure page, and then each time the one that is least like those chosen."""
    left, chosen = sorted(pages, key=confidence), list[Observation]()
    while left and len(chosen) < most:
        chosen.append(min(left, key=lambda page: max((_likeness(page, other) for other in chosen), default=0)))
        left.remove(chosen[-1])
    return chosen


def learn_from_archive(
    home: Home, database: Database, site: Site, digests: Sequence[str], ranker: Ranker | None = None
) -> list[Proposal]:
    """Layouts for the archived pages that the site's own do not fit, from their corrections where they have any."""
    pages, labels = [], {}
    for snapshot in filter(None, (find_snapshot(home, database, digest) for digest in digests)):
        try:
            pages.append(page := parse_page(snapshot.html, snapshot.url, snapshot.fetched_at))
        except PageError:
            continue
        with database.reading() as connection:
            if (label := latest_label(connection, snapshot.digest, "correction")) and label.fields.labelled():
                labels[page] = cast(RuleValues, dict(label.fields))
    ranker = ranker or Ranker.load(Bundle.named(current_champion(home)).ranker)
    return learn_layouts(site, pages, labels, ranker=ranker)


def propose_template(home: Home, database: Database, site: Site, digests: Sequence[str]) -> Path | None:
    """Write the site's file, with layouts for these pages added, into the folder of proposals."""
    proposals = learn_from_archive(home, database, site, digests)
    if not (layouts := [(proposal.kind, proposal.layout) for proposal in proposals if proposal.layout]):
        return None
    path, as_written = site_file_for(home, site)
    with replacing(proposed := home.proposals / path.name) as scratch:
        if path.exists():
            shutil.copy(path, scratch)
        add_layouts(scratch, as_written, layouts)
    return proposed


def proposal_path(home: Home, site: Site, files: dict[Path, Site] | None = None) -> Path:
    return home.proposals / site_file_for(home, site, files)[0].name


def site_file_for(home: Home, site: Site, files: dict[Path, Site] | None = None) -> tuple[Path, Site]:
    """The home's file for the site and what it says, or where one belongs and what it would say.

    A caller that asks about many sites reads the home's site `files` once.
    """
    for path, described in (site_files(home.sites) if files is None else files).items():
        if described.name == site.name:
            return path, described
    stem = re.sub(r"[^\w.-]+", "-", site.name).strip(".-")[:80] or "site"
    names = (home.sites / f"{stem}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
    return next(path for path in names if not path.exists()), site.model_copy(update={"crawl": CrawlSettings()})


def _likeness(page: Observation, other: Observation) -> float:
    if not (page.signs and other.signs):
        return float(page.outcome == other.outcome)
    ours, theirs = layout_of(page.signs), layout_of(other.signs)
    same_gaps = page.signs["missing"] == other.signs["missing"]
    return ((ours.likeness(theirs) if ours and theirs else 1) + same_gaps) / 2
