import signal
import socket
import subprocess

import psutil
import urllib3

from tests.command import NEWSLOOM


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def ui_command(dagster_port):
    return [NEWSLOOM, "ui", "--dagster-port", str(dagster_port), "--mlflow-port", str(free_port())]


def test_both_interfaces_start_on_loopback_and_leave_nothing_behind(tmp_path):
    # A user's own folder of this name must not be imported in place of ours.
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets" / "__init__.py").write_text("raise RuntimeError")
    with subprocess.Popen(ui_command(free_port()), cwd=tmp_path, stdout=subprocess.PIPE, text=True) as ui:
        try:
            dagster, mlflow = (ui.stdout.readline().split()[1] for _ in range(2))
            query = {"query": "{ assetNodes { assetKey { path } } }"}
            nodes = urllib3.request("POST", f"{dagster}/graphql", json=query, timeout=60).json()["data"]["assetNodes"]
            assert {"assetKey": {"path": ["lora_adapter"]}} in nodes
            assert urllib3.request("GET", f"{mlflow}/health", timeout=60).status == 200
            family = psutil.Process(ui.pid).children(recursive=True)
            listening = {c.laddr.ip for process in family for c in process.net_connections() if c.status == "LISTEN"}
            assert listening == {"127.0.0.1"}
        finally:
            ui.send_signal(signal.SIGTERM)
    assert ui.returncode == 0
    assert [process for process in family if process.is_running() and process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = subprocess.run(ui_command(taken.getsockname()[1]), cwd=tmp_path, capture_output=True, text=True)
    assert failed.returncode == 1
    assert "use --dagster-port" in failed.stderr
