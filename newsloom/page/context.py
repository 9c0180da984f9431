"""Landmarks found by plain rules, and what each box lies in."""

from itertools import accumulate

from newsloom.page.blocks import Layout
from newsloom.page.marks import MARKS, marks
from newsloom.page.sources import Block

_PROSE_LINE = 40
_ALWAYS_TRUE = marks("article", "main", "link", "h1")
_TRUE_OF_MOST_PROSE = _ALWAYS_TRUE | marks("comments", "content", "story")
_SHORTEST_HEADLINE, _LONGEST_HEADLINE = 5, 250
_BLOCKS_TO_STORY = 20


def running_prose(blocks: list[Block]) -> list[int]:
    """How much prose lies before each block, and before the end."""
    lengths = [len(b.text) if len(b.text) > _PROSE_LINE and b.link_share < 0.5 else 0 for b in blocks]
    # The extra entry is for an inline box at the very end, which may count a block that came to nothing.
    return [0, *accumulate([*lengths, 0])]


def is_brand(block: Block) -> bool:
    """Whether it is all one link to the site's front page."""
    link = block.holder.node.closest("a") if block.link_share > 0.9 else None
    return link is not None and link.attr("href") == "/"


def guess_headline(blocks: list[Block], prose: list[int], titles: list[str]) -> int:
    """The block that is likeliest the headline, or -1. `titles` are those in the metadata."""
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
            if is_brand(block):
                continue
            # A link to the story, or the site's name in the footer, is in the title too, but no story follows it.
            following = prose[min(block.index + _BLOCKS_TO_STORY, len(blocks))] - prose[block.index + 1]
            score *= (1 - block.link_share / (3 if is_h1 else 1.5)) * (0.3 + min(following / 300, 1))
            if score > best_score:
                best, best_score = block.index, score
    return best


def guess_lead(blocks: list[Block], prose: list[int]) -> int:
    """The first paragraph of the container that has the most prose, or -1."""
    amounts: dict[int, int] = {}
    firsts: dict[int, int] = {}
    for block, before, after in zip(blocks, prose, prose[1:], strict=False):
        if after > before and not block.box.context & MARKS["comments"]:
            container = block.container
            amounts[container] = amounts.get(container, 0) + after - before
            firsts.setdefault(container, block.index)
    return firsts[max(amounts, key=amounts.__getitem__)] if amounts else -1


def set_context(layout: Layout, prose: list[int], headline: int) -> None:
    """Fill in every box's `context` and `group`.

    A page's wrappers have classes like "with-sidebar", which say nothing of the text inside, so an element that holds
    the story passes no marks down.
    """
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
                own &= _TRUE_OF_MOST_PROSE
        box.context = parent.context | own
