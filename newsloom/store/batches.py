"""Reading more rows than fit in memory. No transaction stays open meanwhile, so a slow reader holds up no crawl."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from newsloom.store.database import Database


def in_batches(
    database: Database, statement: sa.Select, *keys: sa.Column, after: tuple[object, ...] = (), size: int = 1000
) -> Iterator[Sequence[sa.Row]]:
    """In the order of `keys`, from the values `after` on. The statement selects them, and they tell its rows apart."""
    ordered = statement.order_by(*keys).limit(size)
    while True:
        with database.reading() as connection:
            rows = connection.execute(ordered.where(sa.tuple_(*keys) > after) if after else ordered).all()
        yield rows
        if len(rows) < size:
            return
        after = tuple(getattr(rows[-1], key.name) for key in keys)
