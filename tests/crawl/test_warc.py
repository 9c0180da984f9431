import gzip
import hashlib
import random
import shutil
import subprocess
import tracemalloc
import zlib
from base64 import b16encode, b32encode, b64encode
from datetime import UTC, datetime
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from warcio import ArchiveIterator

from newsloom.crawl.archive import ArchiveWriter, finish_abandoned, import_warc, placed_snapshots, read_snapshot_at
from newsloom.crawl.warc import MAX_PAGE_BYTES, read_snapshots, warc_files
from newsloom.crawl.warc_writer import page_record
from newsloom.errors import InputError
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import Site

HTML = "<html><h1>Паром снова ходит</h1></html>".encode("cp1251")
URL = "https://news.example.org/a"
SITE = Site(name="../青岚 日报", language="zh-Hans", start_urls=URL)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def record(body=HTML, url=URL, status="200 OK", http="Content-Type: text/html", kind="response", extra=""):
    block = f"HTTP/1.1 {status}\r\n{http}\r\n\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2025-03-04T09:15:00Z\r\n{extra}"
    return f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def chunked(body):
    return b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:7], body[7:], b""))


def read(folder, data):
    path = folder / "given.warc"
    path.write_bytes(data)
    return list(read_snapshots(path))


def ours(body):
    return page_record(Snapshot(body, SITE.name, URL, datetime.now(UTC), SITE.language), {"Content-Type": "text/html"})


def archive(folder, bodies):
    with ArchiveWriter(folder) as writer:
        writer.append(list(map(ours, bodies)))
    [path] = warc_files(folder)
    return path


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("warc")


@pytest.mark.parametrize(
    "pack",
    [b"".join, lambda records: b"".join(map(gzip.compress, records)), lambda records: gzip.compress(b"".join(records))],
    ids=["plain", "gzip by record", "gzip as a whole"],
)
def test_reads_pages_of_any_status_and_nothing_else(tmp_path, pack):
    records = [
        record(kind="request"),
        record(url="https://news.example.org/robots.txt", status="404 Not Found"),
        record(url="dns:example.org"),
        record(status="nonsense from a broken server"),
        record(status="301 Moved Permanently"),
        record(b"\x89PNG", http="Content-Type: image/png"),
        record(b'<?xml version="1.0"?><rss version="2.0"></rss>'),
        record(url=f"<{URL}>"),
        record(b"busy", status="503", http="Content-Type: text/plain"),
        record(extra="WARC-Truncated: length\r\n"),
    ]
    page, error, partial = read(tmp_path, pack(records))
    assert (page.html, page.url, page.site, page.language) == (HTML, URL, "example.org", None)
    assert page.fetched_at == datetime(2025, 3, 4, 9, 15, tzinfo=UTC)
    assert (page.status, error.status, partial.status) == (200, 503, 206)


@pytest.mark.parametrize(
    ("http", "body"),
    [
        ("Transfer-Encoding: chunked", chunked(HTML)),
        ("Content-Encoding: deflate", zlib.compress(HTML)),
        ("transfer-encoding: Chunked\r\nContent-Encoding: GZIP", chunked(gzip.compress(HTML))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", HTML),
    ],
    ids=["chunked", "deflate", "both", "stored already decoded"],
)
def test_decodes_bodies(tmp_path, http, body):
    assert [snapshot.html for snapshot in read(tmp_path, record(body, http=http))] == [HTML]


def test_reads_past_an_interim_response_and_knows_a_segment_for_a_part(tmp_path):
    hinted = record(b"HTTP/1.1 200 OK\r\n\r\n" + HTML, status="103 Early Hints", http="Link: </style.css>")
    snapshots = read(tmp_path, hinted + record(extra="WARC-Segment-Number: 1\r\n"))
    assert [(snapshot.html, snapshot.status) for snapshot in snapshots] == [(HTML, 200), (HTML, 206)]


@pytest.mark.parametrize("algorithm", ["md5", "SHA-1", "sha256"])
@pytest.mark.parametrize("spell", [b16encode, b32encode, b64encode, lambda d: b32encode(d).lower().rstrip(b"=")])
def test_checks_a_digest_however_it_is_spelled(tmp_path, algorithm, spell):
    block = record().partition(b"\r\n\r\n")[2][:-4]
    digest = spell(hashlib.new(algorithm.replace("-", ""), block).digest()).decode()
    whole = record(extra=f"WARC-Block-Digest: {algorithm}:{digest}\r\n")
    assert len(read(tmp_path, whole)) == 1
    with pytest.raises(InputError, match="corrupt"):
        read(tmp_path, whole.replace(b"h1", b"h2"))


def test_a_body_that_inflates_past_the_limit_is_cut_short(tmp_path):
    huge = gzip.compress(b" " * MAX_PAGE_BYTES, 1) * 16
    tracemalloc.start()
    large, small = read(tmp_path, record(huge, http="Content-Encoding: gzip") + record())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (large.status, small.html) == (206, HTML)
    assert peak < 6 * MAX_PAGE_BYTES


@pytest.mark.skipif(not shutil.which("wget"), reason="needs wget")
def test_reads_what_wget_writes(tmp_path, serve):
    server = serve({"/": "<a href=/a>a</a>", "/a": HTML})
    options = ["--no-config", "--no-proxy", "--quiet", "--recursive"]
    subprocess.run(["wget", *options, "--warc-file=wget", "--warc-cdx", server.url], cwd=tmp_path, check=True)
    snapshots = list(read_snapshots(tmp_path / "wget.warc.gz"))
    assert [(s.url, s.html) for s in snapshots] == [(f"{server.url}/", b"<a href=/a>a</a>"), (f"{server.url}/a", HTML)]

    server.routes["/a"] = "<p>Changed"
    subprocess.run(
        ["wget", *options, "--warc-file=again", "--warc-dedup=wget.cdx", server.url], cwd=tmp_path, check=True
    )
    assert [snapshot.html for snapshot in read_snapshots(tmp_path / "again.warc.gz")] == [b"<p>Changed"]


def test_our_files_keep_site_and_language_and_suit_other_readers(tmp_path):
    path = archive(tmp_path, [HTML, b""])
    assert [(s.html, s.site, s.language) for s in read_snapshots(path)] == [
        (HTML, SITE.name, "zh-Hans"),
        (b"", SITE.name, "zh-Hans"),
    ]
    with path.open("rb") as file:
        assert [r.rec_type for r in ArchiveIterator(file, check_digests="raise")] == ["warcinfo", *["response"] * 2]


def test_a_page_can_be_read_back_at_once_but_its_file_is_listed_only_when_finished(tmp_path):
    with ArchiveWriter(tmp_path) as writer:
        _, place = writer.append([ours(b"<p>First"), ours(HTML)])
        finish_abandoned(tmp_path)
        assert (read_snapshot_at(tmp_path, place).html, warc_files(tmp_path)) == (HTML, [])
    assert read_snapshot_at(tmp_path, place).html == HTML
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / place.file]


