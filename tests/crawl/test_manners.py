"""Where the crawler goes, how gently, and what it gives away."""

import base64
import gzip
import logging
import shutil
import socket
import ssl
import subprocess
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from newsloom.crawl.run import crawl
from newsloom.crawl.warc import MAX_PAGE_BYTES, warc_files
from newsloom.errors import InputError
from newsloom.templates.site_file import Site
from tests.databases import on_sqlite
from tests.sites import article, hang, in_turn, links, redirect, reply, rss, site, stored, wait_until

pytestmark = on_sqlite


def times(server, path=None):
    return [arrival for asked, _, arrival in server.requests if path in (None, asked)]


def test_stays_on_the_named_site(home, serve, monkeypatch):
    other = serve({}, fallback="elsewhere")
    monkeypatch.setenv("http_proxy", other.url)
    monkeypatch.setenv("no_proxy", "")
    linking = serve(
        {
            "/robots.txt": f"Sitemap: {other.url}/sitemap.xml",
            "/": links(f"{other.url}/link", "/moved", "/refresh", "/paged", "http://[bad", "/logout", "/photo.jpg"),
            "/moved": redirect(f"{other.url}/moved"),
            "/refresh": f'<meta http-equiv="refresh" content="0; url={other.url}/refresh">',
            "/paged": article(1) + f'<a rel="next" href="{other.url}/paged?page=2">Next page</a>',
        }
    )
    feeding, moved = serve({"/rss": rss(f"{other.url}/a")}), serve({}, fallback=redirect(other.url))

    reports = crawl([site(linking), site(feeding, "b", feeds=f"{feeding.url}/rss"), site(moved, "c")], home)
    assert other.paths == []
    assert linking.paths == ["/robots.txt", "/", "/sitemap.xml", "/moved", "/refresh", "/paged"]
    assert (reports[0].new, reports[0].failures) == (1, 2)
    assert "all on another site" in reports[1].error
    assert "redirects off the site" in reports[2].error


# The crawler loads the home's filters, which is a way to give its process a name service that knows only loopback.
NAME_SERVICE = """
import socket
from twisted.internet import reactor

def look_up(host, *rest, real=socket.getaddrinfo, **options):
    if host.endswith(".invalid"):
        raise socket.gaierror
    return real("127.0.0.1", *rest, **options)

socket.getaddrinfo = reactor.nameResolver._resolver._getaddrinfo = look_up

class Nothing:
    def apply(self, record, context):
        return record
"""


def resolve_every_name_to_loopback(home):
    home.root.mkdir()
    (home.root / "names.py").write_text(NAME_SERVICE)
    home.filters.write_text("filters: names.py:Nothing")


def test_a_subdomain_with_a_private_address_is_fetched_only_if_it_is_named(home, serve):
    resolve_every_name_to_loopback(home)
    server = serve({"/a": article(1), "/b": article(2), "/c": article(3)})
    port = server.server_address[1]
    named, inner = f"http://blog.example.com:{port}", f"http://inner.example.com:{port}"
    server.routes |= {"/": links(f"{named}/a", f"{inner}/b", "/moved"), "/moved": redirect(f"{inner}/c")}
    crawl([Site(start_urls=[f"http://news.example.com:{port}/", f"{named}/nothing"], crawl={"delay": 0})], home)
    assert list(stored(home)) == ["/a"]
    assert not any("inner" in headers["Host"] for _, headers, _ in server.requests)


