"""Telling each box what it lies in."""

from itertools import accumulate

from newsloom.page.blocks import Layout
from newsloom.page.marks import MARKS, marks
from newsloom.page.sources import Block

_PROSE_LINE = 40
_ALWAYS_TRUE = marks("article", "main", "link", "h1")
_SHORTEST_HEADLINE, _LONGEST_HEADLINE = 5, 250


def guess_headline(blocks: list[Block], titles: list[str]) -> int:
    """The block that is likeliest the headline by plain rules, or -1. `titles` are those in the metadata."""
    stated = "\n".join(titles)
    best, best_score = -1, 0.0
    for block in blocks:
        text = block.text
        if _SHORTEST_HEADLINE <= len(text) <= _LONGEST_HEADLINE:
            is_h1 = block.name == "h1"
            if text in stated:
                score = len(text) * (3 if is_h1 else 1.5 if block.box.marks & MARKS["heading"] else 1)
            elif is_h1:
                score = len(text) * (2 if text[:12] in stated or text[-12:] in stated else 0.6)
            else:
                continue
            # A link to the story, or the site's name in the footer, is often in the title too.
            score *= 1 - block.link_share / (3 if is_h1 else 1.5)
            if score > best_score:
                best, best_score = block.index, score
    return best


def set_context(layout: Layout, headline: int) -> None:
    """Fill in every box's `context` and `group`.

    A page's wrappers have classes like "with-sidebar", which say nothing of the text inside, so an element that holds
    the story passes no marks down.
    """
    prose = [
        0,
        *accumulate(len(b.text) if len(b.text) > _PROSE_LINE and b.link_share < 0.5 else 0 for b in layout.blocks),
    ]
    prose.append(prose[-1])  # An inline box at the very end may count a block that came to nothing.
    total = prose[-1]
    for box in layout.boxes:
        parent = box.parent
        if parent is None:
            box.context, box.group = 0, box
            continue
        first, end, own = box.first, box.end, box.marks
        box.group = parent if parent.end - parent.first > end - first else parent.group
        if own and end - first > 1:
            held = prose[end] - prose[first]
            if first <= headline < end:
                if held * 5 > total or held > 600:
                    own &= _ALWAYS_TRUE
            elif held * 2 > total:
                own &= _ALWAYS_TRUE | MARKS["comments"] | MARKS["content"] | MARKS["story"]
        box.context = parent.context | own
