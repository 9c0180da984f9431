"""The lesser fields, which plain rules read the same way whichever extractor chose the main four."""

import re
from urllib.parse import urljoin

from newsloom.page import Page
from newsloom.selection.article import Credit
from newsloom.selection.candidates import person_candidates, time_candidates
from newsloom.selection.spans import Selection, Span

_CREDITED = ("editor", "translator", "photographer", "source", "contributor")
_CREDIT_REACH = 4
_TAG_KEYS = ("article:tag", "article.keywords", "news_keywords", "keywords")
_TAG_SEPARATOR = re.compile("[,;，；、|]")


def find_credits(page: Page, selection: Selection, authors: list[str]) -> list[Credit]:
    """Those whom the story or its metadata credits with something other than writing."""
    story = _story(page, selection)
    credits: dict[Credit, None] = {}
    previous: Span | None = None
    for person in person_candidates(page):
        is_other_reading = person.mention.partial or (previous is not None and person.span.overlaps(previous))
        if person.role in _CREDITED and not is_other_reading and _is_near(page, person.span, story):
            previous = person.span
            if person.text not in authors:
                credits[Credit(person.text, person.role)] = None
    return list(credits)


def find_modified(page: Page, selection: Selection, published: str | None) -> str | None:
    """The most precise time that the page calls an update, unless it lies before publication."""
    story = _story(page, selection)
    updates = [
        time.moment.isoformat()
        for time in time_candidates(page)
        if time.role == "modified" and time.span != selection.published and _is_near(page, time.span, story)
    ]
    return max((time for time in updates if time[:10] >= (published or "")[:10]), key=len, default=None)


def find_tags(page: Page) -> list[str]:
    for key in _TAG_KEYS:
        if values := [source.text for source in page.metadata if source.name == key]:
            tags = (tag.strip() for value in values for tag in _TAG_SEPARATOR.split(value))
            return list(dict.fromkeys(filter(None, tags)))
    return []


def find_link(page: Page, *keys: str) -> str | None:
    """A web address in the metadata, made absolute where the page's own is known."""
    if not (address := page.stated(*keys)):
        return None
    if address.startswith(("http://", "https://")):
        return address
    try:
        address = urljoin(page.url or page.stated("canonical") or "", address)
    except ValueError:
        return None
    return address if address.startswith(("http:", "https:", "/")) else None


def _story(page: Page, selection: Selection) -> range:
    edges = [edge for stretch in selection.body for edge in (stretch.start, stretch.stop) if edge <= len(page.blocks)]
    edges.append(
        selection.title.source if selection.title and selection.title.source < len(page.blocks) else page.headline
    )
    return range(min(edges) - _CREDIT_REACH, max(edges) + _CREDIT_REACH)


def _is_near(page: Page, span: Span, story: range) -> bool:
    place = page.sources[span.source].place
    return place < 0 or place in story
