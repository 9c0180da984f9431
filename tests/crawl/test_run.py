import gzip
import logging
import shutil
import socket
import ssl
import subprocess
import sys
import time
from urllib.parse import urlsplit

import psutil
import pytest

from newsloom.crawl.report import SiteReport
from newsloom.crawl.run import crawl
from newsloom.crawl.warc import MAX_PAGE_BYTES, read_snapshots, warc_files
from newsloom.errors import NewsloomError
from newsloom.templates.site_file import Site


def site(server, name="a", feed=None, **bounds):
    start = {"feeds": server.url + feed} if feed else {"start_urls": server.url}
    return Site(name=name, **start, crawl={"delay": 0, **bounds})


def links(*urls):
    return "".join(f'<a href="{url}">link</a>' for url in urls)


def reply(*args, **headers):
    return lambda handler: handler.reply(*args, **headers)


def redirect(url):
    return reply("", 302, Location=url)


def hang(handler):
    handler.hang()


def endless(handler):
    handler.reply(links(f"{handler.path}1", f"{handler.path}2"))


def stored(folder, name="a"):
    snapshots = (snapshot for path in warc_files(folder) for snapshot in read_snapshots(path))
    return {urlsplit(snapshot.url).path: snapshot for snapshot in snapshots if snapshot.site == name}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_stores_pages_and_error_pages_without_secrets(tmp_path, serve, caplog):
    server = serve(
        {
            "/": reply(links("/zip", "http://[bad", "/old", "/gone", "/data", "/zip#top"), Set_Cookie="id=hunter2"),
            "/zip": reply(gzip.compress(b"<h1>Ferry</h1>"), Content_Encoding="gzip", X_Token="hunter2"),
            "/old": redirect("/new"),
            "/new": links("/too-deep"),
            "/data": reply("{}", Content_Type="application/json"),
        }
    )
    with caplog.at_level(logging.INFO):
        assert crawl([site(server)], tmp_path) == [SiteReport("a", pages=3, failures=1)]

    pages = stored(tmp_path)
    assert {path: page.status for path, page in pages.items()} == {"/": 200, "/zip": 200, "/new": 200, "/gone": 404}
    assert pages["/zip"].html == b"<h1>Ferry</h1>"
    assert sorted(server.paths) == ["/", "/data", "/gone", "/new", "/old", "/robots.txt", "/zip"]
    assert b"hunter2" not in gzip.decompress(warc_files(tmp_path)[0].read_bytes())
    assert all(h["User-Agent"].startswith("newsloom/") and "Cookie" not in h for _, h, _ in server.requests)
    assert "/gone: HTTP 404" in caplog.text
    assert "a: 3 pages, 1 failures" in caplog.text


def test_a_second_crawl_adds_a_file(tmp_path, serve):
    server = serve({"/": "first"})
    crawl([site(server)], tmp_path)
    [first] = warc_files(tmp_path)
    server.routes["/"] = "second"
    crawl([site(server)], tmp_path)
    [second] = set(tmp_path.iterdir()) - {first}
    assert [snapshot.html for path in (first, second) for snapshot in read_snapshots(path)] == [b"first", b"second"]


def test_follows_feeds(tmp_path, serve):
    rss = "<rss version='2.0'><channel><title>A & B</title><item><link>/story</link></item></channel></rss>"
    atom = "<feed xmlns='http://www.w3.org/2005/Atom'><entry><link href='/story'/></entry></feed>"
    servers = [serve({"/": feed, "/story": links("/further")}) for feed in (rss, atom, atom, "<h1>Home</h1>")]
    sites = [
        site(servers[0], "sloppy", feed="/"),
        site(servers[1], "atom", feed="/", max_depth=0),
        site(servers[2], "as start url"),
        site(servers[3], "no feed", feed="/"),
    ]
    reports = crawl(sites, tmp_path)
    assert [list(stored(tmp_path, each.name)) for each in sites] == [["/story"], ["/story"], ["/story"], []]
    assert "not an RSS or Atom feed" in reports[3].error


def test_stays_on_the_named_site(tmp_path, serve, monkeypatch):
    other = serve({}, fallback="elsewhere")
    monkeypatch.setenv("http_proxy", other.url)
    monkeypatch.setenv("no_proxy", "")
    linking = serve(
        {
            "/": links(f"{other.url}/link", "/moved", "/refresh"),
            "/moved": redirect(f"{other.url}/moved"),
            "/refresh": f'<meta http-equiv="refresh" content="0; url={other.url}/refresh">',
        }
    )
    feeding = serve({"/rss": f"<rss version='2.0'><channel><item><link>{other.url}/a</link></item></channel></rss>"})
    moved = serve({}, fallback=redirect(other.url))

    reports = crawl([site(linking), site(feeding, "b", feed="/rss"), site(moved, "c")], tmp_path)
    assert other.paths == []
    assert reports[0] == SiteReport("a", pages=1, failures=2)
    assert "all on another site" in reports[1].error
    assert "redirects off the site" in reports[2].error


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_verifies_certificates(tmp_path, serve, monkeypatch):
    def serve_with_own_certificate(name):
        pem = tmp_path / f"{name}.pem"
        request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(pem)
        return site(serve({"/": "news"}, tls=tls), name)

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    trusted, unknown = crawl([serve_with_own_certificate(name) for name in ("trusted", "unknown")], tmp_path)
    assert trusted == SiteReport("trusted", pages=1)
    assert "certificate verify failed" in unknown.error


