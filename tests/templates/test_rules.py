import pytest

from newsloom.errors import InputError
from newsloom.page import parse_page
from newsloom.templates.rules import apply_rules
from newsloom.templates.site_file import Site

PAGE = parse_page("""
<html lang="en"><title>Ferry returns | Gazette</title>
<meta name="author" content="Maren Okafor"><meta name="date" content="2025-03-04">
<h1>Night <em>ferry</em>
    returns</h1>
<p class="byline">By <a href="/tr/">Tom Ashdown</a> and <a href="/b">Priya Nair</a> <span class="role">By</span></p>
<time datetime="2025-03-04T09:15:00+01:00">5 March 2025</time>
<div id="story">
  <p>It sails <a href="/x">again</a> in April.<sup class="junk">1</sup></p>
  <script>track()</script>
  <aside class="junk"><p>Read also</p></aside>
  Fares rise.<br>Nurses cheer.
</div>
<table id="old"><tr><td>first</td></tr><tr><td><table><tbody><tr><td>inner</td></tr></tbody></table></td></tr></table>
""")
BODY = "It sails again in April.\nFares rise.\nNurses cheer."


def values(*layouts):
    return apply_rules(Site(start_urls="https://example.org/", article=layouts), PAGE)


@pytest.mark.parametrize(
    ("field", "rule", "expected"),
    [
        ("title", "h1", "Night ferry returns"),
        ("title", "body\xa0h1", "Night ferry returns"),
        ("title", "h1::text", "Night ferry returns"),
        ("title", "normalize-space(//h1)", "Night ferry returns"),
        ("title", "title", "Ferry returns | Gazette"),
        ("title", "/html/body/table/tr[1]/td", "first"),
        ("title", "/html/body/table/tbody/tr[1]/td", "first"),
        ("title", '//*[@id="old"]/tr[2]/td/table/tbody/tr/td/text()', "inner"),
        ("title", '//table[@id="old"]/*/tr[1]', "first"),
        ("title", '(//a[@href="/tr/"])[1]', "Tom Ashdown"),
        ("authors", ".byline a", ["Tom Ashdown", "Priya Nair"]),
        ("authors", ".byline, .byline a", ["Tom Ashdown", "Priya Nair"]),
        ("authors", "meta[name=author]", ["Maren Okafor"]),
        ("authors", "//meta[@name='author']/@content", ["Maren Okafor"]),
        ("published", "time", "2025-03-04T09:15:00+01:00"),
        ("published", "time::attr(datetime)", "2025-03-04T09:15:00+01:00"),
        ("published", "//time/text()", "2025-03-05"),
        ("published", "meta::attr('content')", "2025-03-04"),
        ("body", "#story", BODY),
        ("body", "#story, #story p", BODY),
        ("body", "//div[@id='story']//text()", BODY),
        ("body", "#story p", "It sails again in April."),
        ("body", "//meta[@name='author']/@content", "Maren Okafor"),
    ],
)
def test_rules(field, rule, expected):
    assert values({"title": "h1", "drop": ".junk", field: rule})[field] == expected


def test_a_field_that_is_not_found_is_not_labelled():
    found = values({"title": "h1", "authors": ".none"})
    assert found == {"title": "Night ferry returns", "authors": None, "published": None, "body": None}


def test_may_lack_turns_not_found_into_absent():
    found = values({"title": "h1", "authors": ".none", "may_lack": ["authors", "published"]})
    assert (found["authors"], found["published"]) == ([], "")


def test_text_that_cannot_be_read_is_not_taken_for_absence():
    found = values({"title": "h1", "authors": ".role", "published": "h1", "may_lack": ["authors", "published"]})
    assert (found["authors"], found["published"]) == (None, None)


def test_the_first_layout_that_fits_is_used():
    misfits = [{"title": "h1", "body": ".none"}, {"title": ".none", "body": "#story"}]
    assert values() is None
    assert values(*misfits) is None
    assert values(*misfits, {"title": "td"}, {"title": "h1"})["title"] == "first"


def test_a_rule_that_fails_only_on_a_page_names_its_site():
    with pytest.raises(InputError, match=r"example\.org.*unknown function 'has-class'"):
        values({"title": "//h1[has-class('a')]"})
