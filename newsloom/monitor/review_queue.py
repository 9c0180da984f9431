"""The pages that wait for a person to look at their record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from newsloom.store.schema import labels, reviews


@dataclass(frozen=True)
class Review:
    snapshot: str
    site: str
    url: str
    reason: str
    confidence: float
    """The extractor's, in its least sure field."""


def waiting(connection: sa.Connection, site: str | None = None) -> list[Review]:
    """Least sure first."""
    found = sa.select(*reviews.c["snapshot", "site", "url", "reason", "confidence"]).where(~reviews.c.done)
    found = found.where(reviews.c.site == site) if site else found
    return [Review(*row) for row in connection.execute(found.order_by(reviews.c.confidence, reviews.c.snapshot))]


def add(connection: sa.Connection, review: Review) -> None:
    connection.execute(reviews.insert(), vars(review) | {"added_at": datetime.now(UTC)})


def set_done(connection: sa.Connection, snapshot: str, *, done: bool) -> None:
    connection.execute(reviews.update().where(reviews.c.snapshot == snapshot).values(done=done))


def ever_queued(connection: sa.Connection, snapshots: Sequence[str]) -> set[str]:
    return set(connection.scalars(sa.select(reviews.c.snapshot).where(reviews.c.snapshot.in_(snapshots))))


def corrected(connection: sa.Connection, snapshots: Sequence[str]) -> set[str]:
    """Those that a person has corrected or confirmed."""
    found = sa.select(labels.c.snapshot, labels.c.fields).where(labels.c.origin == "correction")
    rows = connection.execute(found.where(labels.c.snapshot.in_(snapshots)).order_by(labels.c.number))
    latest = {row.snapshot: row.fields for row in rows}
    return {snapshot for snapshot, fields in latest.items() if any(value is not None for value in fields.values())}
