"""Reading a corpus: a Parquet or JSON Lines file with a page and its labels in each row."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa
from pydantic import AliasChoices, BaseModel, Field, ValidationError, field_validator, model_validator

from newsloom.errors import InputError
from newsloom.files import describe
from newsloom.selection import FIELDS
from newsloom.store.labels import ORIGINS, Fields, LabelledPage, Origin
from newsloom.store.parquet import Row, read_rows
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import language_tag
from newsloom.templates.site_name import site_of

_TEXTS = ["snapshot", "site", "url", "language", "fetched_at", "origin", "label_origin", *FIELDS]
SCHEMA = pa.schema(
    dict.fromkeys(_TEXTS, pa.string())
    | {"authors": pa.list_(pa.string()), "benchmark": pa.bool_(), "html": pa.binary()}
)


@dataclass(frozen=True)
class CorpusPage(LabelledPage):
    label_origin: str | None = None
    origin: Origin | None = None


class _Row(BaseModel):
    html: bytes
    url: str | None = None
    site: str = ""
    language: str | None = Field(None, validation_alias=AliasChoices("lang", "language"))
    fetched_at: datetime | None = None
    title: str | None = None
    authors: list[str] | None = Field(None, validation_alias=AliasChoices("authors", "author"))
    published: str | None = None
    body: str | None = None
    label_origin: str | None = None
    origin: Origin | None = None
    benchmark: bool = True

    @field_validator("origin", mode="before")
    @classmethod
    def _only_our_own_origins(cls, origin: Any) -> Any:
        """Another tool's corpus may have a column of this name."""
        return named if (named := str(origin).strip().lower()) in ORIGINS else None

    @field_validator("language")
    @classmethod
    def _one_spelling(cls, language: str) -> str | None:
        return language_tag(language or None)

    @field_validator("authors", mode="before")
    @classmethod
    def _one_name_as_a_list(cls, authors: Any) -> Any:
        return [authors] * bool(authors.strip()) if isinstance(authors, str) else authors

    @field_validator("published", mode="before")
    @classmethod
    def _iso_8601(cls, published: Any) -> Any:
        if isinstance(published, date):
            return published.isoformat()
        if isinstance(published, str) and (published := published.strip()):
            try:
                datetime.fromisoformat(published)
            except ValueError:
                raise ValueError(f"{published!r} is not an ISO 8601 time, such as 2026-03-04T18:05") from None
        return published

    @model_validator(mode="after")
    def _has_a_site(self) -> "_Row":
        self.site = self.site.strip().lower() or site_of(self.url or "")
        if not self.site:
            raise ValueError("needs a `url` or a `site`, since pages are split and scored by site")
        return self

    def page(self) -> CorpusPage:
        snapshot = Snapshot(self.html, self.site, self.url or None, self.fetched_at, self.language)
        fields = Fields(**{field: getattr(self, field) for field in FIELDS})
        return CorpusPage(snapshot, fields, self.benchmark, self.label_origin, self.origin)


def read_corpus(path: Path, find_page: Callable[[Row], Row] | None = None) -> Iterator[CorpusPage]:
    """Stream a corpus of articles, or raise an `InputError` that names the file, the row and the cause.

    `find_page` may complete a row that names its page without holding it.
    """
    for place, row in corpus_rows(path, find_page):
        try:
            yield _Row.model_validate({name: value for name, value in row.items() if value is not None}).page()
        except ValidationError as error:
            raise InputError(f"{place}: {describe(error)}") from error


def corpus_row(page: CorpusPage) -> Row:
    """A row of `SCHEMA`."""
    snapshot = page.snapshot
    return {
        "snapshot": snapshot.digest,
        "site": snapshot.site,
        "url": snapshot.url,
        "language": snapshot.language,
        "fetched_at": snapshot.fetched_at and snapshot.fetched_at.isoformat(),
        "origin": page.origin,
        "label_origin": page.label_origin,
        "benchmark": page.benchmark,
        **dict(page.fields),
        "html": snapshot.html,
    }


def corpus_rows(path: Path, find_page: Callable[[Row], Row] | None = None) -> Iterator[tuple[str, Row]]:
    """Each row of a corpus of any kind, with its keys in lower case, after what messages should call it."""
    readers = {".parquet": _parquet_rows, ".jsonl": _json_rows, ".ndjson": _json_rows}
    if not (rows := readers.get(path.suffix.lower())):
        raise InputError(f"{path}: a corpus is a .parquet or .jsonl file")
    try:
        for number, row in rows(path):
            yield (place := f"{path}, row {number}"), _columns(row, place, find_page)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except pa.ArrowException as error:
        raise InputError(f"{path}: not a readable Parquet file: {error}") from error


def _columns(row: Any, place: str, find_page: Callable[[Row], Row] | None) -> Row:
    if not isinstance(row, dict):
        raise InputError(f"{place}: expected an object with `html` and labels")
    columns = {name.strip().lower(): value for name, value in row.items()}
    columns |= find_page(columns) if find_page else {}
    if columns.get("html") is None:
        given = [name for name, value in columns.items() if value is not None]
        lack = "no `html`, and no stored page with its `url` or `snapshot`" if find_page else "no `html`"
        raise InputError(f"{place}: {lack}; the row has {', '.join(given) or 'no values'}")
    return columns


def _parquet_rows(path: Path) -> Iterator[tuple[int, Any]]:
    return enumerate(read_rows(path), start=1)


def _json_rows(path: Path) -> Iterator[tuple[int, Any]]:
    with path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            try:
                if line.strip():
                    yield number, json.loads(line)
            except ValueError as error:
                raise InputError(f"{path}, row {number}: not a line of UTF-8 JSON: {error}") from error
