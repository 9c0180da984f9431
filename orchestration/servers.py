"""Dagster's and MLflow's web interfaces, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import urllib3

from newsloom.addresses import is_server, mlflow_port
from newsloom.errors import NewsloomError
from newsloom.extractor.registry import connect
from newsloom.home import Home
from orchestration.instance import prepare_instance

_HOST = "127.0.0.1"
_SECONDS_TO_START, _SECONDS_TO_STOP = 180, 15


@dataclass(frozen=True)
class Server:
    name: str
    url: str
    process: subprocess.Popen[bytes]
    log: Path

    def check_alive(self) -> None:
        if self.process.poll() is not None:
            raise NewsloomError(f"{self.name} stopped with exit code {self.process.returncode}; see {self.log}")

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        while time.monotonic() < deadline:
            self.check_alive()
            with suppress(urllib3.exceptions.HTTPError):
                urllib3.request("GET", self.url, timeout=5, retries=False)
                return
            time.sleep(0.3)
        raise NewsloomError(f"{self.name} did not start within {_SECONDS_TO_START} s; see {self.log}")


@contextmanager
def serve_interfaces(home: Home, dagster_port: int, settings: Mapping[str, str]) -> Iterator[list[Server]]:
    """Yield once they answer, and leave no process behind. With an MLflow server configured, only Dagster starts."""
    environment = os.environ | dict(settings)
    environment |= {
        "NEWSLOOM_HOME": str(home.root),
        "DAGSTER_HOME": str(prepare_instance(home)),
        # Its job runner starts half a dozen processes, for features that newsloom does not use.
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        # The user's own folders named `assets` or `training` must not be imported in place of ours.
        "PYTHONSAFEPATH": "1",
    }
    commands = {
        "Dagster": (dagster_port, ["dagster", "dev", "-m", "orchestration.definitions", "-d", str(home.dagster)])
    }
    if not is_server(home.tracking_uri):
        # The store is made here, or the server and a first run could both set about making it.
        connect(home).search_experiments(max_results=1)
        storage = ["--backend-store-uri", home.tracking_uri, "--default-artifact-root", home.artifacts.as_uri()]
        commands["MLflow"] = (mlflow_port(), ["mlflow", "server", "--workers", "1", "--no-serve-artifacts", *storage])
    with ExitStack() as stack:
        servers = [
            stack.enter_context(_started(name, *command, environment, home)) for name, command in commands.items()
        ]
        for server in servers:
            server.wait_until_ready()
        yield servers


@contextmanager
def _started(name: str, port: int, module: list[str], environment: Mapping[str, str], home: Home) -> Iterator[Server]:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise NewsloomError(
            f"{name} cannot listen on port {port} ({os.strerror(error.errno or 0)}); use --{name.lower()}-port."
        ) from error
    log = home.root / f"{name.lower()}.log"
    with log.open("wb") as output:
        command = [sys.executable, "-m", *module, "--host", _HOST, "--port", str(port)]
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield Server(name, f"http://{_HOST}:{port}", process, log)
    finally:
        _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Both start helpers that outlive a signal to the parent alone, some in sessions of their own."""
    family = []
    with suppress(psutil.NoSuchProcess):
        family = psutil.Process(process.pid).children(recursive=True)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_STOP)
    process.kill()
    process.wait()
    for survivor in psutil.wait_procs(family, timeout=3)[1]:
        with suppress(psutil.NoSuchProcess):
            survivor.kill()
