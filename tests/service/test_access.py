import socket

import pytest
import urllib3

from newsloom.home import Home
from tests.command import newsloom
from tests.service.running import by_command, with_settings

PAGE = "<h1>Bridge opens</h1><p>It is open."
TOKEN = "correct:horse-battery"
LINK = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate", "sec-fetch-dest": "document"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with with_settings(Home(tmp_path_factory.mktemp("home"))) as running:
        yield running


@pytest.fixture(scope="module")
def with_token(tmp_path_factory):
    with by_command(
        "--workers", 1, NEWSLOOM_TOKEN=TOKEN, NEWSLOOM_HOME=str(tmp_path_factory.mktemp("home"))
    ) as running:
        yield running
        assert "horse" not in running.log


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "LocalHost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ({"sec-fetch-site": "same-origin"}, 200),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        (LINK, 403),
        ({"origin": "https://other.example"}, 403),
        ({"host": "localhost:8000", "origin": "http://localhost:3000"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "other.example", "origin": "http://other.example", "sec-fetch-site": "same-origin"}, 403),
        ({"host": "127.0.0.1.other.example"}, 403),
        ({"host": "[::1"}, 403),
    ],
    ids=str,
)
def test_only_programs_and_its_own_pages_may_write(service, headers, status):
    assert service.post("/extract", PAGE, headers=headers).status == status


def test_another_site_may_link_to_it_but_not_frame_it_or_ask_for_leave(service):
    linked = service.get("/health", headers=LINK)
    assert (linked.status, linked.headers["x-frame-options"]) == (200, "SAMEORIGIN")
    assert "frame-ancestors 'self'" in linked.headers["content-security-policy"]
    assert service.get("/health", headers=LINK | {"sec-fetch-dest": "iframe"}).status == 403
    asking = {"origin": "https://other.example", "access-control-request-method": "POST"}
    preflight = service.request("OPTIONS", "/extract", headers=asking)
    assert (preflight.status, preflight.headers.get("access-control-allow-origin")) == (403, None)


@pytest.mark.parametrize("path", ["/", "/records", "/health", "/metrics", "/openapi.json", "/no-such-path"])
def test_the_guards_cover_every_path(service, with_token, path):
    assert service.get(path, headers={"host": "other.example"}).status == 403
    reply = with_token.get(path)
    assert (reply.status, reply.headers["www-authenticate"].split()[0]) == (401, "Basic")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"authorization": f"Bearer {TOKEN}"}, 200),
        ({"authorization": f"bearer {TOKEN}", "host": "newsroom.example"}, 200),
        (urllib3.make_headers(basic_auth=f"anyone:{TOKEN}"), 200),
        # A browser adds the password by itself, whichever page asks.
        (urllib3.make_headers(basic_auth=f"anyone:{TOKEN}") | {"origin": "https://other.example"}, 403),
        ({"authorization": f"Bearer {TOKEN[:-1]}"}, 401),
        ({"authorization": "Bearer é"}, 401),
        ({"authorization": "Basic a"}, 401),
        ({"authorization": TOKEN}, 401),
    ],
    ids=str,
)
def test_the_token_is_taken_as_a_bearers_or_as_a_password(with_token, headers, status):
    assert with_token.post("/extract", PAGE, headers=headers).status == status


def test_the_description_declares_the_token(with_token):
    description = with_token.get("/openapi.json", headers={"authorization": f"Bearer {TOKEN}"}).json()
    assert description["security"] == [{"bearer": []}, {"basic": []}]


def test_any_address_but_loopback_needs_a_token(monkeypatch):
    monkeypatch.setenv("NEWSLOOM_TOKEN", " ")
    assert "set NEWSLOOM_TOKEN" in newsloom("serve", "--host", "0.0.0.0", "--port", 0, status=1, timeout=60).stderr


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in newsloom("serve", "--port", port, status=1, timeout=60).stderr
