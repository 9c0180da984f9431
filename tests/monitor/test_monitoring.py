"""Months of monitoring, from the command line."""

import json
import shutil

import pytest

from newsloom.crawl.run import crawl
from newsloom.errors import InputError
from newsloom.extractor.bundle import Bundle
from newsloom.home import Home
from newsloom.llm.adapter import CARD, Card
from newsloom.llm.dialect import Dialect
from newsloom.llm.outline import OUTLINE_VERSION
from newsloom.llm.prompts import library
from newsloom.monitor.health import accept_change, check_health, history
from newsloom.monitor.label_files import import_labels
from newsloom.monitor.rereading import reextract
from newsloom.ranker import SHIPPED, Ranker
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import LabelledPage
from newsloom.store.snapshot import Snapshot
from tests.command import newsloom
from tests.databases import on_sqlite
from tests.sites import Forum, Paper, reply, site, stored
from tests.stories import row_of, story, write_corpus

SITE_FILE = """name: paper  # Ours.
start_urls: {url}
crawl: {{delay: 0}}
article: {{title: article h1, authors: .byline a, published: .dateline, body: .story-text}}
"""


def redesigned(name, number):
    fields = story(name, number).fields
    paragraphs = "".join(f"<p>{line}</p>" for line in fields.body.splitlines())
    html = f"""<html lang="en"><title>{fields.title}</title><header class="top"><ul><li><a href="/">Home</a></ul>
        </header><main class="page"><section class="piece"><h1 class="headline">{fields.title}</h1><p class="meta">By
        <span class="writer">{fields.authors[0]}</span> <time datetime="{fields.published}"></time></p>
        <section class="copy">{paragraphs}</section></section></main>"""
    return LabelledPage(Snapshot(html.encode(), name), fields)


def values(home):
    return {path: (r.title, r.authors, r.published, r.body) for path, r in stored(home).items()}


def labelled(paper):
    return {path: tuple(dict(fields).values()) for path, fields in paper.labels.items()}


@on_sqlite
def test_a_redesign_raises_an_alarm_and_the_proposed_template_ends_it(home, serve, tmp_path):
    paper = Paper(serve, stories=10)
    home.sites.mkdir(parents=True)
    (home.sites / "paper.yaml").write_text(SITE_FILE.format(url=paper.server.url))
    newsloom("crawl")
    newsloom("crawl", paper.server.url)
    assert json.loads(newsloom("health", "--json").stdout).items() >= {"alarms": [], "new": 0, "agreement": 1}.items()

    paper.publish(7, redesigned)
    assert "paper: the layout is new on 7 of the last 7 pages, against 0 of 10 before" in newsloom("crawl").stderr
    assert (values(home), stored(home)["/story/12"].extractors["body"]) == (labelled(paper), "ranker")
    told = newsloom("health", status=1).stdout
    assert "ALARM" in told and "the template gives no `body`" in told and "5 of its pages wait" in told
    queued = [json.loads(line) for line in newsloom("labels", "export", "--queue").stdout.splitlines()]
    assert len(queued) == 5 and all("headline" in row["html"] and row["title"] for row in queued)

    shutil.move(home.proposals / "paper.yaml", home.sites / "paper.yaml")
    assert "# Ours." in (home.sites / "paper.yaml").read_text()
    requests = len(paper.server.requests)
    assert newsloom("reextract").stdout.startswith("17 unchanged")
    assert (stored(home)["/story/12"].extractors["body"], len(paper.server.requests)) == ("template", requests)
    newsloom("health")


def test_an_alarm_lasts_until_the_change_is_accepted(home, database, serve):
    paper = Paper(serve, stories=10)
    for design in (story, redesigned):
        paper.publish(4, design)
        crawl([site(paper.server)], home)
        check_health(home)
    assert check_health(home)[0].alarms == ["the layout is new on 4 of the last 4 pages, against 0 of 14 before"]
    with database.writing() as connection:
        accept_change(connection, "a")
    check_health(home)
    with database.reading() as connection:
        assert [len(health.alarms) for health in history(connection, "a")] == [0, 1, 0]


