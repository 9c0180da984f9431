from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from newsloom.errors import InputError, NewsloomError
from newsloom.home import Home
from newsloom.store import schema
from newsloom.store.database import MIGRATIONS, Database
from tests.databases import free_port


def test_the_migrations_make_the_schema(database):
    assert ScriptDirectory(MIGRATIONS).get_current_head() == schema.VERSION
    with database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []


def test_writers_take_turns_from_the_first_opening(home):
    def add_a_site(_):
        with Database(home) as database, database.writing() as connection:
            known = connection.scalar(sa.select(sa.func.count()).select_from(schema.sites))
            connection.execute(schema.sites.insert(), {"name": str(known), "description": {}})
            return known

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(add_a_site, range(16))) == list(range(16))


def test_a_database_of_a_later_release_is_refused(home, database):
    with database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {schema.VERSION_TABLE} SET version_num = '99'")
    with pytest.raises(InputError, match="format 99, from a newer newsloom"):
        Database(home)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:hunter2@127.0.0.1/db", "must start with postgresql://"),
        ("postgresql://me:hunter2@127.0.0.1:port/db", "is not like"),
        ("postgres://me:hunter2@127.0.0.1:{port}/db?password=hunter2", "Connection refused"),
        ("postgresql://me:a@hunter2@127.0.0.1:{port}/db", "write that as %40"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_without_its_password(tmp_path, monkeypatch, url, cause):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    monkeypatch.setenv("NEWSLOOM_DATABASE_URL", url.format(folder=tmp_path, port=free_port()))
    with pytest.raises(NewsloomError, match=cause) as raised:
        Database(Home(tmp_path))
    assert "hunter2" not in str(raised.value)
