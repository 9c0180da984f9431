import random

import pytest

from newsloom.extractor.reader import RawPage, Reader
from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.templates import Templates
from newsloom.templates.clustering import cluster_pages
from newsloom.templates.learning import learn_layouts
from newsloom.templates.site_file import Site
from tests.stories import board, story, thread

SITE = Site(start_urls="https://paper.example/")
UNSEEN = story("paper.example", 9)
HTML = UNSEEN.snapshot.html.decode()


def article(number):
    return story("paper.example", number).snapshot.html.decode()


def reader_from(pages, kind="article"):
    layouts = [proposal.layout for proposal in learn_layouts(SITE, list(map(parse_page, pages)), kind=kind)]
    return Reader(Ranker.shipped(), Templates([SITE.model_copy(update={kind: tuple(layouts)})]))


def who_answered(reader, html):
    found = reader.article(RawPage(html))
    assert {name: getattr(found, name) for name in dict(UNSEEN.fields)} == dict(UNSEEN.fields)
    return {name: evidence.extractor for name, evidence in found.evidence.items()}


def test_pages_are_grouped_by_layout():
    pages = [article(0), thread(3), article(1), board(), thread(9), article(2)]
    assert cluster_pages(list(map(parse_page, pages))) == [[0, 2, 5], [1, 4], [3]]


@pytest.mark.parametrize("generated", ["css-1x{:x}9q", "sc-{:x}bdVaJa", "jsx-{:d}", "Story_text__a{:04X}"])
def test_rules_outlast_a_build_and_a_move(generated):
    def built(html, seed):
        name = generated.format(random.Random(seed).randrange(0x1000, 0xFFFF))
        return html.replace('class="story-text"', f'class="{name} story-text"')

    reader = reader_from(built(article(number), seed=1) for number in range(3))
    moved = built(HTML, seed=2).replace("<article>", '<div class="banner">Sale</div><div><article><div></div>')
    assert set(who_answered(reader, moved).values()) == {"template"}


CHANGES = {
    "authors": lambda html: html.replace('class="byline"', 'class="writer"').replace('rel="author"', ""),
    "published": lambda html: html.replace('class="dateline"', 'class="stamp"'),
    "title": lambda html: (
        html.replace("<h1>", "<h2>").replace("</h1>", "</h2>").replace("<article>", "<article><h1>Daily Paper</h1>")
    ),
    "body": lambda html: html.replace('class="story-text"', 'class="copy"').replace(
        'class="related"', 'class="related story-text"'
    ),
}


@pytest.mark.parametrize("field", CHANGES)
def test_a_rule_that_has_lost_its_node_hands_its_field_on(field):
    assert who_answered(reader_from(map(article, range(3))), CHANGES[field](HTML))[field] == "ranker"


@pytest.mark.parametrize("joined", [" and ", ", ", " & "])
def test_a_rule_learned_on_single_writers_loses_no_second_one(joined):
    (first,) = UNSEEN.fields.authors
    shared = HTML.replace(f"{first}</a>", f"{first}</a>{joined}Hugo Lindqvist")
    assert reader_from(map(article, range(3))).article(RawPage(shared)).authors == [first, "Hugo Lindqvist"]


def test_an_editor_beside_the_writer_raises_no_doubt():
    edited = HTML.replace("</a></div>", "</a>, edited by Gwen Harlow</div>", 1)
    assert who_answered(reader_from(map(article, range(3))), edited)["authors"] == "template"


def test_a_thread_template_that_no_longer_fits_hands_the_page_on():
    reader = reader_from([thread(3), thread(5)], "thread")
    found = reader.thread(RawPage(thread(4).replace('class="message"', 'class="content"')))
    assert (found.extractor, len(found.posts)) == ("records", 4)
