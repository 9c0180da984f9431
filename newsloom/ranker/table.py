"""Named columns of features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from newsloom.page.marks import MARKS
from newsloom.ranker.forest import Matrix

Indices = NDArray[np.intp]


@dataclass(slots=True)
class Table:
    headings: tuple[tuple[str, ...], ...]
    """The columns' names, in stretches: joining them costs time, and only training needs them all."""
    rows: Matrix

    @property
    def names(self) -> list[str]:
        return list(chain.from_iterable(self.headings))

    @staticmethod
    def of_rows(rows: Sequence[Mapping[str, float]]) -> Table:
        """From one mapping for each row, all with the same keys."""
        if not rows:
            return Table((), np.empty((0, 0), np.float32))
        values = np.fromiter(chain.from_iterable([row.values() for row in rows]), np.float32)
        return Table((tuple(rows[0]),), values.reshape(len(rows), -1))

    @staticmethod
    def of_columns(length: int, columns: Mapping[str, ArrayLike]) -> Table:
        """A column may be one number, which holds for every row."""
        values = np.empty((len(columns), length), np.float32)
        for number, column in enumerate(columns.values()):
            values[number] = column
        return Table((tuple(columns),), values.T)

    @staticmethod
    def of_marks(prefix: str, marks: ArrayLike) -> Table:
        """One column for each mark."""
        octets = np.ascontiguousarray(marks, "<i8").view(np.uint8).reshape(-1, 8)
        bits = np.unpackbits(octets, axis=1, count=len(MARKS), bitorder="little")
        return Table((_mark_names(prefix),), bits.astype(np.float32))

    @staticmethod
    def beside(*tables: Table) -> Table:
        return Table(
            sum([table.headings for table in tables], ()), np.concatenate([table.rows for table in tables], axis=1)
        )

    def take(self, rows: Indices) -> Table:
        return Table(self.headings, self.rows.take(rows, axis=0))

    def __getitem__(self, name: str) -> Matrix:
        """A column of the first stretch."""
        return self.rows[:, self.headings[0].index(name)]

    def __len__(self) -> int:
        return len(self.rows)


@cache
def _mark_names(prefix: str) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for name in MARKS)
