"""Turning what a site's rules find on a page into label values."""

from typing import TypedDict

from turbohtml import Element, XPathString

from newsloom.errors import InputError
from newsloom.page import Page
from newsloom.page.dates import read_time
from newsloom.page.names import split_names
from newsloom.templates.selector import Match, select
from newsloom.templates.site_file import ArticleLayout, Site


class RuleValues(TypedDict):
    """None is "not labelled". An empty string or list says that the page lacks the field."""

    title: str | None
    authors: list[str] | None
    published: str | None
    body: str | None


def apply_rules(site: Site, page: Page) -> RuleValues | None:
    """The values by the first of the site's layouts that fits, or None if none does, as on an index page."""
    for layout in site.article:
        reader = _Reader(site, layout, page)
        title, body = reader.title(), reader.body()
        if (title or not layout.title) and (body or not layout.body):
            return RuleValues(title=title, authors=reader.authors(), published=reader.published(), body=body)
    return None


class _Reader:
    """One layout's view of one page. Text is taken from the page's blocks, so that labels align with them."""

    def __init__(self, site: Site, layout: ArticleLayout, page: Page) -> None:
        self._site = site
        self._layout = layout
        self._page = page

    def title(self) -> str | None:
        return next(filter(None, map(self._text, self._select(self._layout.title))), None)

    def authors(self) -> list[str] | None:
        bylines = [text for match in self._select(self._layout.authors) if (text := self._text(match))]
        if not bylines:
            return [] if "authors" in self._layout.may_lack else None
        return list(dict.fromkeys(name for byline in bylines for name in split_names(byline))) or None

    def published(self) -> str | None:
        matches = self._select(self._layout.published)
        texts = [text for match in matches for text in (_machine_time(match), self._text(match)) if text]
        if not texts:
            return "" if "published" in self._layout.may_lack else None
        return next(filter(None, (read_time(text, self._page) for text in texts)), None)

    def body(self) -> str | None:
        matches = self._select(self._layout.body)
        junk = [match for rule in self._layout.drop for match in self._select(rule)]
        # An attribute or a computed string is in no block, and brings its own line breaks.
        loose = [line for match in matches if _is_loose(match) for line in str(match).splitlines()]
        return "\n".join(filter(None, self._visible_lines(matches, junk) + list(map(_squeeze, loose)))) or None

    def _select(self, rule: str | None) -> list[Match]:
        try:
            return select(rule, self._page.document) if rule else []
        except ValueError as error:
            # An unknown function inside a predicate shows only on a page that reaches it.
            raise InputError(f"the site file of {self._site.name}: the rule {rule!r} cannot run: {error}") from error

    def _text(self, match: Match) -> str:
        if isinstance(match, str):
            return _squeeze(match)
        if match.tag in {"meta", "title"}:
            return _squeeze(match.attr("content") or match.text)
        return " ".join(self._visible_lines([match], junk=[]))

    def _visible_lines(self, matches: list[Match], junk: list[Match]) -> list[str]:
        wanted, unwanted = _Region(matches), _Region(junk)
        lines = []
        for block in self._page.blocks:
            kept = [raw for raw, box in block.runs if wanted.holds(box.node, raw) and not unwanted.holds(box.node, raw)]
            if line := block.text if len(kept) == len(block.runs) else _squeeze("".join(kept)):
                lines.append(line)
        return lines


class _Region:
    """The text that some matches cover: all that is inside an element, and each text node matched by itself."""

    def __init__(self, matches: list[Match]) -> None:
        self._elements: set[Element] = set()
        self._texts: set[tuple[Element, str]] = set()
        for match in matches:
            if isinstance(match, XPathString) and match.is_text:
                self._texts.add((match.getparent(), str(match)))
            elif isinstance(match, Element) and match not in self._elements:
                self._elements.update(match.iter_elements(include_self=True))

    def holds(self, parent: Element, text: str) -> bool:
        return parent in self._elements or (parent, text) in self._texts


def _is_loose(match: Match) -> bool:
    return match.is_attribute if isinstance(match, XPathString) else isinstance(match, str)


def _machine_time(match: Match) -> str | None:
    return match.attr("datetime") or match.attr("content") if isinstance(match, Element) else None


def _squeeze(text: str) -> str:
    return " ".join(text.split())
