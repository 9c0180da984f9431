"""A snapshot as columns of the derived tables."""

from datetime import datetime

import pyarrow as pa

from newsloom.store.parquet import Row
from newsloom.store.snapshot import Snapshot, page_name

SNAPSHOT_COLUMNS = [
    ("snapshot", pa.string()),
    ("site", pa.string()),
    ("url", pa.string()),
    ("language", pa.string()),
    # As text, since an Arrow timestamp column has one zone, and "yesterday" depends on each page's own.
    ("fetched_at", pa.string()),
    ("html", pa.binary()),
]


def snapshot_row(snapshot: Snapshot) -> Row:
    fetched_at = snapshot.fetched_at.isoformat() if snapshot.fetched_at else None
    return vars(snapshot) | {"snapshot": snapshot.digest, "fetched_at": fetched_at}


def row_snapshot(row: Row) -> Snapshot:
    fetched_at = datetime.fromisoformat(row["fetched_at"]) if row["fetched_at"] else None
    return Snapshot(row["html"], row["site"], row["url"], fetched_at, row["language"])


def row_name(row: Row) -> str:
    return page_name(row["url"], row["site"], row["snapshot"])
