"""Candidates for the time of publication."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from newsloom.page import Block, Page, Source
from newsloom.page.dates import Moment, find_packed_times, find_times
from newsloom.page.lexicon import any_of, lower, meanings
from newsloom.page.marks import MARKS, marks
from newsloom.selection.spans import Candidate, Span

_STAMPS = meanings("stamps")
_STAMP = re.compile(any_of(_STAMPS))
_TIME_KEY = re.compile("date|time|publi|creat|modif|issued|abbr|^url$|^canonical$|^og:url$")
_NOT_A_TIME_KEY = re.compile("publisher|expir|valid|zone|read")
_MODIFIED_KEY = re.compile("modif|update|edit|revis")
_PUBLISHED_KEY = re.compile("pub|creat|issued|release|post")
_DIGITS = re.compile(r"\d\D{0,12}\d")
_REST_OF_NUMBER = re.compile(r"(?<=\d)\d{1,3}")
_LONGEST_LINE, _EDGE = 200, 70
_WORDING_REACH = 28
_NEAR = 10
_MENU = MARKS["menu"]
_ELSEWHERE = marks("related", "comments", "navigation", "overlay", "advert")
# Index pages and long comment threads have hundreds of dates; those far below the first are never the story's.
_MOST_BEFORE_HEADLINE, _MOST_AFTER_HEADLINE, _MOST_STATED = 4, 7, 16


@dataclass(slots=True, eq=False)
class TimeCandidate(Candidate):
    moment: Moment


def propose_times(page: Page) -> list[TimeCandidate]:
    headline = max(page.headline, 0)
    before = _displayed(page, page.blocks[:headline][::-1], _MOST_BEFORE_HEADLINE)
    after = _displayed(page, page.blocks[headline:], _MOST_AFTER_HEADLINE * (1 if headline else 3))
    return sorted(before, key=lambda candidate: (candidate.span.source, candidate.span.start)) + after + _stated(page)


def _displayed(page: Page, blocks: list[Block], most: int) -> list[TimeCandidate]:
    found: list[TimeCandidate] = []
    for block in blocks:
        for offset, stretch in _stretches(page, block):
            if _DIGITS.search(stretch) or (page.fetched_at and len(block.text) < _EDGE):
                found += _in_stretch(page, block, offset, stretch)
        if len(found) >= most:
            break
    return found


def _stretches(page: Page, block: Block) -> list[tuple[int, str]]:
    """The parts of a block that may hold the story's time, each with its offset."""
    text, context = block.text, block.box.context
    is_near = abs(block.index - page.headline) <= _NEAR or abs(block.index - page.lead) <= _NEAR // 3
    if context & _MENU or (not is_near and (context & _ELSEWHERE or (block.link_share > 0.9 and len(text) > _EDGE))):
        return []
    if len(text) <= (_EDGE if text[-1] == "。" else _LONGEST_LINE):
        return [(0, text)]
    # A paragraph can only open with a dateline or close with a stamp.
    opening = [(0, text[: _past_number(text, _EDGE)])] if is_near else []
    if text[-1] in ".。" and not text[-2].isdigit():
        return opening
    tail = _past_number(text, max(len(text) - _EDGE, _EDGE))
    return [*opening, (tail, text[tail:])]


def _past_number(text: str, cut: int) -> int:
    """A cut within a number would make 15 March the 5th, or 2024-03-15 the 1st."""
    rest = _REST_OF_NUMBER.match(text, cut)
    return rest.end() if rest else cut


def _in_stretch(page: Page, block: Block, offset: int, stretch: str) -> Iterator[TimeCandidate]:
    moments = find_times(stretch, page)
    previous_end = 0
    for moment in moments:
        lead_in = stretch[max(previous_end, moment.start - _WORDING_REACH) : moment.start]
        if not previous_end and not lead_in and block.index and len(page.blocks[block.index - 1].text) < 20:
            lead_in = page.blocks[block.index - 1].text
        role = _worded_role(lead_in)
        if role is None and (moment is moments[-1] or not lead_in.strip()) and len(stretch) - moment.end < 6:
            role = _worded_role(stretch[moment.end :])  # Japanese puts the word after the time.
        span = Span(block.index, offset + moment.start, offset + moment.end)
        yield TimeCandidate(span, stretch[moment.start : moment.end], role or _marked_role(block.holder.marks), moment)
        previous_end = moment.end


def _worded_role(text: str) -> str | None:
    said = _STAMP.findall(lower(text))
    return _STAMPS[said[-1]] if said else None


def _marked_role(around: int) -> str | None:
    return "published" if around & MARKS["published"] else "modified" if around & MARKS["modified"] else None


def _stated(page: Page) -> list[TimeCandidate]:
    sources = [source for source in page.metadata if _is_time_key(source.name)]
    # Time elements near the headline come before those of teasers and comments.
    nearest = sorted(sources, key=lambda source: abs(source.place - page.headline) if source.place >= 0 else 0)
    kept = sorted(nearest[:_MOST_STATED], key=lambda source: source.index)
    texts = {source.text for source in kept}
    read = {text: find_times(text[:_LONGEST_LINE], page) or find_packed_times(text) for text in texts}
    found = []
    for source in kept:
        if moments := read[source.text]:
            moment = moments[0]
            span = Span(source.index, moment.start, moment.end)
            found.append(TimeCandidate(span, source.text[span.start : span.end], _stated_role(page, source), moment))
    return found


def _stated_role(page: Page, source: Source) -> str | None:
    if _MODIFIED_KEY.search(source.name.lower()):
        return "modified"
    if _PUBLISHED_KEY.search(source.name.lower()):
        return "published"
    if source.kind != "attribute" or source.place < 0:
        return None
    # A bare time element means what the words before it say.
    block = page.blocks[source.place]
    for start, _, box in block.pieces():
        if box.node == source.node:
            return _worded_role(block.text[max(start - _WORDING_REACH, 0) : start + 12]) or _marked_role(box.marks)
    return None


@lru_cache(maxsize=1024)
def _is_time_key(name: str) -> bool:
    return bool(_TIME_KEY.search(name)) and not _NOT_A_TIME_KEY.search(name)