def test_another_model_reads_the_archive_and_corrections_and_revisions_stay(home, serve, tmp_path):
    paper, forum = Paper(serve, stories=9), Forum(serve)
    Ranker({name: forest for name, forest in Ranker.shipped().forests.items() if name != "name"}).save(tmp_path / "old")
    sites = [site(paper.server, crawl={"revisit": 0}), site(forum.server, "b")]
    crawl(sites, home, model=tmp_path / "old")
    paper.pages["/story/0"] = paper.pages["/story/0"].replace("</p>", " An update.</p>", 1)
    forum.post(1, 4)
    crawl(sites, home, model=tmp_path / "old")
    before = stored(home)
    assert not any(record.authors for record in before.values())

    urls = (f"{paper.server.url}/story/1", f"{forum.server.url}/topic/1")
    correction = [{"url": url, "title": "As a person put it"} for url in urls]
    import_labels(write_corpus(tmp_path / "c.jsonl", correction), home, "correction")
    requests = len(paper.server.requests)
    assert reextract(home) == {"changed": 10, "unchanged": 7, "list page": 2}
    after = stored(home)
    assert {path: after[path].authors for path in paper.labels} == {path: f.authors for path, f in paper.labels.items()}
    assert (after["/story/1"].title, after["/story/1"].extractors["title"]) == ("As a person put it", "correction")
    assert [after[path].revision for path in ("/story/0", "/story/1")] == [2, 1]
    assert (after["/topic/1"].title, after["/topic/1"].posts) == ("As a person put it", before["/topic/1"].posts)
    assert {record.bundle for record in after.values()} == {Bundle.named(None).digest}
    assert (reextract(home), len(paper.server.requests)) == ({}, requests)

    # A model that finds nothing takes nothing away.
    Ranker({}).save(tmp_path / "blind")
    reextract(home, model=tmp_path / "blind")
    assert values(home) == {path: (r.title, r.authors, r.published, r.body) for path, r in after.items()}


@on_sqlite
def test_pages_that_were_read_while_the_language_model_was_down_are_read_again(home, serve, tmp_path, tiny_model):
    versions = {"prompt_version": library().version, "outline_version": OUTLINE_VERSION}
    card = Card(dialect=Dialect(base_model=str(tiny_model)), rank=8, weights_digest="0", **versions)
    (adapter := tmp_path / "adapter").mkdir()
    (adapter / CARD).write_text(card.model_dump_json())
    Bundle(SHIPPED, adapter, {"title": 1.01}).save(bundle := tmp_path / "bundle")
    paper, down = Paper(serve), serve({}, fallback=reply("", 503))

    newsloom("crawl", paper.server.url, "--delay=0", "--workers=1", "--model", bundle, "--backend", down.url)
    assert (values(home), set(down.paths)) == (labelled(paper), {"/v1/models"})
    for _ in range(2):
        assert reextract(home, model=bundle, backend=down.url, workers=1) == {"unchanged": 5}


@on_sqlite
def test_a_new_database_is_filled_from_the_archive(home, serve, monkeypatch, postgres):
    crawl([site(Paper(serve).server), site(Forum(serve).server, "b")], home)
    on_sqlite = stored(home)
    monkeypatch.setenv("NEWSLOOM_DATABASE_URL", postgres())
    assert reextract(home)["new"] == 13
    assert stored(home) == on_sqlite


@on_sqlite
def test_labels_go_out_and_in_with_their_origins(home, serve, tmp_path):
    paper = Paper(serve)
    crawl([site(paper.server)], home)
    rows = [
        {"URL": f"{paper.server.url}/story/1?utm_source=mail", "authors": [], "label_origin": "the night desk"},
        row_of(story("elsewhere.example"), origin="corpus"),
    ]
    told = newsloom("labels", "import", write_corpus(tmp_path / "in.jsonl", rows)).stdout
    assert (told, stored(home)["/story/1"].authors) == ("2 new labels on 2 pages; 1 records changed.\n", [])
    for exported in (tmp_path / "out.parquet", tmp_path / "out.jsonl"):
        newsloom("labels", "export", "-o", exported)
        assert import_labels(exported, home, "extractor").new_labels == 0

    import_labels(exported, other := Home(tmp_path / "other"), "extractor")
    with Database(home) as ours, Database(other) as theirs:
        copied = list(LabelStore(theirs).current())
        assert sorted(map(repr, copied)) == sorted(map(repr, LabelStore(ours).current()))
    assert {label.origin: label.made_by for label in copied} == {"corpus": None, "correction": "the night desk"}

    with pytest.raises(InputError, match="row 1: no `html`, and no stored page"):
        import_labels(
            write_corpus(tmp_path / "bad.jsonl", [{"url": "https://a.example/", "title": "A"}]), home, "correction"
        )
