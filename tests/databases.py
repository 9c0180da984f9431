"""A home on SQLite, and one on a real PostgreSQL server that the tests start on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from newsloom.home import Home
from newsloom.store.database import Database


def _programs():
    # Debian keeps the server's programs off the PATH.
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    return Path(found).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="session")
def postgres():
    """A function that makes an empty database, and gives its URL."""
    programs, port = _programs(), free_port()
    # The server refuses to run as root, and another user cannot enter pytest's own folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        def new_database():
            server, name = f"postgresql://tester@127.0.0.1:{port}", f"test_{uuid.uuid4().hex}"
            with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{server}/{name}"

        run("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "--log", f"{folder}/log", "--options", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(params=["sqlite", "postgresql"])
def home(request, tmp_path, monkeypatch, _none_of_the_users_settings):
    """An empty home, which commands find too. A test that takes it runs on each database."""
    monkeypatch.setenv("NEWSLOOM_HOME", str(tmp_path / "home"))
    if request.param == "postgresql":
        monkeypatch.setenv("NEWSLOOM_DATABASE_URL", request.getfixturevalue("postgres")())
    return Home.from_environment()


on_sqlite = pytest.mark.parametrize("home", ["sqlite"], indirect=True)
"""For a slow test of something that the database has no part in."""


@pytest.fixture
def database(home):
    with Database(home) as opened:
        yield opened