def test_obeys_robots_txt(tmp_path, serve):
    home = links("/open", "/private/a")
    partly = serve({"/robots.txt": "User-agent: newsloom\nDisallow: /private/", "/": home, "/open": "open"})
    closed = serve({"/robots.txt": "User-agent: *\nDisallow: /", "/": home})
    failing = serve({"/robots.txt": reply("", 503), "/": home})

    reports = crawl([site(partly), site(closed, "b"), site(failing, "c")], tmp_path)
    assert partly.paths == ["/robots.txt", "/", "/open"]
    assert set(closed.paths + failing.paths) == {"/robots.txt"}
    assert reports[0] == SiteReport("a", pages=2)
    assert "Forbidden by robots.txt" in reports[1].error
    assert "cannot read robots.txt: HTTP 503" in reports[2].error


def test_waits_between_requests(tmp_path, serve):
    pages = {"/": links("/1", "/2", "/3")}
    asking = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 0.4", **pages})
    silent = serve(pages)
    crawl([site(asking), site(silent, "b", delay=0.4)], tmp_path)
    for server in (asking, silent):
        times = [arrival for _, _, arrival in server.requests]
        assert len(times) == 5
        # A busy machine may be late to notice a request, but four waits cannot shrink to three.
        assert times[-1] - times[0] > 3 * 0.4


def test_site_files_on_one_host_take_turns(tmp_path, serve):
    server = serve({"/": links("/1", "/2")})
    crawl([site(server, name, delay=0.05) for name in "ab"], tmp_path)
    assert server.paths == ["/robots.txt", "/", "/1", "/2"] * 2


def test_endless_sites_end(tmp_path, serve):
    deep, wide = serve({}, fallback=endless), serve({}, fallback=endless)
    throttling = serve({"/": links(*(f"/{n}" for n in range(20))), "/robots.txt": ""}, fallback=reply("", 429))
    sites = [site(deep, max_depth=2), site(wide, "b", max_depth=99, max_pages=5), site(throttling, "c", delay=0.2)]
    crawl(sites, tmp_path)
    assert set(stored(tmp_path)) == {"/", "/1", "/2", "/11", "/12", "/21", "/22"}
    assert set(stored(tmp_path, "b")) == {"/", "/1", "/2", "/11", "/12"}
    assert throttling.paths[:3] == ["/robots.txt", "/", "/0"]
    assert len(throttling.paths) <= 4  # The next request may have left before the answer came.


def test_bad_sites_cost_only_themselves(tmp_path, serve):
    def after_the_good_site(handler):
        wait_until(lambda: stored(tmp_path, "good"))
        handler.reply("late")

    bomb = reply(gzip.compress(b" " * (MAX_PAGE_BYTES + 1), 1), Content_Encoding="gzip")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        sites = [
            Site(name="dead", start_urls=f"http://127.0.0.1:{not_listening.getsockname()[1]}", crawl={"delay": 0}),
            site(serve({}, fallback=hang), "silent", timeout=0.3),
            site(serve({}, fallback=hang), "out of time", timeout=600, time_limit=1),
            site(serve({"/": bomb}), "huge"),
            site(serve({"/": reply("half", Content_Length=100)}), "cut off"),
            site(serve({"/": redirect("/a"), "/a": redirect("/")}), "loop"),
            site(serve({"/": links("/a"), "/a": hang}), "stalls", timeout=600, time_limit=5),
            site(serve({"/": after_the_good_site}), "slow"),
            site(serve({"/": "news"}), "good"),
        ]
        reports = crawl(sites, tmp_path)

    assert [(report.site, report.pages) for report in reports if not report.error] == [
        ("stalls", 1),
        ("slow", 1),
        ("good", 1),
    ]
    causes = ["refused", "took longer", "time_limit", "exceeded", "cut off", "redirect"]
    for report, cause in zip(reports, causes, strict=False):
        assert cause in report.error
    assert len(list(tmp_path.iterdir())) == len(warc_files(tmp_path)) == 3


def test_a_folder_that_cannot_be_written(tmp_path, serve):
    (tmp_path / "file").touch()
    with pytest.raises(NewsloomError, match=r"snapshots: cannot store the crawl: .*Not a directory"):
        crawl([site(serve({"/": "news"}))], tmp_path / "file" / "snapshots")


def test_the_crawler_opens_no_port_and_keeps_its_pages_when_the_caller_is_killed(tmp_path, serve):
    server = serve({"/": links("/a"), "/a": hang})
    script = (
        "import sys; from pathlib import Path; from newsloom.crawl.run import Site, crawl;"
        "crawl([Site.model_validate_json(sys.argv[1])], Path(sys.argv[2]))"
    )
    with psutil.Popen([sys.executable, "-c", script, site(server, timeout=600).model_dump_json(), tmp_path]) as caller:
        try:
            wait_until(lambda: "/a" in server.paths)
            [crawler] = caller.children()
            assert psutil.CONN_LISTEN not in {connection.status for connection in crawler.net_connections()}
            assert warc_files(tmp_path) == []
        finally:
            caller.kill()
    wait_until(lambda: not crawler.is_running() or crawler.status() == psutil.STATUS_ZOMBIE)
    assert list(tmp_path.iterdir()) == warc_files(tmp_path)
    assert list(stored(tmp_path)) == ["/"]
