import csv
import gzip
import json
import os

import pyarrow.parquet as pq
import pytest

from evaluation.benchmarks.cluster import write_warc
from tests.cluster.inputs import parquet
from tests.command import newsloom
from tests.stories import NAMES, board, story, thread

PAGE = story("paper.example")
HTML = PAGE.snapshot.html


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def folder(tmp_path):
    """An article whose headline is a formula, an empty file, a thread and a board."""
    folder = tmp_path / "pages"
    (folder / "forum").mkdir(parents=True)
    (folder / "a.html").write_bytes(HTML.replace(PAGE.fields.title.encode(), b"=SUM(1) rises in the *spring*"))
    (folder / "b.HTM").write_bytes(b"")
    (folder / "forum" / "c.html").write_text(thread(), encoding="utf-16")
    (folder / "forum" / "d.html").write_text(f'<base href="https://forum.example/">{board()}')
    return folder


def test_every_kind_of_input_gives_the_same_article(tmp_path, serve):
    (tmp_path / "saved.html").write_bytes(HTML)
    pages = [(PAGE.snapshot.url, HTML)]
    archives = [write_warc(tmp_path / "a.warc.gz", pages), parquet(tmp_path / "a.parquet", pages)]
    server = serve({"/old": lambda handler: handler.reply(status=301, Location="/new"), "/new": HTML})
    inputs = [tmp_path / "saved.html", *archives, f"{server.url}/old", "-"]
    found = records(newsloom("extract", *inputs, input=HTML.decode()))
    assert [{name: record[name] for name in dict(PAGE.fields)} for record in found] == [dict(PAGE.fields)] * 5
    assert [record["url"] for record in found] == [None, *[PAGE.snapshot.url] * 2, f"{server.url}/new", None]


def test_a_folder_gives_each_page_as_its_kind_and_a_bad_one_an_error_line(folder):
    done = newsloom("extract", folder)
    assert [record.get("kind") or record["error"] for record in records(done)] == [
        "article",
        "not HTML: the input is empty",
        "thread",
        "listing",
    ]
    assert "1 of 4 pages failed" in done.stderr


@pytest.mark.parametrize("pattern", ["pages", "pages/*"])
def test_a_folder_is_read_as_browsers_leave_it(tmp_path, pattern):
    pages = ["a & b #1.html", "c.HTM", "d.html.gz", "my_files/e.html"]
    litter = ["a & b #1_files/frame.html", "c-Dateien/frame.htm", "__MACOSX/._c.htm", "my_files/.trash/f.html"]
    for name in pages + litter:
        (path := tmp_path / "pages" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(HTML) if name.endswith(".gz") else HTML)
    names = sorted(path for path in tmp_path.glob(pattern) if path.name != "__MACOSX")
    found = {record["input"]: record["title"] for record in records(newsloom("extract", *names, "--workers", 1))}
    assert found == {str(tmp_path / "pages" / name): PAGE.fields.title for name in pages}


def test_a_url_is_fetched_through_the_proxy_that_the_environment_names(serve):
    proxy = serve({PAGE.snapshot.url.replace("https", "http"): HTML})
    environment = {name: value for name, value in os.environ.items() if name.lower() != "no_proxy"}
    environment["http_proxy"] = proxy.url.replace("//", "//ann:p%40ss@")
    [record] = records(newsloom("extract", *proxy.routes, env=environment))
    assert (record["title"], proxy.requests[0][1]["Proxy-Authorization"]) == (PAGE.fields.title, "Basic YW5uOnBAc3M=")


def test_the_kind_can_be_told(folder):
    [record] = records(newsloom("extract", folder / "forum" / "c.html", "--kind", "article"))
    assert (record["kind"], "posts" in record, "body" in record) == ("thread", False, True)


def test_a_page_that_hangs_and_a_missing_file_cost_no_other(folder, serve):
    server = serve({"/": lambda handler: handler.hang()})
    done = newsloom("extract", server.url, folder / "gone.html", folder / "a.html", "--timeout", 3, status=1)
    errors = [record.get("error") for record in records(done)]
    assert errors == ["no answer within 3 s", "No such file or directory", None]


def test_csv_has_a_row_for_each_record_and_no_formula(folder, tmp_path):
    newsloom("extract", folder, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["kind"] for row in rows] == ["article", "", *["thread"] * 4, *["listing"] * 12]
    assert rows[0]["title"] == "'=SUM(1) rises in the *spring*"
    assert [row["authors"] for row in rows[2:6]] == NAMES[:4]
    assert (rows[-1]["link"], rows[-1]["replies"]) == ("https://forum.example/topic/11", "11")


def test_parquet_keeps_records_nested(folder, tmp_path):
    newsloom("extract", folder, "-o", tmp_path / "out.parquet")
    article, failure, posts, entries = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (article["authors"], failure["error"]) == (PAGE.fields.authors, "not HTML: the input is empty")
    assert ([post["author"] for post in posts["posts"]], entries["entries"][3]["views"]) == (NAMES[:4], 103)


def test_an_earlier_output_in_the_folder_is_not_read_as_pages(folder):
    (folder / "out.parquet").write_text("What an earlier run wrote.")
    newsloom("extract", folder, "-o", folder / "out.parquet")
    assert pq.read_table(folder / "out.parquet").num_rows == 4


def test_markdown_keeps_text_as_text(folder):
    text = newsloom("extract", folder, "--format", "markdown").stdout
    assert text.startswith("# \\=SUM(1) rises in the \\*spring\\*\n")
    assert "## Post 2 · Bram Olsen · 2024-03-02T10:15\n" in text
    assert "](https://forum.example/topic/11)" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "a.html"], "is also an input"),
        (["-o", "b.HTM"], "holds saved pages, and would be overwritten"),
        (["-o", "out.xlsx"], "cannot write .xlsx files"),
        (["--format", "parquet"], "Parquet needs a file"),
        (["--fetched-at", "yesterday"], "not one time with its full year"),
        (["--encoding", "klingon"], "unknown encoding"),
        (["b.HTM", "--url", "https://a.example/"], "there are several"),
        (["-o", "s3://news/records"], "needs --ray"),
        (["--ray", "local"], "add --output FOLDER"),
        (["--ray", "local", "-o", "out", "--encoding", "gbk"], "are for saved pages"),
    ],
)
def test_a_slip_in_the_options_is_named_and_loses_nothing(folder, options, message):
    before = (folder / "a.html").read_bytes()
    assert message in newsloom("extract", "a.html", *options, cwd=folder, status=1).stderr
    assert (folder / "a.html").read_bytes() == before
