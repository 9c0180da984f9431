"""The labels in the database. They are only ever added: a label supersedes older ones of its snapshot and origin."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

import sqlalchemy as sa

from newsloom.store.database import Database
from newsloom.store.labels import ORIGINS, Fields, Label
from newsloom.store.origins import Origin
from newsloom.store.schema import labels
from newsloom.store.spool import Spool

_LATEST = (
    sa.select(labels)
    .where(labels.c.snapshot == sa.bindparam("snapshot"), labels.c.origin == sa.bindparam("origin"))
    .order_by(labels.c.number.desc())
    .limit(1)
)
_CURRENT = (
    sa.select(labels)
    .where(labels.c.number.in_(sa.select(sa.func.max(labels.c.number)).group_by(labels.c.snapshot, labels.c.origin)))
    .order_by(labels.c.number)
)


class LabelStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, given: Iterable[Label]) -> int:
        """Store the labels that say something new, all or none, and count them."""
        # Gathered first, so that other writers do not wait while they are being made.
        latest = Spool(((label.snapshot, label.origin), label) for label in given)
        with self._database.writing() as connection:
            return sum(add_label(connection, label) for label in latest.values())

    def current(self, origin: Origin | None = None) -> Iterator[Label]:
        """Those that are neither superseded nor withdrawn, oldest first."""
        statement = _CURRENT.where(labels.c.origin == origin) if origin else _CURRENT
        with self._database.reading() as connection:
            found = map(_label, connection.execute(statement.execution_options(yield_per=256)))
            yield from (label for label in found if label.fields.labelled())

    def merged(self) -> Mapping[str, Label]:
        """One label for each snapshot, with every field from the most trusted origin that has it."""
        merged = Spool[str, Label]()
        for label in (label for origin in ORIGINS for label in self.current(origin)):
            below = merged.get(label.snapshot)
            # Our own answers must not ride into a test under a better origin's name.
            if below and below.origin != "extractor":
                label = label.model_copy(update={"fields": below.fields.updated_by(label.fields)})
            merged[label.snapshot] = label
        return merged

    def revision(self, origins: Iterable[Origin] = ORIGINS) -> int:
        """A number that grows whenever a label is added, and is 0 before the first."""
        newest = sa.select(labels.c.number).where(labels.c.origin.in_(list(origins))).order_by(labels.c.number.desc())
        with self._database.reading() as connection:
            return connection.scalar(newest.limit(1)) or 0


def latest_label(connection: sa.Connection, snapshot: str, origin: Origin) -> Label | None:
    row = connection.execute(_LATEST, {"snapshot": snapshot, "origin": origin}).first()
    return _label(row) if row else None


def add_label(connection: sa.Connection, label: Label) -> bool:
    """Whether it was new. One without fields withdraws those before it."""
    if label == latest_label(connection, label.snapshot, label.origin):
        return False
    connection.execute(labels.insert(), label.model_dump() | {"made_at": datetime.now(UTC)})
    return True


def _label(row: sa.Row) -> Label:
    return Label(
        snapshot=row.snapshot,
        origin=row.origin,
        made_by=row.made_by,
        benchmark=row.benchmark,
        fields=Fields(**row.fields),
    )
