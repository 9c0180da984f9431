"""Records as tables: nested in Parquet, and flat in CSV."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from newsloom.selection import FIELDS

Record = dict[str, Any]

_PAGE_COLUMNS = ["input", "url", "kind", "title", "authors", "published", "modified", "body", "language", "site_name"]
_PAGE_COLUMNS += ["canonical_url", "description", "tags", "image", "credits", "next_url", "error"]
_CSV_COLUMNS = [*_PAGE_COLUMNS, "position", "link", "level", "likes", "reply_to", "replies", "views"]
_CSV_COLUMNS += [f"{field}_confidence" for field in FIELDS]
_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(records: Iterable[Record], file: TextIO) -> None:
    """A row for each article, post or entry."""
    writer = csv.writer(file)
    writer.writerow(_CSV_COLUMNS)
    writer.writerows([_cell(row.get(column)) for column in _CSV_COLUMNS] for record in records for row in _rows(record))


def write_parquet(records: Iterable[Record], path: Path) -> None:
    """A row for each page."""
    import pyarrow as pa

    from newsloom.store.parquet import write_rows

    text, texts, number = pa.string(), pa.list_(pa.string()), pa.int64()
    post = dict.fromkeys(["text", "author", "published", "date_text", "permalink", "level"], text)
    post |= dict.fromkeys(["position", "likes", "reply_to"], number) | {"quotes": texts}
    entry = dict.fromkeys(["title", "url", "author", "published", "modified"], text)
    entry |= dict.fromkeys(["replies", "views"], number)
    types = dict.fromkeys(_PAGE_COLUMNS, text) | {
        "authors": texts,
        "tags": texts,
        "credits": pa.list_(pa.struct({"name": text, "role": text})),
        "comments": pa.list_(pa.struct(post)),
        "posts": pa.list_(pa.struct(post)),
        "entries": pa.list_(pa.struct(entry)),
        "confidence": pa.struct(dict.fromkeys(FIELDS, pa.float64())),
        "version": pa.int32(),
    }
    write_rows(path, records, pa.schema(types))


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
