"""Serving the sample sites, each on a loopback port of its own."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from newsloom.files import replacing
from orchestration.sample.render import Resource, render_site, render_site_file
from orchestration.sample.sites import sample_sites


class _SiteServer(ThreadingTCPServer):
    daemon_threads = True
    resources: dict[str, Resource]


class _Handler(BaseHTTPRequestHandler):
    server: _SiteServer

    def do_GET(self) -> None:
        resource = self.server.resources.get(self.path)
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", resource.content_type)
        self.send_header("Content-Length", str(len(resource.body)))
        self.end_headers()
        self.wfile.write(resource.body)

    def log_message(self, format: str, *args: Any) -> None:
        """The crawler reports its own progress."""


@contextmanager
def serve_sample(sites_folder: Path) -> Iterator[None]:
    """Serve the sample sites for as long as the block runs, with their site files written into `sites_folder`."""
    with ExitStack() as stack:
        for language, site in sample_sites():
            server = stack.enter_context(_SiteServer(("127.0.0.1", 0), _Handler))
            origin = f"http://127.0.0.1:{server.server_address[1]}"
            server.resources = render_site(language, site, origin)
            threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
            stack.callback(server.shutdown)
            with replacing(sites_folder / f"{site.name}.yaml") as scratch:
                scratch.write_text(render_site_file(language, site, origin), encoding="utf-8")
        yield