def test_secrets_go_to_the_named_host_alone_and_into_no_file_or_log(home, serve, monkeypatch, caplog):
    resolve_every_name_to_loopback(home)
    monkeypatch.setenv("TOKEN", "hunter2")
    direct = serve({"/a": reply(article(1), Set_Cookie="id=hunter2", X_Token="hunter2"), "/b": article(2)})
    port = direct.server_address[1]
    direct.routes |= {
        "/": links("/a", "/away", "/bye"),
        "/bye": redirect("/logout"),
        "/away": redirect(f"http://blog.example.com:{port}/b"),
    }
    proxy = serve({"http://paper.example.org/": links("/a", "http://inner.example.org/")}, fallback=reply("", 404))
    proxy.routes["http://paper.example.org/a"] = article(3)
    secrets = {"delay": 0, "headers": {"X-Key": "${TOKEN}"}, "cookies": {"session": "${TOKEN}", "consent": "yes"}}
    sites = [
        Site(start_urls=f"http://news.example.com:{port}/", crawl=secrets),
        # Naming the second host in another site file lets it be reached, but is no reason to trust it.
        Site(name="blog", start_urls=f"http://blog.example.com:{port}/none", crawl={"delay": 0}),
        Site(
            start_urls="http://paper.example.org/",
            crawl={"delay": 0, "proxy": proxy.url.replace("//", "//me:${TOKEN}@")},
        ),
    ]
    with caplog.at_level(logging.DEBUG):
        reports = crawl(sites, home)

    assert [report.new for report in reports] == [2, 0, 1]
    sent = {(h["Host"].split(".")[0], h["X-Key"], h["Cookie"]) for path, h, _ in direct.requests if path != "/logout"}
    assert [(h["X-Key"], h["Cookie"]) for path, h, _ in direct.requests if path == "/logout"] == [(None, None)]
    assert sent == {("news", "hunter2", "session=hunter2; consent=yes"), ("blog", None, None)}
    assert {h["Proxy-Authorization"] for _, h, _ in proxy.requests} == {
        f"Basic {base64.b64encode(b'me:hunter2').decode()}"
    }
    assert not any("inner" in path for path in proxy.paths)
    kept = [gzip.decompress(path.read_bytes()) for path in warc_files(home.snapshots)]
    assert b"hunter2" not in b"".join([*kept, *map(type(home.root).read_bytes, home.root.glob("newsloom.db*"))])
    assert "hunter2" not in caplog.text + repr(sites)


def test_a_missing_secret_stops_the_crawl_before_it_starts(home, serve):
    with pytest.raises(InputError, match=r"of a: crawl.cookies.id needs the environment variable NO_SUCH$"):
        crawl([site(serve({}), crawl={"cookies": {"id": "${NO_SUCH}"}})], home)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_verifies_certificates(home, tmp_path, serve, monkeypatch):
    def serve_with_own_certificate(name):
        pem = tmp_path / f"{name}.pem"
        request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(pem)
        return site(serve({"/": links("/a"), "/a": article(1)}, tls=tls), name)

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    trusted, unknown = crawl([serve_with_own_certificate(name) for name in ("trusted", "unknown")], home)
    assert trusted.new == 1
    assert "certificate verify failed" in unknown.error


def test_obeys_robots_txt_and_its_delay(home, serve):
    front = {"/": links("/open", "/private/a"), "/open": article(1)}
    partly = serve({"/robots.txt": "User-agent: newsloom\nDisallow: /private/", **front})
    closed = serve({"/robots.txt": "User-agent: *\nDisallow: /", **front})
    failing = serve({"/robots.txt": reply("", 503), **front})
    asking, silent = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 0.4", **front}), serve(front)
    sites = [site(partly, crawl={"headers": {"User-Agent": "Other"}}), site(closed, "b"), site(failing, "c")]

    reports = crawl([*sites, site(asking, "d"), site(silent, "e", {"delay": 0.4})], home)
    assert partly.paths == ["/robots.txt", "/", "/sitemap.xml", "/open"]
    assert (reports[0].new, reports[0].failures) == (1, 0)
    assert set(closed.paths + failing.paths) == {"/robots.txt"}
    assert "Forbidden by robots.txt" in reports[1].error
    assert "cannot read robots.txt: HTTP 503" in reports[2].error
    for arrivals in map(times, (asking, silent)):
        assert len(arrivals) == 5
        # A busy machine may be late to notice a request, but four waits cannot shrink to three.
        assert arrivals[-1] - arrivals[0] > 3 * 0.4


