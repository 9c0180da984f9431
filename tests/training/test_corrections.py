"""Rounds of corrections, with real rankers and without the language model."""

import shutil
from dataclasses import replace

import pytest

from newsloom.extractor.bundle import Bundle
from newsloom.llm.model import Engine
from newsloom.monitor.label_files import import_labels
from newsloom.ranker import Ranker
from tests.stories import row_of, sites_on, stories, story, write_corpus
from tests.training.redesigns import section_as_heading, todays_date_on_top
from training.checks.labels import check_labels
from training.cleaning import clean_pages
from training.labelling import label_pages, labelled_pages
from training.ranker import train_ranker
from training.release.promotion import consider_challenger

ONE, OTHER = sites_on("train", 2)


@pytest.fixture
def add(workspace, tmp_path):
    """Imports pages as labels of an origin, and takes them as far as checked, labelled pages."""

    def run(pages, origin="correction", **changes):
        rows = [row_of(page, language="en", **changes) for page in pages]
        import_labels(write_corpus(tmp_path / "labels.jsonl", rows), workspace, origin)
        clean_pages(workspace)
        summary = label_pages(workspace, [])
        assert not check_labels(workspace).faults
        return summary

    return run


def held_back(workspace):
    return {page.snapshot.url for page in labelled_pages(workspace, "held-back")}


def urls(pages):
    return {page.snapshot.url for page in pages}


def challenge(workspace, pages=None):
    """With a ranker that is trained on `pages`, or as the pipeline trains it."""
    ranker = train_ranker(pages or labelled_pages(workspace, "train"), (), Ranker.shipped()).ranker
    ranker.save(workspace.root / "ranker")
    shutil.rmtree(workspace.output("challenger"), ignore_errors=True)
    Bundle(workspace.root / "ranker", None, {}).save(workspace.output("challenger"))
    return consider_challenger(workspace, Engine())


def test_the_newest_third_of_a_sites_corrections_is_held_back_and_at_most_five(workspace, add):
    pages = {size: [story(f"has-{size}.example", number) for number in range(size)] for size in (2, 3, 6, 21)}
    assert add([page for site in pages.values() for page in site]).pages == {"train": 24, "held-back": 8}
    assert held_back(workspace) == urls(pages[3][-1:] + pages[6][-2:] + pages[21][-5:])


@pytest.mark.parametrize("side", ["validation", "test"])
def test_a_corrected_site_trains_and_leaves_the_unseen_figures(workspace, add, side):
    corrected, untouched = sites_on(side, 2)
    add(stories(train=1), "corpus")
    summary = add([story(corrected, 9)])
    assert summary.sites[side] == {untouched}
    assert sum(page.snapshot.site == corrected for page in labelled_pages(workspace, "train")) == 3


def test_a_correction_outlives_later_fetches_and_copies_of_its_story(workspace, add):
    def copy(page, site, masthead):
        html = page.snapshot.html.replace(b"Daily Paper", masthead)
        return replace(page, snapshot=replace(page.snapshot, html=html, site=site))

    page, [tested] = story(ONE), sites_on("test", 1)
    add([page])
    add([copy(page, ONE, b"Evening Paper")], "site-rules")
    summary = add([copy(page, tested, b"Wire Paper")], "corpus", url=None)
    assert summary.dropped == {"corrected in another fetch": 1, "near-duplicate of a held-out or corrected page": 1}
    assert list(labelled_pages(workspace, "train")) == [page]

    # The newest is the same story again, so it could not check anything.
    assert add([story(ONE, 1), copy(page, ONE, b"Morning Paper")]).pages == {"train": 3}


def test_a_correction_may_say_only_that_there_is_no_author(add):
    assert add([story(ONE)], title=None, authors=[], published=None, body=None).pages == {"train": 1}


def test_with_nothing_but_corrections_the_figures_are_given_and_the_user_decides(workspace, add):
    add([todays_date_on_top(ONE, number) for number in range(4)])
    decision = challenge(workspace)
    assert not decision.promoted
    assert "It scores 100.0 on 1 held-back correction, and the champion 75.0." in decision.reason
    assert decision.reason.endswith("newsloom promote 2")


def test_later_rounds_are_judged_on_new_corrections_and_keep_earlier_sites_fixed(workspace, add):
    add(stories(train=1, test=0), "corpus")
    first = [todays_date_on_top(ONE, number) for number in range(10, 16)]
    add(first)
    assert challenge(workspace).promoted

    # A page that the champion has learnt is corrected again, last of all, and still cannot judge.
    second = [section_as_heading(OTHER, number) for number in range(10, 16)]
    add(second)
    add(first[:1], label_origin="second thoughts")
    assert held_back(workspace) == urls(first[-2:] + second[-2:])
    forgetful = challenge(workspace, second[:4] + stories(train=1, validation=0, test=0))
    assert not forgetful.promoted
    assert f"worse on the held-back corrections of {ONE}." in forgetful.reason
    both = challenge(workspace)
    assert both.promoted
    assert "100.0 on 2 earlier held-back corrections, and the champion 100.0" in both.reason

    # After a second redesign, most of the new corrections train, however many old ones the site has.
    third = [section_as_heading(ONE, number) for number in range(20, 23)]
    add(third)
    assert held_back(workspace) == urls(third[-1:] + second[-2:])
