"""Candidates, and what is made of a selection besides the main four fields."""

import pytest
from markdown_it import MarkdownIt

from newsloom.page import parse_page
from newsloom.selection import Paragraph, Selection, propose, render_article
from newsloom.selection.paragraphs import to_markdown

HEAD = """<meta property="og:image" content="/lead.jpg"><meta name="keywords" content="sea, rescue, sea">
    <link rel="canonical" href="/two-rescues"><meta name="description" content="Both crews are safe &amp;amp; well">
    <meta property="og:site_name" content="Quay Post">"""


def whole(html, url=None):
    page = parse_page(html, url)
    return render_article(page, Selection(body=(range(len(page.blocks)),)))


@pytest.mark.parametrize(
    "html",
    [
        "<title>Sea - two rescues in a day - News - Quay Post</title>",
        "<h1><span>Exclusive</span> <span>Sea - two rescues in a day</span></h1>",
        "<h1>[Video] Sea - two rescues in a day</h1>",
        "<h1>Quay Post</h1><div>Sea - two rescues in a day</div><div>4 May 2025</div>",
    ],
)
def test_the_headline_is_offered_without_what_surrounds_it(html):
    assert "Sea - two rescues in a day" in [title.text for title in propose(parse_page(html)).title]


def test_people_and_times_carry_the_role_that_the_page_gives_them():
    candidates = propose(
        parse_page(
            """<h1>Two rescues</h1><p>By Ada Quill | Photo: Dov Tanner | Translated by Cleo Marsh</p>
            <p>Updated 6 May 2025 | First published 4 May 2025</p>"""
        )
    )
    assert {person.text: person.role for person in candidates.authors} == {
        "Ada Quill": "author",
        "Dov Tanner": "photographer",
        "Cleo Marsh": "translator",
    }
    assert {time.text: time.role for time in candidates.published} == {
        "6 May 2025": "modified",
        "4 May 2025": "published",
    }


def test_a_date_in_a_long_paragraph_is_not_cut_within_a_number():
    days = {
        str(time.moment.day)
        for indent in range(55, 70)
        for time in propose(parse_page(f"<p>{'x' * indent} 2024-03-15 {'and so on ' * 30}.</p>")).published
    }
    assert days == {"2024-03-15"}


def test_a_writer_is_found_in_an_agency_dateline():
    lead = "ТВЕРЬ, 4 мая — Заречье, Зоя Лапшина. " + "Пекарня заработала в здании бывшей столовой. " * 4
    assert [person.text for person in propose(parse_page(f"<p>{lead}</p>")).authors] == ["Зоя Лапшина"]


def test_the_lesser_fields_come_from_the_metadata():
    article = whole(f"{HEAD}<p>Hello</p>", "https://quay.example/news/1")
    assert article.image == "https://quay.example/lead.jpg"
    assert article.canonical_url == "https://quay.example/two-rescues"
    assert article.tags == ["sea", "rescue"]
    assert (article.site_name, article.description) == ("Quay Post", "Both crews are safe & well")


def test_the_time_of_an_update_may_be_only_in_json_ld():
    stated = '{"@type": "NewsArticle", "datePublished": "2025-05-04", "dateModified": "2025-05-06T08:00Z"}'
    article = whole(f'<script type="application/ld+json">{stated}</script><p>Hello</p>')
    assert article.modified == "2025-05-06T08:00+00:00"


@pytest.mark.parametrize("address", ["javascript:go()", "//[broken"])
def test_a_link_that_is_no_web_address_is_dropped(address):
    assert whole(f'<meta property="og:image" content="{address}"><p>Hello</p>', "https://quay.example/").image is None


def test_the_body_keeps_its_structure():
    article = whole(
        """<h2>Crews</h2><p>2 * 3 boats</p><ul><li>Ada<ol><li>Helm</li></ol></li></ul>
        <blockquote><p>All safe.</p></blockquote><table><tr><th>Boat<th>Crew<tr><td>Tern<td>4</table>"""
    )
    assert article.body == "Crews\n2 * 3 boats\nAda\nHelm\nAll safe.\nBoat\tCrew\nTern\t4"
    assert article.to_markdown().split("\n\n") == [
        "## Crews",
        "2 \\* 3 boats",
        "- Ada",
        "    1. Helm",
        "> All safe.",
        "| Boat | Crew |\n| --- | --- |\n| Tern | 4 |",
    ]


@pytest.mark.parametrize("text", ["2024. A year", "3) Then", "&lt;b&gt; ~~gone~~", "<script>go()</script>", "a\n# b"])
def test_markdown_shows_text_as_it_was(text):
    paragraphs = [Paragraph(text), Paragraph("Item", "bullet"), Paragraph(f"```\n{text}", "code")]
    shown = parse_page(MarkdownIt().enable("strikethrough").render(to_markdown(paragraphs))).blocks
    assert [(block.name, block.text) for block in shown] == [
        ("p", text.replace("\n", " ")),
        ("li", "Item"),
        ("pre", f"```\n{text}"),
    ]
