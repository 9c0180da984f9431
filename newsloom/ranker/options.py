"""One field's candidates, as numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from newsloom.page import Page
from newsloom.ranker.table import Indices, Table
from newsloom.selection import Candidate, Span

SOURCE_KINDS = {"block": 0, "attribute": 1, "meta": 2, "json-ld": 3, "json": 4, "title": 5, "url": 6}


@dataclass(frozen=True, slots=True)
class Options:
    table: Table
    spans: list[Span]
    places: Indices
    values: list[str]
    """Equal for candidates that give the same answer."""
    settled: str | None = None
    """The value, where the page leaves no doubt of it. Then there are no features, and no model is asked."""

    @staticmethod
    def of(
        page: Page,
        candidates: Sequence[Candidate],
        values: list[str],
        rows: Sequence[Mapping[str, float]],
        marks: Sequence[int],
        settled: str | None = None,
    ) -> Options:
        """`marks` are those of the element right around each candidate."""
        table = Table.beside(Table.of_rows(rows), Table.of_marks("at", marks))
        spans = [candidate.span for candidate in candidates]
        places = np.array([page.sources[span.source].place for span in spans], np.intp)
        return Options(table, spans, places, values, settled)

    def in_place(self, blocks: Table) -> Table:
        """The candidates' features beside their blocks'. Metadata that has no place has no such values."""
        placed = blocks.take(self.places)
        placed.rows[self.places < 0] = np.nan
        return Table.beside(self.table, placed)

    def __len__(self) -> int:
        return len(self.spans)
