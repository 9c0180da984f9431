import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers, time.monotonic()))
        self.server.on_request(self)
        route = self.server.routes.get(self.path, self.server.fallback)
        with suppress(ConnectionError):
            route(self) if callable(route) else self.reply(route)

    do_HEAD = do_GET

    def reply(self, body="", status=200, **headers):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content_Type": "text/html", "Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def hang(self):
        self.server.closing.wait()

    def log_message(self, *args):
        pass


class Server(ThreadingTCPServer):
    """Each route is a page's text, or a function that is given the `Handler`."""

    daemon_threads = True

    def __init__(self, routes, fallback, tls):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.fallback = routes, fallback
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_address[1]}"
        self.requests = []
        self.on_request = lambda handler: None
        self.closing = threading.Event()

    @property
    def paths(self):
        return [path for path, _, _ in self.requests]


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(routes, fallback=lambda handler: handler.reply("<h1>Not found</h1>", 404), tls=None):
            server = stack.enter_context(Server(routes, fallback, tls))
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            stack.callback(server.shutdown)
            stack.callback(server.closing.set)
            return server

        yield start
