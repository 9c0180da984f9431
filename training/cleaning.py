"""From snapshots to pages fit to learn from. Every snapshot gets a row, and a dropped one gets its reason."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from newsloom.errors import NewsloomError
from newsloom.extractor.workers import Failure, map_with_deadline
from newsloom.files import replacing
from newsloom.progress import progress
from newsloom.store.corpus import read_corpus
from newsloom.store.parquet import Row, read_rows, write_rows
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import Site
from training.crawled import snapshots_to_learn_from
from training.importing import article_corpora
from training.page_cleaning import Cleaned, clean
from training.revisions import current_revision, write_revision
from training.snapshot_rows import SNAPSHOT_COLUMNS, snapshot_row
from training.workspace import Workspace

SCHEMA = pa.schema([*SNAPSHOT_COLUMNS, ("dropped", pa.string()), ("text", pa.string())])


@dataclass
class CleaningSummary:
    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    blocks_cut: Counter[str] = field(default_factory=Counter)


def clean_rows(snapshots: Iterable[Snapshot], summary: CleaningSummary) -> Iterator[Row]:
    """A row of `SCHEMA` for each snapshot, counted in `summary`."""
    kept: set[str] = set()
    for snapshot, cleaned in progress(map_with_deadline(clean, snapshots), "Cleaning pages"):
        if isinstance(cleaned, Failure):
            cleaned = Cleaned(f"parser {cleaned.kind}")
        elif not cleaned.dropped and snapshot.digest in kept:
            cleaned = Cleaned("duplicate")
        row = snapshot_row(snapshot) | vars(cleaned)
        if cleaned.dropped:
            summary.dropped[cleaned.dropped] += 1
            row["html"] = None
        else:
            summary.kept += 1
            summary.blocks_cut.update(cleaned.blocks_cut)
            kept.add(snapshot.digest)
        yield row


def clean_pages(workspace: Workspace, sites: Sequence[Site] = ()) -> CleaningSummary:
    """Clean every page of the imported corpora, and each crawled one that has a label or could get one by rule."""

    def snapshots() -> Iterator[Snapshot]:
        for corpus in article_corpora(workspace):
            yield from (page.snapshot for page in read_corpus(corpus))
        yield from snapshots_to_learn_from(workspace, sites)

    summary = CleaningSummary()
    with replacing(workspace.output("clean_pages")) as folder:
        write_revision(folder, current_revision(workspace))
        write_rows(folder / "pages.parquet", clean_rows(snapshots(), summary), SCHEMA)
        if not (summary.kept or summary.dropped):
            raise NewsloomError(
                f"{workspace.root} has no pages to learn from: import a corpus, correct some crawled pages, "
                "or give the crawled sites' files `article` rules."
            )
    return summary


def read_clean_rows(workspace: Workspace, columns: list[str] | None = None) -> Iterator[Row]:
    return read_rows(workspace.input("clean_pages") / "pages.parquet", columns)
