"""What a filter is."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from newsloom.store.record import Record
from newsloom.store.records import Records


@dataclass(frozen=True)
class Drop:
    """The record is not stored, and what was stored before stays. Its page is still archived."""

    reason: str
    """Drops are counted by this."""


@dataclass(frozen=True)
class Context:
    previous: Record | None
    """The record that this one would replace."""
    records: Records
    """The store, within the transaction that will save the record."""


@runtime_checkable
class Filter(Protocol):
    """A class that is made once, with its settings as keyword arguments."""

    def apply(self, record: Record, context: Context) -> Record | Drop: ...
