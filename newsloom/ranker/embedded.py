"""A story that the page keeps in JSON, for a script to display."""

from typing import NamedTuple

from newsloom.page import Page

# The displayed text is a stub or a teaser if it is no more than this share of the embedded.
_STUB = 0.4
_PLACEHOLDER = 80
_PROBE = slice(4, 24)


class EmbeddedBody(NamedTuple):
    sources: list[int]
    length: int
    is_this_story: bool
    """Scripts also hold other stories' text, so the page must vouch for it."""

    @staticmethod
    def of(page: Page) -> EmbeddedBody:
        paragraphs = page.embedded_body
        if not paragraphs:
            return EmbeddedBody([], 0, is_this_story=False)
        opening = " ".join(paragraph.text for paragraph in paragraphs[:3])
        quotes = [page.stated("og:description", "description") or "", *(block.text for block in page.blocks[:200])]
        vouched = paragraphs[0].kind == "json-ld" or any(len(q) > _PROBE.stop and q[_PROBE] in opening for q in quotes)
        return EmbeddedBody([p.index for p in paragraphs], sum(len(p.text) for p in paragraphs), vouched)

    def outweighs(self, displayed_length: float) -> bool:
        return displayed_length < _STUB * self.length and (self.is_this_story or displayed_length < _PLACEHOLDER)
