"""A page, parsed once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

from turbohtml import Document

from newsloom.errors import InputError
from newsloom.page.blocks import lay_out
from newsloom.page.context import guess_headline, guess_lead, running_prose, set_context
from newsloom.page.document import parse_document
from newsloom.page.errors import NotHtmlError
from newsloom.page.language import identify_language
from newsloom.page.marks import MARKS
from newsloom.page.metadata import Statement, read_metadata
from newsloom.page.scripts import BODY_KEY, read_scripts
from newsloom.page.sources import Block, Box, Source

_TITLE_KEY = re.compile(r"(?:^|[:._-])(?:title|headline)$|^(?:article|page)\.name$|^articletitle$")
# With less visible prose than this, the story may be in a script, waiting to be rendered.
_LITTLE_PROSE = 700
# Every line is compared with them.
_MOST_TITLES = 50
_SAMPLE_BLOCKS, _SAMPLE_LENGTH = 3, 120


@dataclass(eq=False)
class Page:
    document: Document = field(repr=False)
    """The DOM, as parsed."""
    url: str | None
    fetched_at: datetime | None
    blocks: list[Block] = field(repr=False)
    metadata: list[Source] = field(repr=False)
    """Every source that is not a block."""
    titles: list[Source] = field(repr=False)
    """The metadata that states a title."""
    boxes: list[Box] = field(repr=False)
    headline: int
    """The block that plain rules take for the headline, or -1. It is a landmark, not an answer."""
    lead: int
    """Likewise, the first paragraph of the story."""
    is_folded: bool
    memo: dict[str, Any] = field(default_factory=dict, repr=False)
    """What has been worked out about the whole page, such as its candidates, so that it is worked out once."""

    @cached_property
    def sources(self) -> list[Source]:
        """The blocks, and then the metadata; each is at its own `index`."""
        return [*self.blocks, *self.metadata]

    @property
    def folded(self) -> Page:
        """The page with each menu or other list of links as one block: half the work, for reading an article."""
        return self if self.is_folded else self._twin

    @property
    def unfolded(self) -> Page:
        return self._twin if self.is_folded else self

    @cached_property
    def _twin(self) -> Page:
        scripts = [Statement(s.kind, s.text, s.name, s.node) for s in self.metadata if s.kind in ("json", "json-ld")]
        return _read(self.document, self.url, self.fetched_at, not self.is_folded, scripts)

    @cached_property
    def unfolded_numbers(self) -> Sequence[int]:
        """For each source of `folded`, its number here. A menu, which is not one source here, has its predecessor's."""
        if self.is_folded:
            return range(len(self.sources))
        numbers, number = [], 0
        for source in self.folded.sources:
            if not (isinstance(source, Block) and source.box.marks & MARKS["menu"]):
                key = source.node, source.name, source.text
                while ((own := self.sources[number]).node, own.name, own.text) != key:
                    number += 1
                number += 1
            numbers.append(max(number - 1, 0))
        return numbers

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
    html: str | bytes,
    url: str | None = None,
    fetched_at: datetime | None = None,
    encoding: str | None = None,
    *,
    fold_menus: bool = False,
) -> Page:
    """Raises a `PageError` for what is not HTML or is past a limit. See `Page.folded` for `fold_menus`."""
    if not isinstance(fetched_at, datetime | None):
        raise InputError(f"fetched_at must be a datetime, not {fetched_at!r}")
    document, origin = parse_document(html, encoding)
    # HTTP clients have types of their own for addresses.
    return _read(document, str(url) if url else origin.url, fetched_at or origin.fetched_at, fold_menus, scripts=None)


def _read(
    document: Document, url: str | None, fetched_at: datetime | None, fold_menus: bool, scripts: list[Statement] | None
) -> Page:
    if document.root is None:
        raise NotHtmlError("not HTML: the input has no elements")
    layout = lay_out(document.root, fold_menus=fold_menus)
    blocks, prose = layout.blocks, running_prose(layout.blocks)
    if scripts is None:
        scripts = list(read_scripts(document, with_text=prose[-1] < _LITTLE_PROSE))
    statements = [
        *read_metadata(document, layout.stamps),
        *scripts,
        *([Statement("url", url, "url", None)] if url else []),
    ]
    last = len(blocks) - 1
    metadata = [
        Source(index, kind, text, name, node, place if place < last else last)
        for index, (kind, text, name, node, place) in enumerate(statements, last + 1)
    ]
    titles = [source for source in metadata if _is_title_key(source.name)][:_MOST_TITLES]
    headline = guess_headline(blocks, prose, [source.text for source in titles])
    set_context(layout, prose, headline)
    return Page(
        document,
        url,
        fetched_at,
        blocks,
        metadata,
        titles,
        layout.boxes,
        headline,
        guess_lead(blocks, prose),
        fold_menus,
    )


@lru_cache(maxsize=1024)
def _is_title_key(name: str) -> bool:
    return bool(_TITLE_KEY.search(name))
