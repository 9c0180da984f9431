"""What a page says of itself outside its visible text: the title element, meta tags and time attributes."""

from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Document, Element, Namespace, unescape

from newsloom.page.sources import SourceKind

_LONGEST_VALUE = 2_000


class Statement(NamedTuple):
    """A source that is not yet numbered."""

    kind: SourceKind
    text: str
    name: str
    node: Element | None
    place: int = -1


def tidy(value: str) -> str:
    """One line of plain text. Templates often escape a value twice."""
    return " ".join(unescape(well_formed(value[:_LONGEST_VALUE])).split())


def well_formed(value: str) -> str:
    """JSON can hold half of an emoji, which no UTF-8 file can."""
    return value if value.isascii() else value.encode(errors="ignore").decode()


def read_metadata(document: Document, stamps: list[tuple[Element, int]]) -> Iterator[Statement]:
    titles = (node for node in document.select("title") if node.namespace is Namespace.HTML)
    if (title := next(titles, None)) and (text := tidy(title.text)):
        yield Statement("title", text, "title", title)
    places = dict(stamps)
    for node in document.select("meta"):
        name = node.attr("property") or node.attr("name") or node.attr("itemprop") or node.attr("http-equiv")
        if name and (text := tidy(node.attr("content") or "")):
            if name == "name" and node.closest('[itemprop~="author"]'):
                name = "author.name"
            yield Statement("meta", text, name.lower(), node, places.get(node, -1))
    for node, place in stamps:
        if node.tag != "meta" and (value := node.attr("datetime") or node.attr("content") or node.attr("title")):
            yield Statement("attribute", tidy(value), (node.attr("itemprop") or node.tag).lower(), node, place)
    if (link := document.select_one('link[rel~="canonical"]')) and (address := tidy(link.attr("href") or "")):
        yield Statement("url", address, "canonical", link)
