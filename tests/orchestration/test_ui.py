import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import pytest
import urllib3
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.command import NEWSLOOM

# Below the range from which the system gives ports to other tests, since the servers bind seconds later.
PORTS = count(20000 + os.getpid() % 9000)


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(PORTS))):
            return port


def listening_at(process):
    with suppress(psutil.NoSuchProcess):
        yield from (each.laddr.ip for each in process.net_connections() if each.status == "LISTEN")


def ui_command(dagster_port):
    return [NEWSLOOM, "ui", "--dagster-port", str(dagster_port), "--mlflow-port", str(free_port())]


@pytest.fixture(scope="module")
def ui(tmp_path_factory, _empty_store):
    """Its process and addresses, in a folder where the user has an `assets` and a `.env` of their own."""
    (folder := tmp_path_factory.mktemp("ui") / "Mein Büro 新闻").mkdir()
    for name, text in {"assets/__init__.py": "raise RuntimeError", ".env": f"DAGSTER_HOME={folder}/another"}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    (folder / ".newsloom").mkdir()
    shutil.copy(_empty_store, folder / ".newsloom")
    plain = {name: value for name, value in os.environ.items() if not name.startswith(("NEWSLOOM_", "MLFLOW_TR"))}
    options = {"cwd": folder, "env": plain | {"PYTHONPATH": os.curdir}, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(ui_command(free_port()), **options) as process:
        try:
            yield process, *(process.stdout.readline().split()[1] for _ in range(2))
            family = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert [member for member in family if member.is_running() and member.status() != psutil.STATUS_ZOMBIE] == []


def ask(url, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return urllib3.request("GET", url, headers=named, timeout=60, retries=False)


def test_both_interfaces_start_on_loopback(ui):
    process, dagster, mlflow = ui
    nodes = ask(f"{dagster}/graphql?query={{assetNodes{{assetKey{{path}}}}}}").json()["data"]["assetNodes"]
    assert {"assetKey": {"path": ["lora_adapter"]}} in nodes
    assert ask(f"{mlflow}/api/2.0/mlflow/experiments/get?experiment_id=0").status == 200
    family = psutil.Process(process.pid).children(recursive=True)
    logs = [log.read_text() for log in Path(psutil.Process(process.pid).cwd()).glob(".newsloom/logs/dagster*")]
    assert [".env file" in log for log in logs] == [False] * 3
    assert {address for member in family for address in listening_at(member)} == {"127.0.0.1"}


def test_other_sites_in_the_browser_may_only_link_to_them(ui):
    _, dagster, mlflow = ui
    query = f"{dagster}/graphql?query={{version}}"
    assert ask(query, origin=dagster, sec_fetch_site="same-origin").status == 200
    assert ask(dagster, sec_fetch_site="same-site", sec_fetch_dest="document").status == 200
    assert ask(query, sec_fetch_site="cross-site", sec_fetch_dest="image").status == 403
    assert ask(query, origin="https://other.example").status == 403
    assert (ask(query, host="other.example").status, ask(mlflow, host="other.example").status) == (400, 403)
    socket_url = f"{dagster.replace('http', 'ws')}/graphql"
    with connect(socket_url, origin=dagster, subprotocols=["graphql-ws"], proxy=None, open_timeout=60):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket_url, origin="https://other.example", proxy=None, open_timeout=60)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = subprocess.run(ui_command(taken.getsockname()[1]), cwd=tmp_path, capture_output=True, text=True)
    assert failed.returncode == 1
    assert "use --dagster-port" in failed.stderr
