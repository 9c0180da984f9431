"""The service as a process of its own, on a free port of loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPResponse
from pathlib import Path

import psutil
import urllib3

from tests.command import NEWSLOOM

_WITH_SETTINGS = """
from pathlib import PosixPath
from newsloom.home import Home
from newsloom.progress import show_progress
from newsloom.service.server import run_server
from newsloom.service.settings import Settings
show_progress()
run_server(Settings(**{!r}), "127.0.0.1", 0)
"""


@dataclass
class Running:
    process: subprocess.Popen
    log_file: Path
    port: int = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    def request(self, method, path, **options):
        with urllib3.PoolManager(retries=False, timeout=60) as client:
            return client.request(method, self.url + path, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body=body, **options)

    def begin(self, header, body=b""):
        """A connection that has sent a request to /extract, with as much of its body as is given."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        connection.sendall(f"POST /extract HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode() + body)
        return connection

    def workers(self):
        return workers_of(self.process)


def reply_on(connection):
    with connection:
        reply = HTTPResponse(connection)
        reply.begin()
        return reply.status, reply.read().decode()


def workers_of(process):
    def is_worker(child):
        try:
            return "spawn_main" in " ".join(child.cmdline())
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_worker, psutil.Process(process.pid).children()))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(condition):
    give_up = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return found


def with_settings(home, **settings):
    """For settings that the command has no option for."""
    script = _WITH_SETTINGS.format({"home": home, "workers": 1, "reload_seconds": 0.1} | settings)
    return _running([sys.executable, "-c", script], {})


def by_command(*arguments, **environment):
    return _running([NEWSLOOM, "serve", "--port", "0", *map(str, arguments)], environment)


@contextmanager
def _running(command, environment):
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | environment, process_group=0)
        service = Running(process, Path(log.name))
        try:
            eventually(lambda: "Serving on" in service.log or process.poll() is not None)
            assert process.poll() is None, service.log
            service.port = int(re.search(r"Serving on http://127.0.0.1:(\d+)/", service.log)[1])
            yield service
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGINT)
                process.wait(60)
            assert "Traceback" not in service.log, service.log
        finally:
            process.kill()
            process.wait()
