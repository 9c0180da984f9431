import json

import pytest
import yaml

from newsloom import Extractor
from tests.command import newsloom
from tests.stories import board, row_of, story, thread, write_corpus

SITE = "paper.example"
ADDRESS = f"https://{SITE}/"


def save(folder, pages):
    folder.mkdir(exist_ok=True)
    for name, html in pages.items():
        (folder / f"{name}.html").write_text(html, encoding="utf-8")
    return folder


def article(number):
    return story(SITE, number).snapshot.html.decode()


@pytest.fixture
def site_file(tmp_path):
    return tmp_path / "paper.yaml"


def test_each_kind_of_page_gets_a_template_that_reads_the_next(tmp_path, site_file):
    pages = {f"story-{n}": article(n) for n in range(3)} | {f"thread-{n}": thread(n) for n in (3, 5)}
    newsloom("template", "learn", site_file, save(tmp_path / "pages", pages | {"board": board()}), "--url", ADDRESS)
    written = yaml.safe_load(site_file.read_bytes())
    assert [len(written[kind]) for kind in ("article", "thread", "listing")] == [1, 1, 1]

    extractor, unseen = Extractor(templates=site_file), story(SITE, 9)
    found = extractor.extract(unseen.snapshot.html, unseen.snapshot.url)
    assert {name: getattr(found, name) for name in dict(unseen.fields)} == dict(unseen.fields)
    assert {evidence.extractor for evidence in found.evidence.values()} == {"template"}
    posts, entries = extractor.extract_thread(thread(8), ADDRESS), extractor.extract_listing(board(20), ADDRESS)
    assert (posts.extractor, len(posts.posts)) == ("template", 8)
    assert (entries.extractor, [entry.replies for entry in entries.entries]) == ("template", list(range(20)))


def test_labels_overrule_the_ranker(tmp_path, site_file):
    rows = [row_of(story(SITE, number), authors=["Gwen Harlow"]) for number in range(3)]
    for row in rows:
        row["html"] = row["html"].replace("Edited by Gwen", "Gwen")
    newsloom("template", "learn", site_file, "--labels", write_corpus(tmp_path / "labels.jsonl", rows))
    html = article(9).replace("Edited by Gwen Harlow", "Ivo Brandt")
    assert Extractor(templates=site_file).extract(html, ADDRESS).authors == ["Ivo Brandt"]


def test_learning_again_keeps_a_persons_edits(tmp_path, site_file):
    edited = f"""# The evening paper.
start_urls: {ADDRESS}
article:
  - title: article h1  # not the masthead
    body: .story-text
    drop_text: [Our newsletter]
"""
    site_file.write_text(edited)
    old = save(tmp_path / "old", {number: article(number) for number in range(3)})
    assert "Nothing was written" in newsloom("template", "learn", site_file, old).stdout
    assert site_file.read_text() == edited

    new = save(tmp_path / "new", {number: article(number).replace("story-text", "copy") for number in range(3)})
    newsloom("template", "learn", site_file, old, new)
    assert site_file.read_text().startswith(edited)
    assert [layout["drop_text"] for layout in yaml.safe_load(site_file.read_bytes())["article"]] == [
        ["Our newsletter"]
    ] * 2


def test_check_shows_what_rules_take_and_where_the_ranker_disagrees(tmp_path, site_file):
    site_file.write_text(f"start_urls: {ADDRESS}\narticle: {{title: h1, authors: .credits, body: .story-text}}")
    page, pages = story(SITE), save(tmp_path / "pages", {"story": article(0).replace("Edited by Gwen", "Gwen")})
    printed = newsloom("template", "check", site_file, pages).stdout
    assert f"takes: {page.fields.title}" in printed
    assert f"takes: Gwen Harlow\n    the ranker has: {page.fields.authors[0]}" in printed

    save(pages, {"story": article(0).replace("story-text", "copy")})
    [layout] = json.loads(newsloom("template", "check", site_file, pages, "--json", status=1).stdout)["layouts"]
    assert [take["note"] for take in layout["takes"] if take["key"] == "body"] == ["it matches nothing"]


def test_pages_without_an_address_need_one(tmp_path, site_file):
    done = newsloom("template", "learn", site_file, save(tmp_path / "pages", {"story": article(0)}), status=1)
    assert "--url" in done.stderr
    assert not site_file.exists()
