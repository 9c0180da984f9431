"""Bringing a labelled corpus into the home, where it stays whatever happens to the original."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path

from evaluation.records.corpus import corpus_kind, read_examples
from newsloom.errors import InputError
from newsloom.files import replacing
from newsloom.home import Home
from newsloom.progress import progress
from newsloom.selection import FIELDS
from newsloom.store.corpus import read_corpus
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import Label
from newsloom.store.spool import Spool


@dataclass(frozen=True)
class Imported:
    pages: int
    new_labels: int


def import_corpus(path: Path, home: Home) -> Imported:
    """Check every row, then keep a copy of the file and add its labels. A bad row imports nothing."""
    if corpus_kind(path) != "articles":
        pages = sum(1 for _ in read_examples(path))
        _keep_copy(path, home)
        return Imported(pages, new_labels=0)
    labels = Spool[str, Label]()
    for page in progress(read_corpus(path), f"Reading {path.name}"):
        digest = page.snapshot.digest
        # Rows of one page may each label different fields.
        fields = labels[digest].fields.updated_by(page.fields) if digest in labels else page.fields
        labels[digest] = Label(
            snapshot=digest, origin="corpus", made_by=page.label_origin, benchmark=page.benchmark, fields=fields
        )
    if not any(label.fields.labelled() for label in labels.values()):
        raise InputError(f"{path}: no row has a label; name a column one of {', '.join(FIELDS)}")
    _keep_copy(path, home)
    with Database(home) as database:
        return Imported(len(labels), LabelStore(database).add(labels.values()))


def article_corpora(home: Home) -> list[Path]:
    return [path for path in imported_corpora(home) if corpus_kind(path) == "articles"]


def record_corpora(home: Home) -> list[Path]:
    """Those of threads, listings and pagination, which are scored and not trained on."""
    return [path for path in imported_corpora(home) if corpus_kind(path) != "articles"]


def imported_corpora(home: Home) -> list[Path]:
    """Newest first, so that a corrected file's sites and languages win."""
    return sorted(home.corpora.glob("[0-9]*"), reverse=True)


def _keep_copy(path: Path, home: Home) -> None:
    with path.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:16] + path.suffix.lower()
    copies = imported_corpora(home)
    if not any(copy.name.endswith(name) for copy in copies):
        with replacing(home.corpora / f"{len(copies) + 1:06}-{name}") as scratch:
            shutil.copyfile(path, scratch)
