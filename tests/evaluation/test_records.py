import pytest

import newsloom
from evaluation.records import score_corpus
from evaluation.records.corpus import LabelledPost
from evaluation.records.matching import same_date
from evaluation.records.scores import count_posts
from newsloom.errors import InputError
from tests.stories import board, write_corpus

TEXTS = ["The first ferry leaves at seven on weekdays.", "Bicycles go free, but only before nine."]


def test_posts_match_one_to_one():
    labels = [LabelledPost(text=text, author="Ada") for text in TEXTS]
    counts = count_posts([newsloom.Post(TEXTS[0].upper(), "ADA"), newsloom.Post(TEXTS[0], "Ada")], labels)
    assert (counts["matched posts"], counts["right authors"], counts["labelled authors"]) == (1, 1, 2)


@pytest.mark.parametrize(
    ("ours", "is_same"),
    [("4 May", True), ("Posted 4 May 2024", True), ("May", False), ("4 May 2024 " * 4, False), (None, False)],
)
def test_a_date_may_be_part_of_the_label_or_hold_it(ours, is_same):
    assert same_date(ours, "4 May 2024") == is_same


def test_entries_are_pooled_over_pages(tmp_path):
    rows = [
        {"html": board(12), "url": f"https://{site}.example/", "entries": [{"href": f"/topic/{n}#top"} for n in wanted]}
        for site, wanted in {"one": range(12), "other": range(6)}.items()
    ]
    figures = score_corpus(write_corpus(tmp_path / "listings.jsonl", rows)).figures
    assert (figures["entry/precision"], figures["entry/recall"], figures["sites"]) == (75, 100, 2)


def test_a_null_next_link_says_that_there_is_no_next_page(tmp_path):
    pager = '<a href="?page=2">Next page</a>'
    rows = [
        {"html": html, "url": "https://one.example/", "next_href": label}
        for html, label in [(board(), None), (pager, "/?page=2"), (pager, None), ("%PDF-1.4", "/?page=2")]
    ]
    assert score_corpus(write_corpus(tmp_path / "pagination.jsonl", rows)).figures["next_page"] == 50


def test_a_bad_row_is_named(tmp_path):
    corpus = write_corpus(tmp_path / "threads.jsonl", [{"html": "<p>Hi", "site": "one", "posts": [{"author": "Ada"}]}])
    with pytest.raises(InputError, match=r"threads\.jsonl.*1.*text"):
        score_corpus(corpus)
