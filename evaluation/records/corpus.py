"""Reading a corpus of threads, listings or next-page links. Its columns say which it is."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from newsloom.errors import InputError
from newsloom.page import Page, parse_page
from newsloom.selection import FIELDS
from newsloom.store.corpus import PageRow, corpus_rows
from newsloom.store.snapshot import Snapshot

CorpusKind = Literal["articles", "threads", "listings", "pagination"]

_LABEL_COLUMNS: dict[CorpusKind, str] = {"threads": "posts", "listings": "entries", "pagination": "next_href"}


class LabelledPost(BaseModel):
    text: str
    author: str | None = None
    date_text: str | None = None


class LabelledEntry(BaseModel):
    href: str


class Example(PageRow):
    posts: list[LabelledPost] | None = None
    entries: list[LabelledEntry] | None = None
    next_href: str | None = None

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.html, self.site, self.url or None)

    def parse(self) -> Page:
        return parse_page(self.html, self.snapshot.url)


def corpus_kind(path: Path) -> CorpusKind:
    # A row that leaves its labels out says nothing, as the last page of a pagination corpus may.
    for _, row in corpus_rows(path):
        if kind := next((kind for kind, column in _LABEL_COLUMNS.items() if column in row), None):
            return kind
        if not row.keys().isdisjoint(FIELDS):
            break
    return "articles"


def read_examples(path: Path) -> Iterator[Example]:
    """Stream the labelled rows, or raise an `InputError` that names the file, the row and the cause."""
    kind = corpus_kind(path)
    if kind == "articles":
        raise InputError(f"{path}: has no `posts`, `entries` or `next_href` column")
    for place, row in corpus_rows(path):
        example = Example.read(place, row)
        # Null is "not labelled", except for `next_href`, where it is "no next page".
        if kind == "pagination" or row.get(_LABEL_COLUMNS[kind]) is not None:
            yield example
