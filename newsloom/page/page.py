"""A page, parsed once."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from turbohtml import Document

from newsloom.page.blocks import lay_out
from newsloom.page.context import guess_headline, set_context
from newsloom.page.document import parse_document
from newsloom.page.errors import NotHtmlError
from newsloom.page.language import identify_language
from newsloom.page.metadata import Statement, read_metadata
from newsloom.page.scripts import BODY_KEY, read_scripts
from newsloom.page.sources import Block, Box, Source

_TITLE_KEY = re.compile(r"(?:^|[:._-])(?:title|headline)$|^(?:article|page)\.name$|^articletitle$")
# With less visible prose than this, the story may be in a script, waiting to be rendered.
_LITTLE_PROSE = 600
_SAMPLE_BLOCKS, _SAMPLE_LENGTH = 4, 200


@dataclass(eq=False)
class Page:
    document: Document = field(repr=False)
    """The DOM, as parsed."""
    url: str | None
    fetched_at: datetime | None
    blocks: list[Block] = field(repr=False)
    metadata: list[Source] = field(repr=False)
    """Every source that is not a block."""
    boxes: list[Box] = field(repr=False)
    headline: int
    """The block that plain rules take for the headline, or -1. It is a landmark, not an answer."""
    memo: dict[str, Any] = field(default_factory=dict, repr=False)
    """What has been worked out about the whole page, such as its candidates, so that it is worked out once."""

    @cached_property
    def sources(self) -> list[Source]:
        """The blocks, and then the metadata; each is at its own `index`."""
        return [*self.blocks, *self.metadata]

    @cached_property
    def titles(self) -> list[Source]:
        """The metadata that states a title."""
        return [source for source in self.metadata if _TITLE_KEY.search(source.name)]

    @cached_property
    def embedded_body(self) -> list[Source]:
        """The paragraphs of a story that is kept in JSON."""
        paragraphs = [source for source in self.metadata if source.name == BODY_KEY]
        return [source for source in paragraphs if source.node == paragraphs[0].node]

    @cached_property
    def locale(self) -> str:
        """The language and region that the page declares, in lower case, or ""."""
        declared = self.boxes[0].node.attr("lang") or self.stated("content-language", "og:locale") or ""
        return declared.lower().replace("_", "-")

    @cached_property
    def language(self) -> str | None:
        """A BCP 47 primary tag, with Chinese as zh-Hans or zh-Hant."""
        story = [block.text for block in self.blocks[max(self.headline, 0) :][:80] if block.link_share < 0.5]
        story += [source.text for source in self.embedded_body[:_SAMPLE_BLOCKS] + self.titles[:1]]
        longest = sorted(story, key=len)[-_SAMPLE_BLOCKS:]
        return identify_language(" ".join(text[:_SAMPLE_LENGTH] for text in longest), self.locale)

    @cached_property
    def site_name(self) -> str | None:
        return self.stated("og:site_name", "article.publisher.organization", "article.publisher", "application-name")

    def stated(self, *names: str) -> str | None:
        """The metadata value under the first of these names that the page has."""
        return next(filter(None, map(self._first_values.get, names)), None)

    @cached_property
    def _first_values(self) -> dict[str, str]:
        return {source.name: source.text for source in reversed(self.metadata)}


def parse_page(
    html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
) -> Page:
    """Raises a `PageError` for what is not HTML or is past a limit."""
    document = parse_document(html, encoding)
    if document.root is None:
        raise NotHtmlError("not HTML: the input has no elements")
    layout = lay_out(document.root)
    prose = sum([len(block.text) for block in layout.blocks if len(block.text) > 60 and block.link_share < 0.5])
    statements = [*read_metadata(document, layout.stamps), *read_scripts(document, with_text=prose < _LITTLE_PROSE)]
    if url:
        statements.append(Statement("url", url, "url", None))
    last = len(layout.blocks) - 1
    metadata = [
        Source(index, kind, text, name, node, min(place, last))
        for index, (kind, text, name, node, place) in enumerate(statements, last + 1)
    ]
    page = Page(document, url, fetched_at, layout.blocks, metadata, layout.boxes, headline=-1)
    page.headline = guess_headline(page.blocks, [source.text for source in page.titles])
    set_context(layout, page.headline)
    return page
