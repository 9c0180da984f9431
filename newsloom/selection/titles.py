"""Candidates for the headline."""

import re
from collections.abc import Container, Iterator
from itertools import groupby

from newsloom.page import Block, Page, Source
from newsloom.page.context import is_brand
from newsloom.page.marks import MARKS, marks
from newsloom.selection.spans import Candidate, Span

_SEPARATOR = re.compile(
    r"\s*(?:[|｜_]|::|--+|――+|——)\s*|\s[-–—:/»›>·•~]\s|(?<=[^\x00-\u2fff])\s?[-–—－]|-(?=[^\x00-\u2fff])"
)
_KICKER = re.compile(r"[\[【《◤〔][^\]】》◢〕]{1,14}[\]】》◢〕]\s?|[^丨｜|]{2,8}[丨｜|]\s?")
_MOST_PARTS = 5
_MOST_UNSTATED = 6
_LINES_ABOVE_LEAD = 5
_LONGEST_BRAND, _LONGEST_BARE = 36, 120
_SHORTEST, _LONGEST = 3, 300
_TITLED = marks("title", "heading")
_FURNITURE = marks("navigation", "footer", "comments", "link", "sidebar", "related")


def propose_titles(page: Page, dated: Container[int] = ()) -> list[Candidate]:
    """`dated` are the blocks that display a date."""
    found = [candidate for block in _likely_blocks(page, dated) for candidate in _in_block(block)]
    seen = set()
    for source in page.titles[:12]:
        if source.text not in seen and len(source.text) <= _LONGEST:
            seen.add(source.text)
            found += _between_separators(source)
    shown = (page.blocks[title.span.source] for title in found if title.span.source < len(page.blocks))
    brands = {block.text for block in shown if is_brand(block)}
    return [title for title in found if title.text not in brands]


def _likely_blocks(page: Page, dated: Container[int]) -> Iterator[Block]:
    """Those that the metadata quotes, and the first few headings and the like."""
    stated = "\n".join(source.text for source in page.titles)
    # Where the metadata names only the site, a bare line above the text may be the headline.
    is_weak = page.headline < 0 or len(page.blocks[page.headline].text) < _LONGEST_BRAND
    h1s = quoted = others = 0
    for block in page.blocks:
        text = block.text
        if not _SHORTEST <= len(text) <= _LONGEST:
            continue
        context = block.holder.context
        if context & MARKS["menu"] or block.box.marks & MARKS["navigation"]:
            continue
        if block.index == page.headline:
            others = _MOST_UNSTATED - 2
        elif context & MARKS["h1"] and h1s < _MOST_UNSTATED:
            h1s += 1
        elif len(text) > 7 and (text[:14] in stated or text[-14:] in stated) and quoted < _MOST_UNSTATED:
            quoted += 1
        elif others < _MOST_UNSTATED and len(text) > 7 and not context & _FURNITURE and _stands_out(block):
            others += 1
        elif not (is_weak and block.link_share < 0.5 and _opens_story(page, block, dated)):
            continue
        yield block


def _opens_story(page: Page, block: Block, dated: Container[int]) -> bool:
    index = block.index
    if 0 < page.lead - index <= _LINES_ABOVE_LEAD:
        return True
    is_line = len(block.text) < _LONGEST_BARE and index not in dated and not block.holder.context & _FURNITURE
    return is_line and (index + 1 in dated or index + 2 in dated)


def _stands_out(block: Block) -> bool:
    return bool((block.box.marks | block.holder.marks) & _TITLED or block.holder.context & MARKS["bold"])


def _in_block(block: Block) -> Iterator[Candidate]:
    """The whole block, and what is left without a kicker or a badge in an element of its own."""
    length = len(block.text)
    stretches = {(0, length): None}
    if len(block.runs) > 1:
        parts = [list(run) for _, run in groupby(block.pieces(), key=lambda piece: piece[2])]
        edges = [(run[0][0], run[-1][1]) for run in parts] if len(parts) > 1 else [p[:2] for p in block.pieces()]
        if len(edges) > 1:
            longest = max(edges, key=lambda edge: edge[1] - edge[0])
            stretches |= dict.fromkeys([longest, (edges[1][0], length), (0, edges[-2][1])])
    if kicker := _KICKER.match(block.text):
        stretches[kicker.end(), length] = None
    for start, end in stretches:
        if end - start == length or (end - start > max(length // 4, 5) and block.text[start] not in ":,-–|"):
            yield _candidate(block, start, end)


def _between_separators(source: Source) -> Iterator[Candidate]:
    """A title in metadata often has the section and site before or after it, and may hold the same separator."""
    gaps = [found.span() for found in _SEPARATOR.finditer(source.text)][:_MOST_PARTS]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(source.text)]
    longest = max(range(len(starts)), key=lambda part: ends[part] - starts[part])
    stretches = [(0, ends[0])] if longest else []
    stretches += [(start, end) for start in starts[: longest + 1] for end in ends[longest:]]
    for start, end in stretches:
        if end - start >= _SHORTEST:
            yield _candidate(source, start, end)


def _candidate(source: Source, start: int, end: int) -> Candidate:
    start = start + 2 * source.text.startswith(": ", start, end - 1)  # What a kicker leaves behind.
    return Candidate(Span(source.index, start, end), source.text[start:end], None)
