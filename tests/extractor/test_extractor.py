import json
import subprocess
import sys

import pytest

import newsloom
from newsloom import Extractor, Failure, InputError, RawPage
from tests.stories import NAMES, board, story, thread
from tests.unruly_peer import load_unruly

PAGE = story("paper.example")
FORUM = "https://forum.example/thread/1"
WALL = "<title>Log in</title><h1>Members only</h1><p>Log in to continue.</p>"


def test_an_article_has_its_fields_and_is_ready_for_json():
    record = json.loads(json.dumps(newsloom.extract(PAGE.snapshot.html, PAGE.snapshot.url).to_dict()))
    assert {name: record[name] for name in dict(PAGE.fields)} == dict(PAGE.fields)
    assert (record["kind"], record["modified"][11:], record["next_url"]) == ("article", "18:05", None)
    assert record["credits"] == [{"name": "Gwen Harlow", "role": "editor"}]
    assert record["evidence"]["title"]["locations"][0]["xpath"] == "/html/body/article/h1"


def test_a_thread_and_a_listing_have_their_records():
    posts = newsloom.extract_thread(thread(), FORUM).to_dict()
    assert [post["author"] for post in posts["posts"]] == NAMES[:4]
    assert (posts["kind"], posts["next_url"]) == ("thread", f"{FORUM}?page=2")
    entries = newsloom.extract_listing(board(), FORUM).to_dict()["entries"]
    assert [(e["url"], e["replies"]) for e in entries] == [(f"https://forum.example/topic/{n}", n) for n in range(12)]


@pytest.mark.parametrize("extract", [newsloom.extract, newsloom.extract_thread, newsloom.extract_listing])
def test_every_result_tells_a_wall_and_refuses_what_is_not_html(extract):
    assert extract(WALL).kind == "blocked"
    with pytest.raises(newsloom.PageError, match="PDF"):
        extract(b"%PDF-1.7")


def test_extracting_imports_nothing_heavy():
    script = "import sys, newsloom; newsloom.extract('<p>Hello'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "newsloom.ranker" in modules
    assert not {"dagster", "lightgbm", "mlflow", "pandas", "pyarrow", "torch", "transformers"} & set(modules)


def test_a_template_answers_its_fields_and_the_ranker_the_rest(tmp_path):
    (tmp_path / "paper.yaml").write_text("start_urls: https://paper.example/\narticle: {title: h1, body: .story-text}")
    extractor = Extractor(templates=tmp_path)
    article = extractor.extract(PAGE.snapshot.html, PAGE.snapshot.url)
    assert {name: evidence.extractor for name, evidence in article.evidence.items()} == {
        "title": "template",
        "authors": "ranker",
        "published": "ranker",
        "body": "template",
    }
    assert {name: getattr(article, name) for name in dict(PAGE.fields)} == dict(PAGE.fields)
    assert extractor.extract(PAGE.snapshot.html, "https://other.example/").evidence["title"].extractor == "ranker"


@pytest.mark.parametrize("workers", [0, 2])
def test_a_batch_keeps_its_order_and_tells_kinds_apart(workers):
    pages = [PAGE.snapshot.html, RawPage(thread(), FORUM), b"", RawPage(board(), "https://forum.example/travel")]
    article, posts, failure, entries = Extractor().extract_many(pages, "auto", workers=workers)
    assert article == newsloom.extract(PAGE.snapshot.html)
    assert posts == newsloom.extract_thread(thread(), FORUM)
    assert failure == Failure("error", "not HTML: the input is empty")
    assert len(entries.entries) == 12


def test_a_page_that_hangs_or_kills_its_worker_costs_only_itself():
    names = ["hangs", "dies", "raises", "fine"]
    results = dict(Extractor().extract_each(names, load_unruly, workers=2, deadline=5))
    assert [results[name].kind for name in names] == ["timeout", "died", "error", "article"]


def test_a_script_without_the_main_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text("import newsloom; list(newsloom.Extractor().extract_many(['<p>'], workers=1))")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.returncode, 'needs `if __name__ == "__main__":`' in done.stderr) == (1, True)


def test_a_slip_in_the_settings_is_named(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        Extractor(model=tmp_path / "missing")
    with pytest.raises(InputError, match="not a ranker's folder"):
        Extractor(model=tmp_path)
    with pytest.raises(InputError, match="needs an adapter"):
        Extractor(llm=newsloom.Llm(mode="alone"))
    with pytest.raises(InputError, match="Unknown kind 'poem'"):
        Extractor().extract_many([], "poem")
    with pytest.raises(InputError, match="iterable of pages"):
        Extractor().extract_many(WALL)
    with pytest.raises(InputError, match="cannot be -1 workers"):
        list(Extractor().extract_many([WALL], workers=-1))
