"""Candidates for the authors: one for each name, with the role that the page gives it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from newsloom.page import Block, Box, Page, Source
from newsloom.page.lexicon import lower
from newsloom.page.marks import MARKS, marks
from newsloom.page.names import (
    CREDIT_WORD,
    LONGEST_BYLINE,
    Mention,
    find_mentions,
    is_outlet,
    name_likeness,
    opening_role,
)
from newsloom.selection.spans import Candidate, Span
from newsloom.selection.times import TimeCandidate

_KEY_ROLES = {
    "editor": "editor",
    "translator": "translator",
    "author|creator|byl|writer": "author",
    "^source$": "source",
}
_NOT_A_NAME_KEY = re.compile("twitter|url|link|_id|image|mail|description|authoriz")
_LONGEST_LINE, _EDGE = 160, 60
_SIGNATURE = 50
_PARAGRAPH = 60
_MOST_LINES, _MOST_STATED = 11, 20
_PAST_LEAD = 5
_LONGEST_PAGE = 1_500
_OPENING_BRACKET = re.compile(r"[(（【〔\[][^()（）【】〔〕\[\]]{2,50}[)）】〕\]]")
_CLOSING_BRACKET = re.compile(_OPENING_BRACKET.pattern + r"[\s.。]*$")
_LAST_SENTENCE = re.compile(r"[.。！？!?][”」»\"]?\s?([^.。！？!?]{2,50})[.。]?$")
# As in "MOSCOW, 4 Jan - Agency, Ann Lee. The council..."
_IN_DATELINE = re.compile(r"[(—–-][^(),.]{2,30}, ((?:[^\W\d_a-zа-я][^\W\d_]+,? ?){2,6})[.)]")
_AUTHOR = MARKS["author"]
_MENU = MARKS["menu"]
_TEASERS = marks("related", "promotion")
_FURNITURE = marks("navigation", "comments", "advert", "overlay", "control")


@dataclass(slots=True, eq=False)
class PersonCandidate(Candidate):
    mention: Mention
    box: Box | None
    """The element that the name is displayed in."""


def propose_people(page: Page, times: list[TimeCandidate]) -> list[PersonCandidate]:
    sources = [source for source in page.metadata if _key_role(source.name)]
    mentions = {text: find_mentions(text[:LONGEST_BYLINE]) for text in {source.text for source in sources}}
    stated = [_in_metadata(source, mention) for source in sources for mention in mentions[source.text]]
    dates: dict[int, list[tuple[int, int]]] = {}
    for time in times:
        dates.setdefault(time.span.source, []).append((time.span.start, time.span.end))
    displayed: list[PersonCandidate] = []
    lines = 0
    names = {candidate.text for candidate in stated[:4]}
    for block, start, end in _likely_lines(page, dates, names):
        read = _in_block(page, block, start, end, dates.get(block.index, []))
        found = [person for person in read if person.text in names or _may_be_credit(person)]
        displayed += found
        lines += bool(found)
        if lines == _MOST_LINES:
            break
    return displayed + stated[:_MOST_STATED]


def _may_be_credit(person: PersonCandidate) -> bool:
    """Words that look like no one's name need the page's wording or markup behind them."""
    if person.role == "place":
        return name_likeness(person.text) > 1
    is_marked = person.box and person.box.context & _AUTHOR
    return bool(person.role or is_marked or name_likeness(person.text) or is_outlet(person.text))


@lru_cache(maxsize=1024)
def _key_role(name: str) -> str | None:
    if _NOT_A_NAME_KEY.search(name):
        return None
    return next((role for pattern, role in _KEY_ROLES.items() if re.search(pattern, name)), None)


def _in_metadata(source: Source, mention: Mention) -> PersonCandidate:
    span, role = Span(source.index, mention.start, mention.end), mention.role or _key_role(source.name)
    return PersonCandidate(span, source.text[span.start : span.end], role, mention, None)


def _likely_lines(page: Page, dates: dict[int, list], stated: set[str]) -> Iterator[tuple[Block, int, int]]:
    """The stretches of visible text where a credit may stand, from a little above the headline downwards."""
    headline = page.headline
    since_paragraph = 99
    top = min(headline, page.lead) if page.lead >= 0 else headline
    for block in page.blocks[max(top - 6, 0) :][:_LONGEST_PAGE]:
        text, index, context = block.text, block.index, block.holder.context
        length = len(text)
        since_paragraph += 1
        marked = context & _AUTHOR or (len(block.runs) > 1 and any(box.marks & _AUTHOR for _, box in block.runs))
        if length < 2 or context & _MENU or (context & _FURNITURE and (not marked or context & MARKS["comments"])):
            continue
        if context & _TEASERS and index > max(headline, page.lead) + _PAST_LEAD and not marked:
            continue
        is_line = length <= _LONGEST_LINE and "。" not in text
        if marked and (length <= LONGEST_BYLINE // 2 or index == headline + 1):
            yield block, 0, min(length, LONGEST_BYLINE // 2)
        elif block.link_share > 0.9 and length > 30:
            continue
        elif is_line and (
            (index in dates and length < 100)
            or (length <= _SIGNATURE and _is_placed_like_byline(page, block, dates, since_paragraph))
            or _has_credit_word(text)
            or text in stated
            or (length <= _SIGNATURE and opening_role(page.blocks[index - 1].text))
        ):
            yield block, 0, length
        elif length > 20:
            if abs(index - page.lead) <= 1 and (dateline := _IN_DATELINE.search(text, 0, 2 * _EDGE)):
                yield block, *dateline.span(1)
            else:
                yield from _ends_of_paragraph(block)
        if length > _PARAGRAPH and block.link_share < 0.5:
            since_paragraph = 0


def _is_placed_like_byline(page: Page, block: Block, dates: dict[int, list], since_paragraph: int) -> bool:
    index, headline = block.index, page.headline
    if -2 <= index - headline <= 4 or 0 < page.lead - index <= 3:
        return index != headline
    if index - headline < 20 and (index - 1 in dates or index + 1 in dates):
        return True
    return since_paragraph <= 2 and block.link_share < 0.5 and not block.box.marks & MARKS["heading"]


def _has_credit_word(text: str) -> bool:
    """A lone Chinese character counts only where it is not part of a longer word."""
    found = CREDIT_WORD.search(text := lower(text[:_EDGE]))
    while found and len(found[0]) == 1 and text[found.end() : found.end() + 1].isalpha():
        found = CREDIT_WORD.search(text, found.end())
    return bool(found)


def _ends_of_paragraph(block: Block) -> Iterator[tuple[Block, int, int]]:
    """Agencies and Chinese papers credit the writer in brackets in the lead, or after the last sentence."""
    text = block.text
    opening = _OPENING_BRACKET.search(text, 0, _EDGE + 20)
    opens = opening and opening.start() < 30 and (opening.start() == 0 or not text.isascii())
    if opening and opens:
        yield block, *opening.span()
    elif text[0] > "\u2fff" and _has_credit_word(text[:20]):
        yield block, 0, min(len(re.split("[，。]", text[:40])[0]), 30)
    tail = max(len(text) - _EDGE, opening.end() if opening and opens else 0)
    if text[-1] == "." and text[-2].isalpha():
        return
    if closing := _CLOSING_BRACKET.search(text, tail):
        yield block, *closing.span()
    elif (last := _LAST_SENTENCE.search(text, tail)) and (
        text[-1].isalpha() or (text[-1] == "。" and _has_credit_word(last[1][-5:]))
    ):
        yield block, *last.span(1)


def _in_block(
    page: Page, block: Block, start: int, end: int, dates: list[tuple[int, int]]
) -> Iterator[PersonCandidate]:
    pieces = block.pieces() if len(block.runs) > 1 else [(0, len(block.text), block.holder)]
    cuts = [*dates, *((edge, edge) for edge, _, _ in pieces[1:])]
    cuts = [(first - start, last - start) for first, last in cuts if start <= first and last <= end]
    # The role word may have a line of its own.
    role_above = opening_role(page.blocks[block.index - 1].text) if block.index else None
    for mention in find_mentions(block.text[start:end], cuts, role_above):
        span = Span(block.index, start + mention.start, start + mention.end)
        box = next((box for _, last, box in pieces if span.start < last), block.holder)
        yield PersonCandidate(span, block.text[span.start : span.end], mention.role, mention, box)
