"""Dagster's and MLflow's web interfaces on loopback, with the processes behind them."""

import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import urllib3
import yaml

from newsloom.addresses import is_server, mlflow_port
from newsloom.errors import NewsloomError
from newsloom.extractor.registry import connect
from newsloom.home import Home
from orchestration.instance import prepare_instance
from orchestration.processes import Process, running

_HOST = "127.0.0.1"
_WRAPPER = "orchestration.without_dotenv"


@dataclass
class Interfaces:
    urls: dict[str, str] = field(default_factory=dict)
    processes: dict[str, Process] = field(default_factory=dict)


@contextmanager
def serve_interfaces(home: Home, dagster_port: int, settings: Mapping[str, str]) -> Iterator[Interfaces]:
    """Yield once they answer, and leave no process behind. With an MLflow server configured, only Dagster starts."""
    ports = {"Dagster": dagster_port} | ({} if is_server(home.tracking_uri) else {"MLflow": mlflow_port()})
    _require_free(ports)
    interfaces = Interfaces({name: f"http://{_HOST}:{port}" for name, port in ports.items()})
    environment = os.environ | dict(settings)
    environment |= {
        "NEWSLOOM_HOME": str(home.root),
        "DAGSTER_HOME": str(prepare_instance(home)),
        # Not an option, since other users can read those, and it may hold a password.
        "MLFLOW_BACKEND_STORE_URI": home.tracking_uri,
        # Its job runner starts half a dozen processes, for features that newsloom does not use.
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        # The user's own folders named `assets` or `training` must not be imported in place of ours.
        "PYTHONSAFEPATH": "1",
    }
    with ExitStack() as stack:

        def start(name: str, *module: str) -> Process:
            log = home.root / "logs" / f"{name.lower()}.log"
            interfaces.processes[name] = stack.enter_context(running(module, log, environment))
            return interfaces.processes[name]

        def address(name: str) -> list[str]:
            return ["--host", _HOST, "--port", str(ports[name])]

        # The three parts of `dagster dev`, whose own web server cannot be guarded.
        code_socket = Path(stack.enter_context(TemporaryDirectory()), "code")
        # Dagster drops the import path's first entry while it loads them, and that may be ours.
        definitions = ["-m", "orchestration.definitions", "-d", str(Path(__file__).parents[1])]
        code = start("Dagster-code", _WRAPPER, "dagster", "api", "grpc", "--socket", str(code_socket), *definitions)
        if "MLflow" in ports:
            # The store is made here, or the server and a first run could both set about making it.
            connect(home)
            storage = ["--no-serve-artifacts", "--default-artifact-root", home.artifacts.as_uri()]
            start("MLflow", "mlflow", "server", "--workers", "1", *storage, *address("MLflow"))
        code.wait_until(code_socket.exists)
        workspace = ["--workspace", str(_write_workspace(code_socket))]
        start("Dagster-daemon", _WRAPPER, "dagster._daemon", "run", *workspace)
        start("Dagster", _WRAPPER, "orchestration.webserver", *workspace, *address("Dagster"))
        for name, url in interfaces.urls.items():
            interfaces.processes[name].wait_until(partial(_answers, url))
        yield interfaces


def _require_free(ports: Mapping[str, int]) -> None:
    with ExitStack() as held:
        for name, port in ports.items():
            try:
                held.enter_context(socket.create_server((_HOST, port)))
            except OSError as error:
                raise NewsloomError(
                    f"{name} cannot listen on port {port} ({os.strerror(error.errno or 0)}); use --{name.lower()}-port."
                ) from error


def _write_workspace(code_socket: Path) -> Path:
    """The location's name stays the same, since the schedules' and the sensor's state is kept under it."""
    path = code_socket.with_name("workspace.yaml")
    location = {"grpc_server": {"socket": str(code_socket), "location_name": "newsloom"}}
    path.write_text(yaml.safe_dump({"load_from": [location]}), encoding="utf-8")
    return path


def _answers(url: str) -> bool:
    try:
        urllib3.request("GET", url, timeout=5, retries=False)
    except urllib3.exceptions.HTTPError:
        return False
    return True
