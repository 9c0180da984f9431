"""New snapshots: crawled or imported, then looked over and labelled by their sites' rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from newsloom.crawl.archive import import_warc
from newsloom.crawl.report import SiteReport
from newsloom.crawl.run import crawl
from newsloom.progress import log
from newsloom.store.parquet import Row
from newsloom.templates.site_file import Site
from training.checks.snapshots import COLUMNS, check_snapshots
from training.checks.suite import Verdict
from training.cleaning import CleaningSummary, clean_rows
from training.crawled import last_snapshot_number, snapshots_after
from training.labelling import label_by_rules
from training.workspace import Workspace

# In a quiet hour, one dead link may be all that is new.
_FEWEST_PAGES_TO_JUDGE = 20


@dataclass(frozen=True)
class Collected:
    folder: Path
    sites: list[SiteReport]
    cleaning: CleaningSummary
    new_labels: int
    verdict: Verdict


def today() -> date:
    return datetime.now(UTC).date()


def collect_day(
    workspace: Workspace, day: date, sites: Sequence[Site], warcs: Sequence[Path], fetch: bool
) -> Collected:
    """Add to the day's pages. Only those that this call adds are looked over."""
    folder, known = workspace.snapshots / day.isoformat(), last_snapshot_number(workspace)
    for warc in warcs:
        import_warc(warc, workspace.snapshots, folder.name)
    if fetch and day != today():
        log.warning("%s is not today, and the past cannot be crawled", day)
    reports = crawl(sites, workspace) if fetch and day == today() else []

    cleaning, outcomes = CleaningSummary(), []

    def rows() -> Iterator[Row]:
        for row in clean_rows(snapshots_after(workspace, known), cleaning):
            outcomes.append({column: row[column] for column in COLUMNS})
            yield row

    # Labelled at once, so that the retraining schedule can tell whether anything is new.
    new_labels = label_by_rules(workspace, sites, rows())
    return Collected(folder, reports, cleaning, new_labels, check_snapshots(outcomes, _FEWEST_PAGES_TO_JUDGE))
