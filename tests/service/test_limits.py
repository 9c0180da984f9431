import select
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest

from newsloom.home import Home
from tests.service.running import eventually, has_ended, reply_on, with_settings
from tests.slow_site import ENDLESS, PAGE, SLOW_SITE

MAX_BYTES = 50_000


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("home"))
    (home.root / "sites").mkdir()
    (home.root / "sites/slow.yaml").write_text(SLOW_SITE)
    return home


@pytest.fixture(scope="module")
def service(home):
    with with_settings(home, workers=2, max_bytes=MAX_BYTES, max_requests=2) as running:
        yield running


@pytest.fixture(scope="module")
def impatient(home):
    """It still waits longer than a busy machine ever stalls."""
    with with_settings(home, workers=2, deadline=3, arrival_seconds=3) as running:
        yield running


def post_endless(service):
    return service.post("/extract?url=https://slow.example/", ENDLESS)


def busy_workers(service):
    """Those that have worked for longer than it takes to start and to read every other page here."""
    return [worker for worker in service.workers() if worker.cpu_times().user > 2.5]


def test_a_body_past_the_limit_is_refused_before_it_is_sent(service):
    status, text = reply_on(service.begin(f"Content-Length: {MAX_BYTES + 1}"))
    assert (status, "limit of 50,000 bytes" in text) == (413, True)
    assert service.post("/extract", PAGE.ljust(MAX_BYTES)).status == 200


def test_a_sender_that_does_not_wait_still_gets_the_refusal(service):
    assert service.post("/extract", PAGE.ljust(20_000_000)).status == 413


def test_a_chunked_body_is_refused_as_it_passes_the_limit(service):
    chunk = b"%x\r\n%s\r\n" % (30_000, PAGE.ljust(30_000))
    assert reply_on(service.begin("Transfer-Encoding: chunked", chunk * 2))[0] == 413
    assert service.post("/extract", iter([PAGE[:9], PAGE[9:]]), chunked=True).json()["title"] == "Bridge opens"


def test_an_endless_header_is_cut_off(service):
    with pytest.raises(ConnectionError):
        service.begin("Padding: " + "a" * 50_000_000)


def test_a_compressed_body_is_refused(service):
    reply = service.post("/extract/batch", b"", headers={"content-encoding": "gzip"})
    assert (reply.status, reply.headers["accept-encoding"]) == (415, "identity")


def test_slow_bodies_keep_nobody_out(service):
    stalled = [service.begin("Content-Length: 100", b"<p>") for _ in range(4)]
    assert service.post("/extract", PAGE).status == 200
    for connection in stalled:
        connection.close()


def test_a_request_that_stalls_anywhere_is_ended(impatient):
    silent, in_headers, in_second_request = (
        socket.create_connection(("127.0.0.1", impatient.port), 60) for _ in range(3)
    )
    in_headers.sendall(b"GET /health HTTP/1.1\r\n")
    in_second_request.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert in_second_request.recv(1) == b"H"
    in_second_request.sendall(b"GET")
    assert reply_on(impatient.begin("Content-Length: 100", b"<p>"))[0] == 408
    for connection in (silent, in_headers, in_second_request):
        with connection, connection.makefile("rb") as rest:
            rest.read()  # It times out unless the service closes.


def test_the_bodies_in_memory_are_bounded(service):
    stalled = [service.begin(f"Content-Length: {MAX_BYTES}", PAGE.ljust(MAX_BYTES - 100)) for _ in range(9)]
    [refused], _, _ = select.select(stalled, [], [], 60)
    stalled.remove(refused)
    assert reply_on(refused)[0] == 503
    for connection in stalled:
        connection.sendall(b" " * 100)
        assert reply_on(connection)[0] == 200


def test_overload_is_refused_at_once_and_a_killed_worker_costs_one_request(service):
    with ThreadPoolExecutor() as threads:
        hanging = [threads.submit(post_endless, service) for _ in range(2)]
        first, second = eventually(lambda: len(busy := busy_workers(service)) == 2 and busy)
        refused = service.post("/extract", PAGE)
        assert (refused.status, refused.headers["retry-after"]) == (503, "1")
        assert reply_on(service.begin("Content-Length: 100"))[0] == 503
        assert (service.get("/health").status, service.get("/metrics").status) == (200, 200)

        first.kill()
        lost = next(as_completed(hanging)).result()
        assert (lost.status, lost.json()) == (500, {"error": "the worker died with exit code -9"})
        assert service.post("/extract", PAGE).status == 200
        assert sum(reply.done() for reply in hanging) == 1
        second.kill()


def test_a_page_that_hangs_costs_that_request_alone(impatient):
    with ThreadPoolExecutor() as threads:
        hanging = threads.submit(post_endless, impatient)
        pages = [{"html": page.decode(), "url": "https://slow.example/"} for page in (ENDLESS, PAGE)]
        failed, read = impatient.post("/extract/batch", json={"pages": pages}).json()["results"]
        assert (failed["status"], read["title"]) == (504, "Bridge opens")
        assert (hanging.result().status, hanging.result().json()) == (504, {"error": "no answer within 3 s"})


def test_a_request_in_progress_is_answered_when_the_service_is_told_to_stop(home):
    with with_settings(home) as service:
        connection = service.begin(f"Content-Length: {len(PAGE)}\r\nExpect: 100-continue")
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        workers = service.workers()
        service.process.terminate()
        eventually(lambda: "LISTEN" not in {c.status for c in psutil.Process(service.process.pid).net_connections()})
        connection.sendall(PAGE)
        assert reply_on(connection)[0] == 200
        service.process.wait(60)
        eventually(lambda: all(map(has_ended, workers)))
