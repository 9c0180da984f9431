"""Labels in and out, as a corpus file that holds each one's page and origin."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from newsloom.crawl.addresses import normalised
from newsloom.errors import InputError
from newsloom.home import Home
from newsloom.monitor import review_queue
from newsloom.monitor.archived import find_snapshot, snapshot_of
from newsloom.monitor.corrections import add_correction
from newsloom.monitor.rereading import Story
from newsloom.progress import progress
from newsloom.selection import FIELDS
from newsloom.store.corpus import SCHEMA, CorpusPage, corpus_row, read_corpus
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore, add_label, latest_label
from newsloom.store.labels import Fields, Label
from newsloom.store.origins import Origin
from newsloom.store.parquet import Row, write_rows
from newsloom.store.records import Records
from newsloom.store.snapshot import Snapshot
from newsloom.store.snapshot_index import newest_at, newest_with_digest
from newsloom.store.spool import Spool

_PAGES = ".pages.parquet"


@dataclass(frozen=True)
class Imported:
    pages: int
    new_labels: int
    corrected: Sequence[Story] = ()
    """The stored stories whose records are to be made again."""


def import_labels(path: Path, home: Home, origin: Origin) -> Imported:
    """All rows or none. `origin` is for rows that state none. The home keeps each page that its archive lacks."""
    labels = Spool[tuple[str, Origin], Label]()
    pages: set[str] = set()

    def unarchived_pages(database: Database) -> Iterator[Row]:
        for page in progress(read_corpus(path, partial(_archived_page, home, database)), f"Reading {path.name}"):
            digest, key = page.snapshot.digest, (page.snapshot.digest, page.origin or origin)
            # Rows of one page may each label different fields.
            fields = labels[key].fields.updated_by(page.fields) if key in labels else page.fields
            labels[key] = Label(
                snapshot=digest, origin=key[1], made_by=page.label_origin, benchmark=page.benchmark, fields=fields
            )
            with database.reading() as connection:
                is_kept = digest in pages or newest_with_digest(connection, digest)
            pages.add(digest)
            yield from () if is_kept else [corpus_row(page)]

    with Database(home) as database, TemporaryDirectory(dir=home.root) as folder:
        kept = write_rows(scratch := Path(folder, "pages"), unarchived_pages(database), SCHEMA)
        if not any(label.fields.labelled() for label in labels.values()):
            raise InputError(f"{path}: no row has a label; name a column one of {', '.join(FIELDS)}")
        if kept:
            home.corpora.mkdir(exist_ok=True)
            scratch.replace(path_for_copy(path, home, _PAGES))
        new, corrected = 0, set[Story]()
        with database.writing() as connection:
            for label in labels.values():
                if label.origin != "correction":
                    new += add_label(connection, label)
                    continue
                # A row that corrects the title does not take back an earlier correction of the authors.
                if earlier := latest_label(connection, label.snapshot, "correction"):
                    label = label.model_copy(update={"fields": earlier.fields.updated_by(label.fields)})
                new += label != earlier
                corrected.update(add_correction(connection, label))
    return Imported(len(pages), new, sorted(corrected))


def export_labels(home: Home, database: Database, origins: Sequence[Origin]) -> Iterator[CorpusPage]:
    """Each current label of these origins, with its page."""
    elsewhere = Spool[str, list[Label]]()
    for label in (label for origin in origins for label in LabelStore(database).current(origin)):
        if snapshot := find_snapshot(home, database, label.snapshot):
            yield _labelled(snapshot, label)
        else:
            elsewhere[label.snapshot] = [*elsewhere.get(label.snapshot, ()), label]
    missing = set(elsewhere)
    copies = [path for path in imported_corpora(home) if missing and path.name.endswith(_PAGES)]
    for snapshot in (page.snapshot for path in copies for page in read_corpus(path)):
        if snapshot.digest in missing:
            missing.remove(snapshot.digest)
            yield from (_labelled(snapshot, label) for label in elsewhere[snapshot.digest])
    if missing:
        raise InputError(f"The pages of {len(missing)} labels are not in {home.root}; `newsloom reextract` looks anew.")


def export_queue(home: Home, database: Database) -> Iterator[CorpusPage]:
    """The pages that wait for review, with their records' values, for a person to correct and import."""
    with database.reading() as connection:
        for review in review_queue.waiting(connection):
            if row := newest_with_digest(connection, review.snapshot):
                record = Records(connection).get(row.site, row.story_url)
                # The values of a record that other pages went into are not this page's.
                is_its_own = record and record.snapshots == [review.snapshot]
                values = {name: getattr(record, name) for name in FIELDS} if is_its_own else {}
                yield CorpusPage(snapshot_of(home, row), Fields(**values))


def imported_corpora(home: Home) -> list[Path]:
    """Newest first, so that a corrected file's sites and languages win."""
    return sorted(home.corpora.glob("[0-9]*"), reverse=True)


def path_for_copy(original: Path, home: Home, suffix: str) -> Path:
    """The same for as long as the original is."""
    with original.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:16] + suffix
    copies = imported_corpora(home)
    return next((copy for copy in copies if copy.name.endswith(name)), home.corpora / f"{len(copies) + 1:06}-{name}")


def _archived_page(home: Home, database: Database, row: Row) -> Row:
    """The columns of the archived page that a row names by `snapshot`, or by `url` if it has no `html`."""
    with database.reading() as connection:
        found = newest_with_digest(connection, str(row["snapshot"]).strip().lower()) if row.get("snapshot") else None
        if not found and row.get("url") and not row.get("html"):
            found = newest_at(connection, normalised(str(row["url"])) or "")
    if not found:
        return {}
    snapshot = snapshot_of(home, found)
    return {"html": snapshot.html, "url": snapshot.url, "site": snapshot.site, "fetched_at": snapshot.fetched_at}


def _labelled(snapshot: Snapshot, label: Label) -> CorpusPage:
    return CorpusPage(snapshot, label.fields, label.benchmark, label.made_by, label.origin)
