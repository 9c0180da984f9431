import os
import secrets
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from moto.server import ThreadedMotoServer
from pyarrow.fs import S3FileSystem

from newsloom.cluster import locations

OTHER_EXTRAS = ["alembic", "datasketch", "isal", "mlflow", "scrapy", "sqlalchemy"]
KEYS = {"AWS_ACCESS_KEY_ID": "tester", "AWS_SECRET_ACCESS_KEY": "tester", "AWS_EC2_METADATA_DISABLED": "true"}


@dataclass
class Cluster:
    address: str
    process: psutil.Process

    def workers(self):
        nodes = [child for child in self.process.children() if child.name() == "raylet"]
        return [each for node in nodes for each in node.children() if "MapWorker" in "".join(each.cmdline())]


@pytest.fixture(scope="session")
def ray_environment():
    """Ray's files stay apart from the user's, and the libraries of the other extras cannot be imported."""
    # The path of one of Ray's sockets must be short, as those in pytest's folders are not.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "sitecustomize.py").write_text(f"import sys\nsys.modules.update(dict.fromkeys({OTHER_EXTRAS}))")
        yield {"RAY_TMPDIR": folder, "RAY_AUTH_TOKEN": secrets.token_hex(), "PYTHONPATH": folder, **KEYS}


@pytest.fixture
def on_ray(ray_environment, monkeypatch):
    for name, value in ray_environment.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="session")
def _two_nodes(ray_environment):
    command = [sys.executable, Path(__file__).with_name("two_nodes.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | ray_environment, **pipes) as process:
        yield Cluster(process.stdout.readline().strip(), psutil.Process(process.pid))


@pytest.fixture
def cluster(_two_nodes, on_ray):
    return _two_nodes


@pytest.fixture
def nowhere():
    """An address of ours at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def s3(monkeypatch):
    """An S3 server with the bucket `news`. The nodes are not told where it is."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    url = "http://{}:{}".format(*server.get_host_and_port())
    for name, value in (KEYS | {"AWS_ENDPOINT_URL": url, "AWS_REGION": "us-east-1"}).items():
        monkeypatch.setenv(name, value)
    locations._open_store.cache_clear()
    store = S3FileSystem(endpoint_override=url, region="us-east-1", allow_bucket_creation=True)
    store.create_dir("news")
    yield store
    store.delete_dir_contents("news")
    server.stop()
