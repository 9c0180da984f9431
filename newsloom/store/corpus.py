"""Reading a corpus: a Parquet or JSON Lines file with a page and its labels in each row."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any, Self

import pyarrow as pa
from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from newsloom.errors import InputError
from newsloom.files import describe
from newsloom.selection import FIELDS
from newsloom.store.corpus_cells import iso_time, name_list, plain_text
from newsloom.store.labels import ORIGINS, Fields, LabelledPage, Origin
from newsloom.store.parquet import Row, read_rows
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import language_tag
from newsloom.templates.site_name import site_of

_KEPT_BLANK = {"html", "author", *FIELDS}
_TEXTS = ["snapshot", "site", "url", "language", "fetched_at", "origin", "label_origin", *FIELDS]
SCHEMA = pa.schema(
    dict.fromkeys(_TEXTS, pa.string())
    | {"authors": pa.list_(pa.string()), "benchmark": pa.bool_(), "html": pa.binary()}
)


@dataclass(frozen=True)
class CorpusPage(LabelledPage):
    label_origin: str | None = None
    origin: Origin | None = None


class PageRow(BaseModel):
    """The columns of every kind of corpus."""

    html: bytes = Field(repr=False)
    url: Annotated[str | None, BeforeValidator(plain_text)] = None
    site: str = ""

    @classmethod
    def read(cls, place: str, row: Row) -> Self:
        # A blank label says that the page lacks the field. Any other blank cell says nothing.
        given = {
            name: value for name, value in row.items() if value is not None and (value != "" or name in _KEPT_BLANK)
        }
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise InputError(f"{place}: {describe(error)}") from error

    @model_validator(mode="after")
    def _has_a_site(self) -> Self:
        self.site = self.site.strip().lower() or site_of(self.url or "")
        if not self.site:
            raise ValueError("needs a `url` or a `site`, since pages are split and scored by site")
        return self


class _ArticleRow(PageRow):
    language: Annotated[str, AfterValidator(language_tag)] | None = Field(
        None, validation_alias=AliasChoices("lang", "language")
    )
    fetched_at: Annotated[str | None, BeforeValidator(iso_time)] = None
    title: Annotated[str | None, BeforeValidator(plain_text)] = None
    authors: Annotated[list[str] | None, BeforeValidator(name_list)] = Field(
        None, validation_alias=AliasChoices("authors", "author")
    )
    published: Annotated[str | None, BeforeValidator(iso_time)] = None
    body: Annotated[str | None, BeforeValidator(plain_text)] = None
    label_origin: str | None = None
    origin: Origin | None = None
    benchmark: bool = True

    @field_validator("origin", mode="before")
    @classmethod
    def _only_our_own_origins(cls, origin: Any) -> Any:
        """Another tool's corpus may have a column of this name."""
        return named if (named := str(origin).strip().lower()) in ORIGINS else None

    def page(self) -> CorpusPage:
        fetched_at = datetime.fromisoformat(self.fetched_at) if self.fetched_at else None
        snapshot = Snapshot(self.html, self.site, self.url or None, fetched_at, self.language)
        fields = Fields(**{field: getattr(self, field) for field in FIELDS})
        return CorpusPage(snapshot, fields, self.benchmark, self.label_origin, self.origin)


def read_corpus(path: Path, find_page: Callable[[Row], Row] | None = None) -> Iterator[CorpusPage]:
    """Stream a corpus of articles, or raise an `InputError` that names the file, the row and the cause.

    `find_page` may complete a row that names its page without holding it.
    """
    return (_ArticleRow.read(place, row).page() for place, row in corpus_rows(path, find_page))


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
        raise InputError(f"{path}: a corpus is a .parquet file, or a .jsonl file with a JSON object on each line")
    try:
        for number, row in rows(path):
            place = f"{path}, row {number}"
            if columns := _columns(row, place):
                yield place, _with_page(columns, place, find_page)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except pa.ArrowException as error:
        raise InputError(f"{path}: not a readable Parquet file: {error}") from error


def _columns(row: Any, place: str) -> Row | None:
    """None for an empty row. NaN is how pandas writes a missing value."""
    if not isinstance(row, dict):
        raise InputError(f"{place}: expected an object with `html` and labels, each on a line of its own")
    columns = {name.strip().lower(): None if _is_nan(value) else value for name, value in row.items()}
    return columns if any(value not in (None, "", b"") for value in columns.values()) else None


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _with_page(columns: Row, place: str, find_page: Callable[[Row], Row] | None) -> Row:
    columns |= find_page(columns) if find_page else {}
    if columns.get("html") is None:
        given = [name for name, value in columns.items() if value is not None]
        lack = "no `html`, and no stored page with its `url` or `snapshot`" if find_page else "no `html`"
        raise InputError(f"{place}: {lack}; the row has {', '.join(given) or 'no values'}")
    return columns


def _parquet_rows(path: Path) -> Iterator[tuple[int, Any]]:
    return enumerate(read_rows(path), start=1)


def _json_rows(path: Path) -> Iterator[tuple[int, Any]]:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        lines, number = TextIOWrapper(file, encoding), 0
        try:
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    yield number, json.loads(line.removeprefix("\ufeff"))
        except UnicodeError as error:
            raise InputError(f"{path}: JSON is UTF-8 or UTF-16, and this is neither; save it as UTF-8") from error
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, row {number}: each line must be one whole JSON object: {error}") from error
