"""Parquet files as streams of rows, so that memory does not grow with the number of pages."""

from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from newsloom.files import replacing

Row = dict[str, Any]

# A row can hold a page of many megabytes.
_ROWS_READ_AT_ONCE = 8
_ROWS_IN_A_GROUP = 64


def read_rows(path: Path, columns: list[str] | None = None) -> Iterator[Row]:
    with path.open("rb") as file:
        yield from rows_in(open_table(file), columns)


def open_table(file: BinaryIO | pa.NativeFile) -> pq.ParquetFile:
    # Without a buffer, Arrow holds a whole row group, which in most writers' files is the whole table.
    return pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)


def rows_in(table: pq.ParquetFile, columns: list[str] | None, groups: range | None = None) -> Iterator[Row]:
    for batch in table.iter_batches(_ROWS_READ_AT_ONCE, groups, columns, use_threads=False):
        yield from batch.to_pylist()


def write_rows(path: Path, rows: Iterable[Row], schema: pa.Schema) -> int:
    """Replace `path`, or leave it as it was if `rows` raises. Counts the rows."""
    count = 0
    with replacing(path) as scratch, pq.ParquetWriter(scratch, schema, compression="zstd") as writer:
        for batch in batched(rows, _ROWS_IN_A_GROUP):
            writer.write_table(pa.Table.from_pylist(batch, schema))
            count += len(batch)
    return count
