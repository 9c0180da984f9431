"""Opening the database, at the newest schema, and its transactions."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from filelock import FileLock

from newsloom.errors import InputError, NewsloomError
from newsloom.home import Home
from newsloom.install_line import install_line
from newsloom.store import schema
from newsloom.store.columns import storable

MIGRATIONS = Path(__file__).with_name("migrations")

_SECONDS_TO_WAIT_FOR_A_WRITER = 600
_WRITERS_LOCK = int.from_bytes(b"newsloom")


class StoreError(NewsloomError):
    """The database cannot be reached or written. What was stored before is whole."""


class Database:
    """The home's SQLite file, or the database that NEWSLOOM_DATABASE_URL names. Threads can share one."""

    def __init__(self, home: Home) -> None:
        self._engine = _engine(home)
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        try:
            home.locks.mkdir(parents=True, exist_ok=True)
            # SQLite does not wait for another process that is turning its write-ahead log on.
            with FileLock(home.locks / "database"):
                self._migrate()
        except OSError as error:
            raise StoreError(f"{home.root}: {error.strerror}") from error

    @classmethod
    def existing(cls, home: Home) -> Self:
        """For a command that only reads, and would say nothing of a new, empty file in the wrong folder."""
        if not all(map(Path.exists, home.database_files)):
            raise InputError(f"Nothing has been crawled into {home.root}; run `newsloom crawl`, or set NEWSLOOM_HOME.")
        return cls(home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            if isinstance(error, sa.exc.IntegrityError | sa.exc.ProgrammingError):
                raise
            place = self._engine.url.database if self._is_sqlite else self._engine.url.set(query={})
            raise StoreError(f"the database {place}: {str(error.orig).strip().splitlines()[0]}") from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing. Writers take turns, so what one reads stays true until it commits."""
        with self.reading() as connection, connection.begin():
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self._is_sqlite else f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
            )
            yield connection

    def _migrate(self) -> None:
        with self.reading() as connection:
            found = _version(connection)
        if found == schema.VERSION:
            return
        if found and int(found) > int(schema.VERSION):
            raise InputError(f"The database has format {found}, from a newer newsloom; upgrade to open it.")
        from alembic import command
        from alembic.config import Config

        with self.writing() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _version(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(schema.VERSION_TABLE):
        return None
    return connection.scalar(sa.select(sa.column("version_num")).select_from(sa.table(schema.VERSION_TABLE)))


def _engine(home: Home) -> sa.Engine:
    if home.database_files:
        # Taken as it is, since a folder's name may hold a ? or a %.
        url = sa.URL.create("sqlite", database=str(home.database_files[0]))
        engine = sa.create_engine(url, json_serializer=_json, connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_WRITER})
        sa.event.listen(engine, "connect", _set_up_sqlite)
        return engine
    scheme, _, rest = home.database_url.partition("://")
    if scheme.partition("+")[0] not in ("postgresql", "postgres"):
        raise InputError("NEWSLOOM_DATABASE_URL must start with postgresql:// or sqlite:///")
    try:
        url = sa.make_url(f"postgresql+psycopg://{rest}")
        if "@" in (url.host or ""):
            raise InputError("NEWSLOOM_DATABASE_URL has an @ in its password; write that as %40")
        return sa.create_engine(url, json_serializer=_json, pool_pre_ping=True)
    except ImportError as error:
        raise NewsloomError(f"PostgreSQL needs its driver: {install_line('postgres')}") from error
    except ValueError, sa.exc.ArgumentError:
        # Their messages would repeat the password.
        raise InputError("NEWSLOOM_DATABASE_URL is not like postgresql://USER:PASSWORD@HOST:PORT/NAME") from None


def _set_up_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # `writing` begins transactions itself.
    # A longer log lets a checkpoint write each page of an index once, not once for every record.
    speed = ("synchronous = NORMAL", "cache_size = -32000", "wal_autocheckpoint = 16000")
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", *speed):
        connection.execute(f"PRAGMA {pragma}")


def _json(value: object) -> str:
    return storable(json.dumps(value, ensure_ascii=False))
