"""The calls behind the review page, and what they refuse."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from newsloom.errors import InputError
from newsloom.extractor.reader import Reader
from newsloom.files import read_yaml
from newsloom.ranker import Ranker
from newsloom.selection import Span
from newsloom.service.review.picking import Pick, read_pick
from newsloom.service.review.proposing import Draft, preview, propose_layouts
from newsloom.service.review.site_writing import with_drafts, write_drafts
from newsloom.store.labels import Fields, LabelledPage
from newsloom.store.snapshot import Snapshot
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.site_file import Site
from newsloom.templates.writing import add_layouts
from tests.databases import on_sqlite
from tests.service.browser import correction, queued
from tests.service.running import eventually, with_settings
from tests.sites import stored
from tests.stories import story

PAGE = story("paper.example")
LINES = Snapshot(
    b"""<html lang="en"><h1>Ferry times</h1><p>By Ada Quill and Bram Olsen | Photo: Cleo Marsh</p>
    <p>Published 4 March 2024, 09:30 | Updated 6 March 2024, 18:05</p>
    <table><tr><td>Monday</td><td>06:00</td></tr></table>""",
    "paper.example",
)


@pytest.mark.parametrize(
    ("field", "given", "value"),
    [
        ("title", [Span(0, 3, 3)], "Ferry times"),
        ("title", [Span(0, 5, 11)], "times"),
        ("authors", [Span(1, 0, 0)], ["Ada Quill", "Bram Olsen"]),
        ("authors", [Span(1, 0, 12)], ["Ada Quill"]),
        ("authors", [Span(1, 40, 40)], ["Cleo Marsh"]),
        ("authors", "Ada Quill，staff reporter", ["Ada Quill", "staff reporter"]),
        ("authors", "Ada Quill, Jr.; Bram Olsen", ["Ada Quill, Jr.", "Bram Olsen"]),
        ("published", [Span(2, 0, 0)], "2024-03-04T09:30"),
        ("published", [Span(2, 45, 45)], "2024-03-06T18:05"),
        ("published", [Span(2, 10, 22)], "2024-03-04"),
        ("published", "2024-03-04T09:30:00+01:00", "2024-03-04T09:30:00+01:00"),
        ("published", [Span(2, 10, 22), Span(4, 0, 0)], "2024-03-04T06:00"),
        ("published", " ", ""),
        ("body", [Span(4, 0, 0), Span(0, 0, 0), Span(3, 0, 0)], "Ferry times\nMonday\t06:00"),
        ("body", [], ""),
    ],
)
def test_what_a_pick_gives(field, given, value):
    pick = Pick(field=field, typed=given) if isinstance(given, str) else Pick(field=field, spans=given)
    assert read_pick(LINES, pick, None).value == value


def test_a_correction_mends_only_the_rule_that_it_speaks_against(tmp_path):
    written = """start_urls: https://paper.example/
article:
  title: "article  h1"  # Ours.
  authors: .credits  # Is this right?
  body: .story-text
  drop_text: [Sign up]
