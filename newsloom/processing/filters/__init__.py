"""The filters that every record passes on its way into the store. A user's own implement the same `Filter`."""

from newsloom.processing.filters.interface import Context, Drop, Filter
from newsloom.store.record import Record

__all__ = ["Context", "Drop", "Filter", "Record"]