@seeded
@given(st.data())
def test_a_killed_crawls_file_keeps_every_whole_record(tmp_path_factory, data):
    folder, bodies = (
        tmp_path_factory.mktemp("killed"),
        [HTML, random.Random(0).randbytes(40_000).hex().encode(), b"<p>"],
    )
    path = archive(folder, bodies)
    whole = path.read_bytes()
    _, *ends = [*(placed.place.offset for placed in placed_snapshots(folder, path)), len(whole)]
    cut = ends[data.draw(st.integers(0, 2))] - data.draw(st.integers(0, 500))
    path.rename(f"{path}.open").write_bytes(whole[:cut])
    finish_abandoned(folder)
    kept = [snapshot.html for path in warc_files(folder) for snapshot in read_snapshots(path)]
    assert kept == [body for body, end in zip(bodies, ends, strict=True) if end <= cut]
    assert not list(folder.rglob("*.open"))


def test_the_lock_of_a_crawl_killed_before_its_first_record_or_after_its_last_is_cleared(tmp_path):
    finished = archive(tmp_path, [HTML])
    for name in (finished.name, "never-begun.warc.gz"):
        finished.with_name(f"{name}.lock").touch()
    finish_abandoned(tmp_path)
    assert list(finished.parent.iterdir()) == [finished]


@seeded
@given(st.data(), st.booleans())
def test_a_cut_inside_any_record_is_noticed(scratch, data, compressed):
    parts = [gzip.compress(record(), mtime=0) if compressed else record()] * 3
    whole, ends = b"".join(parts), set(accumulate(map(len, parts)))
    cut = data.draw(st.integers(2, len(whole)).filter(lambda cut: cut not in ends))
    with pytest.raises(InputError, match=r"given\.warc: record \d: .*(cut off|corrupt)"):
        read(scratch, whole[:cut])


@seeded
@given(st.data(), st.booleans())
def test_a_damaged_byte_never_changes_a_page_silently(scratch, data, compressed):
    folder = scratch / "ours"
    whole = (warc_files(folder) or [archive(folder, [HTML, HTML])])[0].read_bytes()
    damaged = bytearray(whole if compressed else gzip.decompress(whole))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        snapshots = read(scratch, damaged)
    except InputError as error:
        assert "given.warc" in str(error)
    else:
        assert {snapshot.html for snapshot in snapshots} == {HTML}
        # Only gzip has a checksum over a record's headers.
        assert len(snapshots) == 2 or not compressed


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (HTML, "record 1: not a WARC record"),
        (record() + record()[:-20], "record 2: the file is cut off"),
        (record().replace(b"<h1>", b"<h1 id=x>"), "does not end where its Content-Length says"),
        (record(extra="WARC-Block-Digest: sha1:" + "A" * 32 + "\r\n"), "content is corrupt"),
        (record(extra="Newsloom-Format: 2\r\n"), "newer newsloom"),
        (record(kind="request"), "holds no web pages"),
        (None, "No such file"),
    ],
)
def test_a_bad_import_names_the_cause_and_copies_nothing(tmp_path, data, cause):
    path = tmp_path / "given.warc"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=rf"given\.warc: .*{cause}"):
        import_warc(path, tmp_path / "store", "day")
    assert not (tmp_path / "store").exists()


def test_a_damaged_file_of_ours_gives_the_pages_before_the_damage_and_says_so(tmp_path, caplog):
    path = archive(tmp_path, [HTML, b"<p>Lost"])
    path.write_bytes(path.read_bytes()[:-9])
    assert [placed.snapshot.html for placed in placed_snapshots(tmp_path, path)] == [HTML]
    assert f"{path}: damaged at byte" in caplog.text


def test_importing_twice_keeps_one_copy(tmp_path):
    data = gzip.compress(record())
    originals = [tmp_path / "download", tmp_path / "again.warc"]
    for path in originals:
        path.write_bytes(data)
    [copy] = {import_warc(path, tmp_path / "store", f"day-{path.name}") for path in originals}
    assert warc_files(tmp_path / "store") == [copy]
    assert [placed.snapshot for placed in placed_snapshots(tmp_path / "store", copy)] == list(
        read_snapshots(originals[0])
    )