"""
    (path := tmp_path / "paper.yaml").write_text(written)
    site, reader = read_yaml(path, Site), Reader(Ranker.shipped())
    other = story("paper.example", 1)
    samples = [LabelledPage(PAGE.snapshot, Fields(authors=PAGE.fields.authors)), LabelledPage(other.snapshot, Fields())]

    [draft] = drafts = propose_layouts(site, samples, reader)
    assert preview(with_drafts(site, drafts), samples, reader)[1]["fields"]["authors"].value == other.fields.authors
    write_drafts(path, site, drafts)
    assert path.read_text().split() == written.replace(".credits", draft.rules.authors).split()


@pytest.mark.parametrize("add", [add_layouts, write_drafts])
def test_a_layout_is_added_beside_one_that_has_comments_after_its_key(tmp_path, add):
    (path := tmp_path / "a.yaml").write_text("feeds: https://a.example/\narticle: # One.\n  # Two.\n  title: h1\n")
    site, new = read_yaml(path, Site), ArticleLayout(title="h2")
    drafts = [Draft(place=0, rules=site.article[0]), Draft(rules=new)]
    add(path, site, [("article", new)] if add is add_layouts else drafts)
    assert read_yaml(path, Site).article == (*site.article, new)
    assert (path.read_text().count("# One."), path.read_text().count("# Two.")) == (1, 1)


def test_a_file_that_cannot_be_changed_safely_is_left_as_it_was(tmp_path):
    written = "feeds: https://a.example/\narticle:\n  - &first {title: h1}\n  - *first\n"
    (path := tmp_path / "a.yaml").write_text(written)
    site = read_yaml(path, Site)
    with pytest.raises(InputError, match="left as it was"):
        write_drafts(
            path, site, [Draft(place=0, rules=ArticleLayout(title="h2")), Draft(place=1, rules=site.article[1])]
        )
    assert path.read_text() == written


def test_a_site_without_a_file_gets_one_from_its_corrections(home):
    snapshot = queued(home, PAGE.snapshot.html, "paper.example")
    with with_settings(home) as service:
        service.request("PUT", f"/review/pages/{snapshot.digest}/correction", json=dict(PAGE.fields))
        assert service.get("/review/queue").json() == []
        assert service.get("/review/site?site=paper.example").json()["articles"][0]["is_corrected"]
        proposal = service.get("/review/template?site=paper.example").json()
        assert not proposal["has_file"]
        template = {"edition": proposal["edition"], "layouts": proposal["layouts"]}
        saves = [service.request("PUT", "/review/template?site=paper.example", json=template) for _ in range(2)]
    # The second was drafted from a file that has changed since.
    assert [reply.status for reply in saves] == [200, 409]
    assert len(read_yaml(home.sites / "paper.example.yaml", Site).article) == 1


@on_sqlite
def test_bad_calls_are_refused_and_a_waiting_correction_holds_nothing_up(home, database):
    snapshot = queued(home, PAGE.snapshot.html, "paper.example")
    page = f"/review/pages/{snapshot.digest}"
    refusals = [
        ("GET", "/review/pages/unknown", {}, 404),
        ("GET", "/review/site?site=unknown", {}, 404),
        ("GET", "/review/static/..%2Fpicking.py", {}, 404),
        ("PUT", f"{page}/correction", {"json": {"published": "last Tuesday"}}, 422),
        ("PUT", f"{page}/correction", {"json": {"published": "2024-02-30"}}, 422),
        ("PUT", f"{page}/correction", {"json": {"headline": "Ferry times"}}, 422),
        ("PUT", f"{page}/correction", {"json": {"title": "A"}, "headers": {"sec-fetch-site": "cross-site"}}, 403),
        ("POST", f"{page}/picks", {"json": {"field": "title", "spans": [{"source": -1, "start": 0, "end": 0}]}}, 422),
        ("POST", "/review/pages?url=javascript:go()", {"body": PAGE.snapshot.html}, 422),
        ("POST", "/review/pages?url=https://ada:hush@paper.example/", {"body": b"<p>Ferry times"}, 422),
        ("POST", "/review/pages?url=https://paper.example/a.pdf", {"body": b"%PDF-1.7"}, 422),
    ]
    with with_settings(home) as service, ThreadPoolExecutor() as threads:
        for method, path, options, status in refusals:
            assert service.request(method, path, **options).status == status, path
        assert correction(home, snapshot) is None

        with database.writing():
            waiting = threads.submit(service.request, "PUT", f"{page}/correction", json={"title": "Ferry times"})
            eventually(lambda: b"newsloom_requests_in_progress 2" in service.get("/metrics").data)
            for _ in range(10):
                assert service.post("/extract", PAGE.snapshot.html).status == 200
            assert not waiting.done()
        assert waiting.result().json() == {"outcome": "article"}
    assert [record.title for record in stored(home).values()] == ["Ferry times"]
