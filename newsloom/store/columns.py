"""Column types that hold the same values in SQLite and PostgreSQL."""

from datetime import UTC, datetime

import sqlalchemy as sa

# SQLite counts up only a column that is declared INTEGER.
Counter = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Json = sa.JSON(none_as_null=True)


def storable(text: str) -> str:
    """A page's JSON can spell a NUL, which PostgreSQL refuses, or half a surrogate pair, which UTF-8 cannot hold."""
    return text if text.isascii() and "\0" not in text else text.encode(errors="replace").decode().replace("\0", "")


class Text(sa.TypeDecorator[str]):
    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and storable(value)


class Time(sa.TypeDecorator[datetime]):
    """Kept in UTC, since SQLite keeps no zone."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)
