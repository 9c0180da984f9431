"""From each block's chance to a body. The model judges blocks one by one, and these rules keep the story whole."""

import numpy as np
from numpy.typing import NDArray

from newsloom.page.marks import MARKS
from newsloom.ranker.blocks import Blocks
from newsloom.ranker.forest import Vector
from newsloom.ranker.reading import Reading

Mask = NDArray[np.bool_]

_LEAST_BLOCK, _LEAST_BEST, _LEAST_NEIGHBOUR, _LEAST_SUBHEADING = 0.5, 0.05, 0.2, 0.1
_SURE_BLOCK = 0.9
_LONG_STORY, _SURE_START = 100, 10
_SENTENCE_SIZE = 50
_LINES_TO_DATE = 3
_EMBEDDED_SCORE, _EMPTY_SCORE = 0.8, 0.5


def choose_body(reading: Reading) -> tuple[list[int], float]:
    """The body's sources, and the F1 that it can be expected to have."""
    blocks = reading.blocks
    chances = np.zeros(len(blocks))
    chances[reading.story.hopeful] = reading.chances["body"]
    taken = chances >= min(_LEAST_BLOCK, max(chances.max() / 2, _LEAST_BEST))
    _add_neighbours(blocks, chances, taken)
    if len(blocks) > _LONG_STORY:
        taken |= _in_long_run(blocks, taken)
    end = _next_story(blocks, taken, reading.title_place)
    taken[end:], chances[end:] = False, 0
    _drop_closing_notice(blocks, chances, taken)
    if reading.embedded.outweighs(float(blocks.table["length"] @ taken)):
        return reading.embedded.sources, _EMBEDDED_SCORE
    if not (size := blocks.size @ taken):
        return [], _EMPTY_SCORE
    expected = chances * blocks.size
    return taken.nonzero()[0].tolist(), float(2 * (expected @ taken) / (size + expected.sum()))


def without_credit_lines(blocks: Blocks, body: list[int], credited: set[int]) -> list[int]:
    """A body without a line at either end that only gives the story's author or time."""
    ends = {block for block in body[:1] + body[-1:] if block in credited and block < len(blocks)}
    lines = {
        block for block in ends if blocks.size[block] < _SENTENCE_SIZE and not blocks.table["ends_sentence"][block]
    }
    return [block for block in body if block not in lines] if lines else body


def _drop_closing_notice(blocks: Blocks, chances: Vector, taken: Mask) -> None:
    """Leave out a doubtful last container that opens in legal words. Its length makes it look like the story."""
    (chosen,) = taken.nonzero()
    if not len(chosen) or blocks.families[chosen[0]] == blocks.families[chosen[-1]]:
        return
    last = chosen[blocks.families[chosen] == blocks.families[chosen[-1]]]
    if blocks.table["since_legal"][last[0]] <= 1 and chances[last].max() < _SURE_BLOCK:
        taken[last] = False


def _add_neighbours(blocks: Blocks, chances: Vector, taken: Mask) -> None:
    """Take a doubtful paragraph beside a chosen one of the same look, and a doubtful subheading above one."""
    doubtful = ((chances >= _LEAST_SUBHEADING) & ~taken).nonzero()[0].tolist()
    table, families, styles = blocks.table, blocks.families, blocks.styles
    for block in doubtful + doubtful[::-1]:
        kin = [
            n for n in (block - 1, block + 1) if 0 <= n < len(blocks) and taken[n] and families[n] == families[block]
        ]
        if not kin or taken[block] or table["links"][block] > 0.5:
            continue
        if blocks.own_marks[block] & MARKS["heading"]:
            taken[block] = block + 1 in kin and taken[:block].any()
        elif (
            chances[block] >= _LEAST_NEIGHBOUR and blocks.size[block] > _SENTENCE_SIZE and table["ends_sentence"][block]
        ):
            taken[block] = any(styles[number] == styles[block] for number in kin)


def _in_long_run(blocks: Blocks, taken: Mask) -> Mask:
    """Few labelled stories run to hundreds of paragraphs, so where one starts as a story it is followed to its end."""
    if taken.sum() < _SURE_START:
        return taken
    _, runs, lengths = np.unique(blocks.families * len(blocks) + blocks.styles, return_inverse=True, return_counts=True)
    is_story = (lengths > _LONG_STORY) & (np.bincount(runs, taken) >= _SURE_START)
    return is_story[runs] & (blocks.table["links"] < 0.5) & blocks.table["ends_sentence"].astype(bool)


def _next_story(blocks: Blocks, taken: Mask, title: int) -> int:
    """The headline of a story that follows this one, or else the end of the page.

    It has two of three signs: it is an h1, it looks like this story's headline, and a date stands under it.
    """
    if title < 0 or not taken[title:].any():
        return len(blocks)
    is_h1 = blocks.context_marks & MARKS["h1"] > 0
    # In a table or plain divs, a paragraph has the same markup as the headline.
    is_twin = (blocks.styles == blocks.styles[title]) & ~(taken & (blocks.table["ends_sentence"] > 0))
    start = title + int(taken[title:].argmax()) + 1
    for block in (start + (is_h1 | is_twin)[start:].nonzero()[0]).tolist():
        is_dated = blocks.table["is_dated"][block + 1 : block + 1 + _LINES_TO_DATE].any()
        signs = (
            int(is_h1[block]) + int(is_twin[block] and blocks.families[block] != blocks.families[title]) + int(is_dated)
        )
        if signs >= 2 and not blocks.table["is_repeat"][block] and blocks.table["links"][block] < 0.5:
            return block
    return len(blocks)
