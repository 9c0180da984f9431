"""What an article layout's rules find on a page: pointers for extraction, and values for labels."""

from collections.abc import Iterator
from typing import TypedDict

from turbohtml import Element

from newsloom.errors import InputError
from newsloom.page import Page
from newsloom.page.dates import read_time
from newsloom.page.names import split_names
from newsloom.selection import Selection, Span, as_ranges
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.matches import Matcher, Region, without_phrases
from newsloom.templates.site_file import Site

EXTRACTOR = "template"

# Of bylines or times. Each costs as much as its whole line, which may hold thousands.
_MOST_MATCHES = 100


class RuleValues(TypedDict):
    """None is "not labelled". An empty string or list says that the page lacks the field."""

    title: str | None
    authors: list[str] | None
    published: str | None
    body: str | None


def apply_rules(site: Site, page: Page) -> RuleValues | None:
    """The values by the first of the site's layouts that fits, or None if none does, as on an index page."""
    return next((read_values(page, selection) for _, selection in fitting_layouts(site, page)), None)


def fitting_layouts(site: Site, page: Page) -> Iterator[tuple[ArticleLayout, Selection]]:
    for layout in site.article:
        try:
            if layout.when and not Matcher.of(page).find(layout.when):
                continue
            selection = point(layout, page)
        except InputError as error:
            raise InputError(f"the site file of {site.name}: {error}") from error
        if (selection.title or not layout.title) and (selection.body or not layout.body):
            yield layout, selection


def point(layout: ArticleLayout, page: Page) -> Selection:
    """The selection's `confidence` has the fields that were found, or are rightly absent."""
    matcher = Matcher.of(page)
    title = next(filter(None, map(matcher.span, matcher.find(layout.title))), None)
    bylines = list(filter(None, map(matcher.span, matcher.find(layout.authors)[:_MOST_MATCHES])))
    authors = tuple(span for span in bylines if split_names(span.text(page)))
    stamps = list(_stamps(matcher, layout.published))
    published = next((span for span in stamps if read_time(span.text(page), page)), None)
    lines = matcher.lines(matcher.find(layout.body), Region(matcher.find_all(layout.drop))) if layout.body else []
    body = as_ranges(line.index for line in without_phrases(lines, layout.drop_text))
    answered = {
        "title": title,
        "authors": authors or (not bylines and "authors" in layout.may_lack),
        "published": published or (not stamps and "published" in layout.may_lack),
        "body": body,
    }
    return Selection(title, authors, published, body, EXTRACTOR, {name: 1.0 for name in answered if answered[name]})


def read_values(page: Page, selection: Selection) -> RuleValues:
    """The values of the fields that a selection answers for."""
    answered = selection.confidence
    names = [name for span in selection.authors for name in split_names(span.text(page))]
    published = read_time(selection.published.text(page), page) if selection.published else ""
    return RuleValues(
        title=selection.title.text(page) if selection.title else None,
        authors=list(dict.fromkeys(names)) if "authors" in answered else None,
        published=published if "published" in answered else None,
        body="\n".join(page.sources[number].text for stretch in selection.body for number in stretch) or None,
    )


def _stamps(matcher: Matcher, rule: str | None) -> Iterator[Span]:
    """An element's `datetime` or `content` comes before its text."""
    for match in matcher.find(rule)[:_MOST_MATCHES]:
        if isinstance(match, Element) and (
            span := matcher.value(match.attr("datetime") or match.attr("content") or "", match)
        ):
            yield span
        if span := matcher.span(match):
            yield span
