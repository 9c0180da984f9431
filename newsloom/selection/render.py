"""The one function that turns pointers into a result."""

from newsloom.page import Page
from newsloom.page.dates import read_time
from newsloom.page.names import split_names
from newsloom.selection.article import Article, Evidence, Location
from newsloom.selection.extras import find_credits, find_link, find_modified, find_tags
from newsloom.selection.kind import page_kind
from newsloom.selection.paragraphs import read_paragraphs
from newsloom.selection.spans import Selection, Span


def render_article(page: Page, selection: Selection) -> Article:
    """Copy the text that any extractor points at, split its names and normalise its time."""
    title = selection.title.text(page).strip() or None if selection.title else None
    names = [name for span in selection.authors for name in split_names(span.text(page))]
    authors = list({name.casefold(): name for name in names}.values())
    published = read_time(selection.published.text(page), page) if selection.published else None
    paragraphs = list(read_paragraphs(page.sources[number] for stretch in selection.body for number in stretch))
    locations = {
        "title": [_locate_span(page, selection.title)] if selection.title else [],
        "authors": [_locate_span(page, span) for span in selection.authors],
        "published": [_locate_span(page, selection.published)] if selection.published else [],
        "body": [_locate(page, stretch[0], stretch[-1], None) for stretch in selection.body if stretch],
    }
    return Article(
        kind=page_kind(page, title, "\n".join(paragraph.text for paragraph in paragraphs), dated=bool(published)),
        url=page.url,
        title=title,
        authors=authors,
        published=published,
        modified=find_modified(page, selection, published),
        paragraphs=paragraphs,
        credits=find_credits(page, selection, authors),
        language=page.language,
        canonical_url=find_link(page, "canonical", "og:url"),
        site_name=page.site_name,
        description=page.stated("og:description", "description", "twitter:description", "article.description"),
        tags=find_tags(page),
        image=find_link(page, "og:image", "twitter:image", "article.image"),
        confidence=selection.rounded_confidence(),
        evidence={
            name: Evidence(selection.handed_to.get(name, selection.extractor), found, selection.notes.get(name))
            for name, found in locations.items()
        },
    )


def _locate_span(page: Page, span: Span) -> Location:
    return _locate(page, span.source, span.source, [span.start, span.end])


def _locate(page: Page, first: int, last: int, characters: list[int] | None) -> Location:
    source = page.sources[first]
    return Location(
        source.kind, source.name, source.node.xpath_path() if source.node else None, [first, last], characters
    )
