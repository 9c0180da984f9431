import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.page import parse_page
from newsloom.page.marks import marks, read_marks

LINKS = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "News", "Sport"))
SOUP = """<p> </p> <div> </div> <br> <b> </b> <ul> <li> </ul> <table> <td> <h1> </h1> <nav> <pre> <time> <svg> <img>
    <!-- --> <script> </script> &nbsp; &#0; \u200b word 记者 2024-03-05"""
PIECES = [*SOUP.split(), " ", "\n", '<a href="/">', "</a>", '<span class="author">', LINKS]


def texts(html, **options):
    return [block.text for block in parse_page(html, **options).blocks]


def linked_data(source):
    return parse_page(f'<script type="application/ld+json">{source}</script><p>Hello</p>')


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>One <b>bold</b>\n  word</p><p>Two</p>", ["One bold word", "Two"]),
        ("<div>One<br>Two<p>Three</p>Four</div>", ["One", "Two", "Three", "Four"]),
        ("<h1>One<br>headline</h1>", ["One headline"]),
        ("<pre>if x:\n    go()</pre>", ["if x:\n    go()"]),
        ("<p>soft\u00adly&nbsp;said</p>", ["softly said"]),
        ("<p>Seen<script>unseen()</script><style>p {}</style><ruby>港<rt>みなと</rt></ruby></p>", ["Seen港"]),
        ('<p><span class="author">Ada Quill</span><time>May 4</time></p>', ["Ada Quill May 4"]),
    ],
)
def test_blocks_are_the_lines_that_a_reader_sees(html, expected):
    assert texts(html) == expected


def test_an_anchor_is_no_link():
    blocks = parse_page('<p><a name="top">One</a></p><p><a href="/">Two</a></p>').blocks
    assert [block.link_share for block in blocks] == [0, 1]


def test_a_menu_folds_but_a_list_of_authors_does_not():
    assert texts(f"<ul>{LINKS}</ul>", fold_menus=True) == ["Home News Sport"]
    assert texts("<ul>" + LINKS.replace('"/', '"/author/'), fold_menus=True) == ["Home", "News", "Sport"]


def test_a_wrapper_named_after_its_sidebar_keeps_the_story():
    story = (
        "The lifeboat was launched twice on Sunday, and it brought both crews safely back to the harbour before dark."
    )
    assert story in texts(f'<div class="sidebar-left"><p>{story}</p><ul>{LINKS * 12}</ul></div>', fold_menus=True)


@pytest.mark.parametrize(
    ("names", "expected"),
    [("storyByline", ["story", "author"]), ("ad-slot", ["advert"]), ("shadow navy", []), ("tag-comments", [])],
)
def test_class_names_are_read_as_words(names, expected):
    assert read_marks(names) == marks(*expected)


@pytest.mark.parametrize(
    "source",
    [
        '{"@type": "NewsArticle", "headline": "Two\nrescues",}',
        '<!-- {"@type": "NewsArticle", "headline": "Two rescues"} -->',
        '{"@graph": [null, {"@type": "WebSite"}, {"@type": ["Article"], "headline": "Two rescues"}]}',
    ],
)
def test_sloppy_json_ld_is_read(source):
    assert linked_data(source).stated("article.headline") == "Two rescues"


def test_an_endless_character_reference_is_no_character():
    story = linked_data(json.dumps({"@type": "Article", "articleBody": f"Two &amp; &#{'1' * 5_000};"})).embedded_body
    assert [paragraph.text for paragraph in story] == ["Two & \ufffd"]


def test_json_ld_authors_are_looked_up_by_their_id():
    graph = [{"@type": "Article", "author": {"@id": "#ada"}}, {"@type": "Person", "@id": "#ada", "name": "Ada Quill"}]
    assert linked_data(json.dumps({"@graph": graph})).stated("article.author") == "Ada Quill"


@pytest.mark.parametrize("source", ["{", "[" * 5_000 + "{}", '{"@type": "Article", "headline": {}, "author": [7]}'])
def test_json_ld_beyond_repair_is_passed_over(source):
    assert [source.text for source in linked_data(source).sources] == ["Hello"]


@pytest.mark.parametrize(
    ("declared", "text", "expected"),
    [
        ("en", "Каждое утро здесь выпускают около пятисот буханок, часть которых развозят по соседним деревням.", "ru"),
        ("zh-CN", "這座燈塔本週六起開放，民眾須事先上網預約，時間約為二十分鐘。", "zh-Hant"),
        ("", "这座石桥将于下周恢复通行，电动车还应当绕行。", "zh-Hans"),
        ("nb-NO", "Ok", "no"),
        ("", "Ferry returns By Ada Quill, 4 March 2026 It sails again from Monday at six.", None),
        ("", "Паром снова ходит с понедельника.", None),
        ("", "Die Fähre fährt ab Montag wieder.", "de"),
    ],
)
def test_the_text_has_the_first_say_on_the_language(declared, text, expected):
    assert parse_page(f'<html lang="{declared}"><p>{text}</p>').language == expected


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_markup_gives_numbered_sources_that_survive_folding(pieces):
    page = parse_page("<body>" + "".join(pieces), "https://paper.example/")
    assert [source.index for source in page.sources] == list(range(len(page.sources)))
    assert all(block.text.strip() and block.box.first <= block.index < block.box.end for block in page.blocks)
    for source, number in zip(page.folded.sources, page.unfolded_numbers, strict=True):
        is_menu = source.kind == "block" and source.box.marks & marks("menu")
        assert is_menu or page.sources[number].text == source.text
