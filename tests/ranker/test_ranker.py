import gzip
import json
import pickle
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.page import parse_page
from newsloom.ranker import SHIPPED, Ranker
from newsloom.ranker.ranking import rank
from newsloom.selection import render_article
from tests.page.test_page import PIECES
from tests.stories import story

STORY = story("paper.example")


def read(html, ranker=None, **options):
    page = parse_page(html, **options)
    return render_article(page, (ranker or Ranker.shipped()).select(page))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "ranker")


@pytest.mark.parametrize("paragraphs", [1, 30, 150, 2000])
def test_a_story_of_any_length_comes_out_whole(paragraphs):
    labelled = story("paper.example", paragraphs=paragraphs)
    assert read(labelled.snapshot.html).body == labelled.fields.body


def test_folding_menus_does_not_change_the_answer():
    whole, folded = (read(STORY.snapshot.html, fold_menus=fold) for fold in (False, True))
    for field in ("title", "authors", "published", "body", "confidence"):
        assert getattr(whole, field) == getattr(folded, field)


def test_evidence_leads_to_the_place_in_the_page():
    page = parse_page(STORY.snapshot.html)
    article = render_article(page, Ranker.shipped().select(page))
    [location] = article.evidence["authors"].locations
    assert page.sources[location.sources[0]].text[slice(*location.characters)] == article.authors[0]
    assert article.authors[0] in page.document.xpath_one(location.xpath).text


def test_a_plain_byline_is_trusted_more_than_a_bare_name():
    html = STORY.snapshot.html.decode()
    bare = html.replace('<div class="byline">By <a rel="author" href="/author/1">', "<div><a>")
    assert read(html).confidence["authors"] > max(read(bare).confidence["authors"], 0.8)


def test_the_ranking_puts_the_chosen_answers_first():
    ranking = rank(Ranker.shipped(), parse_page(STORY.snapshot.html))
    assert max(ranking.title, key=lambda pair: pair[1])[0].text == STORY.fields.title
    assert [max(ranking.authors, key=lambda pair: pair[1])[0].text] == STORY.fields.authors
    assert "\n".join(source.text for source, chance in ranking.body if chance > 0.5) == STORY.fields.body


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.lists(
        st.sampled_from([*PIECES, "By Ada Quill", "A sentence that is long enough to be prose. " * 2]), max_size=40
    )
)
def test_any_markup_is_answered_with_its_own_text(pieces):
    html = "<body>" + "".join(pieces)
    article, shown = read(html), "\n".join(source.text for source in parse_page(html).sources)
    cells = [cell for paragraph in article.paragraphs for cell in paragraph.text.split("\t")]
    assert all(text in shown for text in [article.title or "", *article.authors, *cells])
    assert all(0 <= chance <= 1 for chance in article.confidence.values())


def test_the_shipped_ranker_is_small_and_calibrated():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 10_000_000
    assert set(Ranker.shipped().calibrations) == {"title", "authors", "published", "body"}


def test_a_ranker_is_the_same_once_saved_or_sent_to_a_worker(tmp_path):
    Ranker.shipped().save(tmp_path)
    for copy in (Ranker.load(tmp_path), pickle.loads(pickle.dumps(Ranker.shipped()))):
        assert read(STORY.snapshot.html, copy) == read(STORY.snapshot.html)
        assert (copy.seen, copy.anchors) == (Ranker.shipped().seen, Ranker.shipped().anchors)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("ranker.json", None, "it has no ranker.json"),
        ("body.txt.gz", None, "it has no body.txt.gz"),
        ("ranker.json", b"{", "cannot be read"),
        ("ranker.json", b"[]", "cannot be read"),
        ("ranker.json", json.dumps({"version": 0}).encode(), "has format 0.*train it again"),
        ("body.txt.gz", b"not compressed", "cannot be read"),
        ("body.txt.gz", gzip.compress(b"tree\nversion=v4\n", mtime=0), "not a whole LightGBM model"),
    ],
)
def test_a_damaged_folder_is_refused_with_the_cause(folder, name, content, cause):
    (folder / name).unlink()
    if content:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=cause) as raised:
        Ranker.load(folder)
    assert str(folder) in str(raised.value)
