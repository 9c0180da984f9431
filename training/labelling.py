"""Joining clean pages to their labels, and giving each its side of the split."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from evaluation.sampling import balanced
from newsloom.errors import NewsloomError
from newsloom.files import replacing
from newsloom.page import parse_page
from newsloom.progress import progress
from newsloom.selection import FIELDS
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import Fields, Label, LabelledPage
from newsloom.store.parquet import Row, read_rows, write_rows
from newsloom.templates.rules import apply_rules
from newsloom.templates.site_file import Site
from training.cleaning import read_clean_rows
from training.revisions import read_revision, write_revision
from training.snapshot_rows import SNAPSHOT_COLUMNS, row_snapshot
from training.split import Side, shortage
from training.split.placing import place_pages
from training.workspace import Workspace

SCHEMA = pa.schema(
    [
        *SNAPSHOT_COLUMNS,
        ("text", pa.string()),
        ("side", pa.string()),
        ("label_origin", pa.string()),
        ("benchmark", pa.bool_()),
        ("title", pa.string()),
        ("authors", pa.list_(pa.string())),
        ("published", pa.string()),
        ("body", pa.string()),
    ]
)


@dataclass
class LabellingSummary:
    new_labels: int
    pages: Counter[Side] = field(default_factory=Counter)
    sites: dict[Side, set[str]] = field(default_factory=lambda: defaultdict(set))
    dropped: Counter[str] = field(default_factory=Counter)

    @property
    def shortage(self) -> str | None:
        return shortage({side: len(sites) for side, sites in self.sites.items()})


def label_by_rules(workspace: Workspace, sites: Sequence[Site], clean_rows: Iterable[Row]) -> int:
    """Apply the site files' rules to their clean pages, and count the labels that are new."""
    by_name = {site.name: site for site in sites if site.article}

    def labels() -> Iterator[Label]:
        for row in progress(clean_rows, "Applying site rules"):
            if not row["dropped"] and (site := by_name.get(row["site"])):
                snapshot = row_snapshot(row)
                if values := apply_rules(site, parse_page(snapshot.html, snapshot.url, snapshot.fetched_at)):
                    yield Label(
                        snapshot=row["snapshot"], origin="site-rules", made_by=site.name, fields=Fields(**values)
                    )

    with Database(workspace) as database:
        return LabelStore(database).add(labels())


def label_pages(workspace: Workspace, sites: Sequence[Site]) -> LabellingSummary:
    has_rules = any(site.article for site in sites)
    summary = LabellingSummary(label_by_rules(workspace, sites, read_clean_rows(workspace)) if has_rules else 0)
    with Database(workspace) as database:
        revision, labels = LabelStore(database).revision(), LabelStore(database).merged()
    # Labels that came from a crawl or a person since the cleaning may lack their pages here, so they stay new.
    if revision != (when_cleaned := read_revision(workspace.input("clean_pages"))) + summary.new_labels:
        revision = when_cleaned
    placing = place_pages(workspace, labels)

    def rows() -> Iterator[Row]:
        for row in progress(read_clean_rows(workspace), "Splitting pages"):
            if row["dropped"]:
                continue
            if reason := placing.dropped.get(row["snapshot"]):
                summary.dropped[reason] += 1
                continue
            label, side = labels[row["snapshot"]], placing.sides[row["snapshot"]]
            summary.pages[side] += 1
            summary.sites[side].add(row["site"])
            yield row | dict(label.fields) | {"side": side, "label_origin": label.origin, "benchmark": label.benchmark}

    with replacing(workspace.output("labelled_pages")) as folder:
        write_rows(folder / "pages.parquet", rows(), SCHEMA)
        write_revision(folder, revision)
        if not summary.pages:
            raise NewsloomError("No clean page has a label: give the site files `article` rules, or import a corpus.")
        if not summary.pages["train"]:
            raise NewsloomError(summary.shortage)
    return summary


def read_labelled_rows(workspace: Workspace, columns: list[str] | None = None) -> Iterator[Row]:
    return read_rows(workspace.input("labelled_pages") / "pages.parquet", columns)


def row_page(row: Row) -> LabelledPage:
    return LabelledPage(row_snapshot(row), Fields(**{name: row[name] for name in FIELDS}), row["benchmark"])


def labelled_pages(workspace: Workspace, side: Side) -> Iterator[LabelledPage]:
    return (row_page(row) for row in read_labelled_rows(workspace) if row["side"] == side)


def scored_pages(workspace: Workspace, side: Side) -> Iterator[LabelledPage]:
    """The side's pages that count in figures, with their labels as given."""
    return (page for page in labelled_pages(workspace, side) if page.benchmark)


def capped_pages(workspace: Workspace, side: Side, cap: int) -> list[LabelledPage]:
    """Scored pages, balanced by language group. Which ones does not depend on their labels."""
    rows = read_labelled_rows(workspace, ["snapshot", "site", "language", "side", "benchmark"])
    scored = sorted((row for row in rows if row["side"] == side and row["benchmark"]), key=lambda row: row["snapshot"])
    chosen = {row["snapshot"] for row in balanced(scored, cap)}
    return [row_page(row) for row in read_labelled_rows(workspace) if row["snapshot"] in chosen]
