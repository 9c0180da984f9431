"""Bringing a labelled corpus into the home, where it stays whatever happens to the original."""

import shutil
from pathlib import Path

from evaluation.records.corpus import corpus_kind, read_examples
from newsloom.files import replacing
from newsloom.home import Home
from newsloom.monitor.label_files import Imported, import_labels, imported_corpora, path_for_copy


def import_corpus(path: Path, home: Home) -> Imported:
    """Check every row, then keep the pages and add their labels. A bad row imports nothing."""
    if corpus_kind(path) == "articles":
        return import_labels(path, home, "corpus")
    pages = sum(1 for _ in read_examples(path))
    if not (copy := path_for_copy(path, home, path.suffix.lower())).exists():
        with replacing(copy) as scratch:
            shutil.copyfile(path, scratch)
    return Imported(pages, new_labels=0)


def article_corpora(home: Home) -> list[Path]:
    return [path for path in imported_corpora(home) if corpus_kind(path) == "articles"]


def record_corpora(home: Home) -> list[Path]:
    """Those of threads, listings and pagination, which are scored and not trained on."""
    return [path for path in imported_corpora(home) if corpus_kind(path) != "articles"]
