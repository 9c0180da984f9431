"""Records as tables: nested in Parquet, and flat in CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from newsloom.selection import FIELDS

if TYPE_CHECKING:
    import pyarrow as pa

Record = dict[str, Any]

_SHARED = ["url", "kind", "title", "authors", "published", "modified", "body", "language", "site_name"]
_SHARED += ["canonical_url", "description", "tags", "image", "credits"]
_OF_POSTS = ["position", "link", "level", "likes", "reply_to"]
_CONFIDENCES = [f"{field}_confidence" for field in FIELDS]
_EXTRACTED = ["input", *_SHARED, "next_url", "error"]
_STORED = ["id", "site", *_SHARED, "story", "weight", "revision", "first_fetched_at", "fetched_at", "bundle"]
_STORED += ["snapshots", "extra"]
EXTRACTED_COLUMNS = [*_EXTRACTED, *_OF_POSTS, "replies", "views", *_CONFIDENCES]
STORED_COLUMNS = [*_STORED, *_OF_POSTS, *_CONFIDENCES]
_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(records: Iterable[Record], columns: Sequence[str], file: TextIO) -> None:
    """A row for each article, post or entry."""
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for record in records for row in _rows(record))


def extracted_schema() -> pa.Schema:
    """A row for each page."""
    import pyarrow as pa

    entry = dict.fromkeys(["title", "url", "author", "published", "modified"], pa.string())
    entry |= dict.fromkeys(["replies", "views"], pa.int64())
    return pa.schema(_types(_EXTRACTED, {}) | {"entries": pa.list_(pa.struct(entry))})


def stored_schema() -> pa.Schema:
    """A row for each article or thread. `extra` is JSON text, since any filter may add to it."""
    import pyarrow as pa

    own = {"weight": pa.float64(), "revision": pa.int32(), "snapshots": pa.list_(pa.string())}
    own["extractors"] = pa.map_(pa.string(), pa.string())
    return pa.schema(_types(_STORED, {"snapshot": pa.string(), "weight": pa.float64()}) | own)


def _types(columns: Sequence[str], more_of_posts: dict[str, pa.DataType]) -> dict[str, pa.DataType]:
    import pyarrow as pa

    text, texts = pa.string(), pa.list_(pa.string())
    post = dict.fromkeys(["text", "author", "published", "date_text", "permalink", "level"], text)
    post |= dict.fromkeys(["position", "likes", "reply_to"], pa.int64()) | {"quotes": texts} | more_of_posts
    return dict.fromkeys(columns, text) | {
        "authors": texts,
        "tags": texts,
        "credits": pa.list_(pa.struct({"name": text, "role": text})),
        "comments": pa.list_(pa.struct(post)),
        "posts": pa.list_(pa.struct(post)),
        "confidence": pa.struct(dict.fromkeys(FIELDS, pa.float64())),
        "version": pa.int32(),
    }


def _rows(record: Record) -> Iterator[Record]:
    for post in record.get("posts", ()):
        published = post["published"] or post["date_text"]
        own = {"authors": post["author"], "published": published, "body": post["text"], "link": post["permalink"]}
        yield record | post | own
    for position, entry in enumerate(record.get("entries", ()), start=1):
        own = {"url": record["url"], "link": entry["url"], "authors": entry["author"], "position": position}
        yield record | entry | own
    if not (record.get("posts") or record.get("entries")):
        credits = [f"{credit['name']} ({credit['role']})" for credit in record.get("credits", ())]
        confidences = {f"{field}_confidence": chance for field, chance in record.get("confidence", {}).items()}
        yield record | confidences | {"credits": credits}


def _cell(value: str | float | list[str] | None) -> str | float | None:
    """A spreadsheet would run a page's text as a formula."""
    text = "; ".join(value) if isinstance(value, list) else value
    return f"'{text}" if isinstance(text, str) and text.startswith(_FORMULA_OPENINGS) else text