def test_obeys_a_robots_txt_that_is_kept_on_another_host_unless_that_is_private(home, serve):
    resolve_every_name_to_loopback(home)
    proxy = serve(
        {
            "http://a.example.org/robots.txt": redirect("http://files.invalid/a.txt"),
            "http://files.invalid/a.txt": "\ufeffUser-agent: other\nUser-agent: NewsLoom\nDisallow: /closed",
            "http://a.example.org/": links("/open", "/closed"),
            "http://a.example.org/open": article(1),
            "http://a.example.org/closed": article(2),
            "http://b.example.com/robots.txt": redirect("http://inner.example.net/b.txt"),
        }
    )
    settings = {"delay": 0, "proxy": proxy.url, "cookies": {"id": "hunter2"}}
    sites = [Site(start_urls=url, crawl=settings) for url in ("http://a.example.org/", "http://b.example.com/")]
    _, private = crawl(sites, home)
    assert list(stored(home)) == ["/open"]
    assert "redirects off the site" in private.error
    assert [(path, sent["Cookie"]) for path, sent, _ in proxy.requests if path.endswith(("a.txt", "b.txt"))] == [
        ("http://files.invalid/a.txt", None)
    ]


def test_retry_after_is_waited_out_even_by_the_next_crawl(home, serve):
    def asking(*answers):
        return serve({"/": links("/a", "/b"), "/a": in_turn(*answers, article(1)), "/b": article(2)})

    def until_a_date(handler):
        handler.reply("", 503, Retry_After=formatdate(time.time() + 2, usegmt=True))

    seconds, date = asking(reply("", 429, Retry_After=1)), asking(until_a_date)
    nonsense, hours = asking(reply("", 429, Retry_After="soon")), asking(reply("", 429, Retry_After=7200))
    sites = [site(server, name) for server, name in zip((seconds, date, nonsense, hours), "abcd", strict=True)]
    reports = crawl(sites, home)
    assert [report.new for report in reports] == [2, 2, 2, 0]
    for server in (seconds, date, nonsense):
        [(refused, answered)] = pairwise(times(server, "/a"))
        assert answered - refused >= 1
    assert (reports[3].stopped, reports[3].waiting) == ("because the server asks for fewer requests", 1)

    asked = len(hours.requests)
    assert "asked to be left alone" in crawl(sites[3:], home)[0].error
    assert len(hours.requests) == asked


def test_site_files_on_one_host_take_turns(home, serve):
    server = serve({"/": links("/1", "/2")})
    crawl([site(server, name, {"delay": 0.05}) for name in "ab"], home)
    assert server.paths == ["/robots.txt", "/", "/sitemap.xml", "/1", "/2"] * 2


def test_bad_sites_cost_only_themselves(home, serve):
    good = serve({"/": links("/a"), "/a": article(1)})

    def after_the_good_site(handler):
        wait_until(lambda: "/a" in good.paths)
        handler.reply(links("/b"))

    bomb = gzip.compress(b" " * (MAX_PAGE_BYTES + 1), 1)
    sitemap_bomb = serve({"/s.xml.gz": reply(gzip.compress(b"<urlset>" + b" " * (51 << 20), 1))})
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        causes = {
            "refused": Site(name="dead", start_urls=f"http://127.0.0.1:{not_listening.getsockname()[1]}"),
            "took longer": site(serve({}, fallback=hang), "silent", {"timeout": 0.3}),
            "time_limit": site(serve({}, fallback=hang), "out of time", {"timeout": 600, "time_limit": 1}),
            "exceeded": site(serve({"/": reply(bomb, Content_Encoding="gzip")}), "huge"),
            "over 50 MiB": site(sitemap_bomb, "huge sitemap", sitemaps=f"{sitemap_bomb.url}/s.xml.gz"),
            "cut off": site(serve({"/": reply("half", Content_Length=100)}), "cut off"),
            "redirect": site(serve({"/": redirect("/a"), "/a": redirect("/")}), "loop"),
            "HTTP 403": site(serve({"/": reply("<h1>Forbidden</h1>", 403)}), "walled"),
        }
        slow = serve({"/": after_the_good_site, "/b": article(2)})
        reports = crawl([*causes.values(), site(slow, "slow"), site(good, "good")], home)
    assert [cause for cause, report in zip(causes, reports, strict=False) if cause not in report.error] == []
    assert sorted(stored(home)) == ["/a", "/b"]
