"""The counts in a record, known by the word beside each, by its class, or by its column's heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from newsloom.page import Block, Box, Page
from newsloom.page.lexicon import lower
from newsloom.records.counts import COUNT, COUNTED, what_is_counted
from newsloom.records.stamps import find_stamps, looks_dated
from newsloom.records.tree import ancestors, box_words
from newsloom.selection import Span

_NAMED = {
    "replies": re.compile(r"repl|comment|answer|\bposts\b"),
    "views": re.compile(r"\bviews\b|view ?(?:count|num)|\bhits\b"),
    "likes": re.compile(r"\blikes?\b|vote|kudo|thank|\bscore\b|reaction"),
}
_LONGEST_LINE, _LONGEST_UNIT = 120, 10
_DIGIT = re.compile(r"\d")
_BETWEEN = " :：.()（）"


def find_counts(page: Page, lines: Sequence[Block], columns: Sequence[str] = ()) -> dict[str, Span]:
    """`columns` says what the bare numbers count, in their order, where the lines themselves do not."""
    found: dict[str, Span] = {}
    bare: list[Span] = []
    label_first: bool | None = None
    for place, block in enumerate(lines):
        numbers = list(_numbers(page, block))
        for span in numbers:
            meaning = _worded(block, span, numbers) or (
                _named(block.box_at(span.start)) if _stands_alone(block, span) else None
            )
            if not meaning and span.end - span.start == len(block.text):
                above, below = (_label(lines, place + step) for step in (-1, 1))
                if label_first is None and (above or below):
                    label_first = bool(above)
                meaning = above if label_first else below
            if meaning:
                found.setdefault(meaning, span)
            elif not any(map(str.isalpha, block.text[: span.start] + block.text[span.end :])):
                bare.append(span)
    missing = [column for column in columns if column not in found]
    return dict(zip(missing, bare, strict=True)) | found if len(missing) == len(bare) else found


def _numbers(page: Page, block: Block) -> Iterator[Span]:
    if (
        len(block.text) <= _LONGEST_LINE
        and _DIGIT.search(block.text)
        and (numbers := list(COUNT.finditer(lower(block.text))))
    ):
        stamps = find_stamps(page, block) if len(block.text) > 6 and looks_dated(block.text) else []
        for number in numbers:
            span = Span(block.index, *number.span())
            if not any(map(span.overlaps, stamps)):
                yield span


def _worded(block: Block, span: Span, numbers: Sequence[Span]) -> str | None:
    """In "Replies: 3 Views: 40" each word comes first, and in "3 replies 40 views" last."""
    text = lower(block.text)
    before = after = None
    first = None
    for word in COUNTED.finditer(text):
        first = first or word
        if word.end() <= span.start and not text[word.end() : span.start].strip(_BETWEEN):
            before = word[0]
        elif word.start() >= span.end and not text[span.end : word.start()].strip(" +次条條个個件"):
            after = word[0]
    if before and after and first:
        follows_number = any(0 <= first.start() - number.end <= 2 for number in numbers)
        after = after if follows_number and not {":", "："} & set(text[first.end() :][:2]) else None
    chosen = after or before
    return what_is_counted(chosen)[0] if chosen else None


def _stands_alone(block: Block, span: Span) -> bool:
    """Unlike the numbers in "Liked by ann99, Bo and 3 others", which are not how many liked it."""
    start, end = next((piece[:2] for piece in block.pieces() if span.start < piece[1]), (span.start, span.end))
    is_in_word = block.text[start : span.start][-1:].isalpha()
    return not is_in_word and (end - start) - (span.end - span.start) < _LONGEST_UNIT and ", " not in block.text[:start]


def _named(box: Box) -> str | None:
    for near in islice(ancestors(box), 3):
        if near.end - near.first > 2:
            break
        said = f"{' '.join(box_words(near))} {lower(near.node.attr('title') or near.node.attr('aria-label') or '')}"
        if len(meanings := [meaning for meaning, pattern in _NAMED.items() if pattern.search(said)]) == 1:
            return meanings[0]
    return None


def _label(lines: Sequence[Block], place: int) -> str | None:
    if 0 <= place < len(lines) and COUNTED.fullmatch(text := lower(lines[place].text).strip(_BETWEEN)):
        return what_is_counted(text)[0]
    return None
