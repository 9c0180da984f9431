"""Servers that misbehave, and crawls that are killed, doubled or out of room."""

import json
import os
import random
import resource
import signal
import socket
import struct
import subprocess
import threading
import time
from itertools import count

import psutil
import pytest
import sqlalchemy as sa

from newsloom.crawl.run import crawl
from newsloom.crawl.warc import read_snapshots, warc_files
from newsloom.monitor.archived import snapshot_of
from newsloom.store import schema
from newsloom.store.database import Database
from tests.command import NEWSLOOM, newsloom
from tests.databases import on_sqlite
from tests.sites import Forum, Paper, article, hang, in_turn, links, redirect, reply, site, stored, wait_until

RUSSIAN = "Паром снова ходит к северной пристани после зимнего ремонта, и жители острова этому очень рады."


def test_every_reachable_story_is_stored_once_whatever_the_server_does(home, serve):
    def reset(handler):
        handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        handler.connection.close()

    def slow(handler):
        time.sleep(0.5)
        handler.reply(article(1))

    russian = f"<meta charset=utf-8><h1>Паром вернулся</h1><p>4 марта 2024</p>{f'<p>{RUSSIAN}</p>' * 4}"
    canonical = article(9).replace("<title>", '<link rel="canonical" href="/twice"><title>')
    reachable = {
        "/slow": slow,
        "/hangs": in_turn(hang, article(2)),
        "/resets": in_turn(reset, reset, article(3)),
        "/half": in_turn(reply(article(4)[:900], Content_Length=9000), article(4)),
        "/throttles": in_turn(reply("", 429, Retry_After=1), article(5)),
        "/breaks": in_turn(reply("", 500), reply("", 502), article(6)),
        "/lies": reply(russian.encode("cp1251"), Content_Type="text/html; charset=iso-8859-1"),
        "/lies-too": reply(russian.replace("Паром", "Катер"), Content_Type="text/html; charset=koi8-r"),
        "/twice": canonical,
    }
    others = {
        "/loop": redirect("/loop-2"),
        "/loop-2": redirect("/loop"),
        "/broken": reply("<h1>Server error</h1>", 500),
        "/always-throttles": reply("", 429, Retry_After=0),
        "/short-link": redirect("/slow"),
        "/twice?from=home": canonical,
    }
    server = serve({"/": links(*list(others)[:4], *reachable, *others), **reachable, **others})
    [report] = crawl([site(server, crawl={"timeout": 3})], home)
    records = stored(home)
    assert (sorted(records), report.failures) == (sorted(reachable), 4)
    assert {record.revision for record in records.values()} == {1}
    assert RUSSIAN in records["/lies"].body
    assert records["/lies-too"].title == "Катер вернулся"


@pytest.fixture
def world(serve, tmp_path, monkeypatch):
    """A command that crawls three sites which share some stories, their servers, and an undisturbed crawl's records."""
    papers = [Paper(serve, name, stories=45) for name in "ab"]
    papers[1].pages |= {f"/story/{n}": papers[0].pages[f"/story/{n + 1}"] for n in range(0, 44, 4)}
    servers = [*(paper.server for paper in papers), Forum(serve, posts=(3, 10, 4, 7, 3, 9) * 3).server]
    command = ["crawl", *(server.url for server in servers), "--delay=0", "--workers=1"]
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("NEWSLOOM_HOME", str(tmp_path / "undisturbed"))
        elsewhere.delenv("NEWSLOOM_DATABASE_URL", raising=False)
        newsloom(*command)
        expected = exported()
    assert (len(expected), len({record["story"] for record in expected.values()})) == (108, 97)
    return command, servers, expected


def exported():
    records = list(map(json.loads, newsloom("export", "--revisions").stdout.splitlines()))
    by_id = {
        record["id"]: {name: value for name, value in record.items() if "fetched_at" not in name} for record in records
    }
    assert len(by_id) == len(records)
    return by_id


def assert_whole(home, expected):
    assert exported() == expected
    assert sorted(path for path in home.snapshots.rglob("*") if path.is_file()) == warc_files(home.snapshots)
    archived = {snapshot.digest for path in warc_files(home.snapshots) for snapshot in read_snapshots(path)}
    assert archived >= {digest for record in expected.values() for digest in record["snapshots"]}
    with Database(home) as database, database.reading() as connection:
        assert all(
            snapshot_of(home, row).digest == row.digest for row in connection.execute(sa.select(schema.snapshots))
        )


def kill_at_a_story(command, servers, number, seconds):
    """Kill a crawl so long after it asks for its `number`th story. Later ones are held, so it cannot run ahead."""
    asked, is_time, is_dead = count(1), threading.Event(), threading.Event()

    def on_request(handler):
        place = next(asked) if handler.path.startswith(("/story", "/topic")) else 0
        if place >= number:
            is_time.set()
        if place > number:
            is_dead.wait()

    for server in servers:
        server.on_request = on_request
    # As a group, or the command might outlive its crawler long enough to end by itself.
    with subprocess.Popen([NEWSLOOM, *command], stderr=subprocess.DEVNULL, process_group=0) as running:
        wait_until(lambda: is_time.is_set() or running.poll() is not None)
        time.sleep(seconds)
        os.killpg(running.pid, signal.SIGKILL)
    is_dead.set()
    assert running.returncode == -signal.SIGKILL


def test_after_twenty_kills_a_rerun_gives_the_records_of_an_undisturbed_crawl(home, world):
    command, servers, expected = world
    chance = random.Random(9)
    # Too few stories in all for the crawl to end. A site asks for its next only once the last is stored.
    for number in [0, 1, 2, 3, 4, 5, 6, 7, 9, 12] * 2:
        kill_at_a_story(command, servers, number, chance.random() / 50)
    assert 0 < len(exported()) < len(expected)
    newsloom(*command)
    assert_whole(home, expected)


def test_two_crawls_at_once_fetch_and_store_each_story_once(home, world):
    command, servers, expected = world
    for server in servers:
        server.requests.clear()
    both = [
        subprocess.Popen([NEWSLOOM, command[0], *order], stderr=subprocess.DEVNULL)
        for order in (command[1:], command[:0:-1])
    ]
    assert [process.wait() for process in both] == [0, 0]
    assert_whole(home, expected)
    assert {
        server.paths.count(path) for server in servers for path in server.paths if "/to" in path or "/st" in path
    } == {1}


def test_a_full_disk_stops_the_crawl_with_its_cause_and_costs_nothing(home, world):
    command, _, expected = world
    Database(home).close()
    # With SQLite its log is the first file to reach the limit, and with PostgreSQL the WARC file is.
    limit = 1_500_000 if home.database_files else 40_000
    full = newsloom(*command, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert ("disk I/O error" if home.database_files else "File too large") in full.stderr
    assert 0 < len(exported()) < len(expected)
    newsloom(*command)
    assert_whole(home, expected)


@on_sqlite
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_crawler_opens_no_port_and_ends_cleanly_with_the_command(home, serve, stop):
    server = serve({"/": links("/a", "/b"), "/a": article(1), "/b": hang})
    # A test run in the background would hand its deafness to Ctrl-C down.
    options = {"stderr": subprocess.PIPE, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with psutil.Popen([NEWSLOOM, "crawl", server.url, "--delay=0"], text=True, **options) as command:
        wait_until(lambda: "/b" in server.paths)
        family = command.children(recursive=True)
        ports = [each for process in family for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
        command.send_signal(stop)
        assert "Traceback" not in command.stderr.read()
        assert command.wait() != 0
    wait_until(lambda: all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in family))
    assert (ports, list(stored(home)), len(warc_files(home.snapshots))) == ([], ["/a"], 1)
