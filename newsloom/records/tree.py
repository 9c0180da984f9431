"""What lies in each element of a page, in a form that answers in constant time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from math import log1p
from typing import Any

from newsloom.page import Box, Page, Source
from newsloom.page.marks import MARKS, marks, name_words
from newsloom.page.text import utf8_size
from newsloom.records.stamps import looks_dated
from newsloom.selection import Span

_PROFILE_LINK = re.compile(r"member|profil|user|/u/|/people/|author|uid[=-]|[?&;]u=|/@|/~")
_DIGITS = re.compile(r"\d+")
_PUNCTUATION = re.compile(r"[.,!?](?: |$)|[。，！？、،؟]")
_PERSON = marks("author", "name")
_DATE = MARKS["date"]
_LINE = 100
_MOST_NAMES = 5


class Tree:
    """The boxes and blocks of a page, or of the part of it that lies in `root`."""

    def __init__(self, page: Page, root: Box | None = None) -> None:
        self.page = page
        self.root = root or page.boxes[0]
        self.blocks = page.blocks[self.root.first : self.root.end]
        self.boxes = [root, *self.inside(root)] if root else page.boxes
        self.memo: dict[str, Any] = {}

    @classmethod
    def of(cls, page: Page) -> Tree:
        if "tree" not in page.memo:
            page.memo["tree"] = cls(page)
        return page.memo["tree"]

    def children(self, box: Box) -> list[Box]:
        return list(self.onwards(self.page.boxes[box.index + 1])) if self.last[box] > box.index else []

    def onwards(self, box: Box) -> Iterator[Box]:
        """The box, and then its later siblings."""
        index, last = box.index, self.last[box.parent or box]
        while index <= last:
            yield (box := self.page.boxes[index])
            index = self.last[box] + 1

    @cached_property
    def last(self) -> dict[Box, int]:
        """The index of each box's last descendant, for the boxes around `root` too."""
        last: dict[Box, int] = {}
        for box in reversed(self.page.boxes):
            last.setdefault(box.parent or box, last.setdefault(box, box.index))
        return last

    def holds(self, outer: Box, inner: Box) -> bool:
        return outer.index <= inner.index <= self.last[outer]

    def inside(self, box: Box) -> list[Box]:
        return self.page.boxes[box.index + 1 : self.last[box] + 1]

    def has_own_lines(self, box: Box) -> bool:
        """Whether a box is more than a part of one line."""
        if box.end > self.root.end or box.end == box.first:
            return False
        return box.end - box.first > 1 or self.page.blocks[box.first].holder.depth >= box.depth

    @cached_property
    def size(self) -> Tally:
        return self._tally(self._sizes)

    @cached_property
    def linked(self) -> Tally:
        return self._tally(size * block.link_share for size, block in zip(self._sizes, self.blocks, strict=True))

    @cached_property
    def prose(self) -> Tally:
        """Text that is neither a link nor a line that the page repeats."""
        return self._tally(
            0 if repeated or size < 25 else size * (1 - block.link_share)
            for size, block, repeated in zip(self._sizes, self.blocks, self._repeated, strict=True)
        )

    @cached_property
    def repeats(self) -> Tally:
        return self._tally(self._repeated)

    @cached_property
    def sentences(self) -> Tally:
        return self._tally(bool(_PUNCTUATION.search(block.text)) for block in self.blocks)

    @cached_property
    def dates(self) -> Tally:
        """Lines that state a time, by their words or, in a language that has no word list, by their markup."""
        marked = self.time_boxes
        return self._tally(
            len(block.text) < _LINE and (block.index in marked or looks_dated(block.text)) for block in self.blocks
        )

    @cached_property
    def time_boxes(self) -> dict[int, Box]:
        """The first element in each line that is marked up as a time."""
        return {
            box.first: box
            for box in reversed(self.boxes)
            if box.marks & _DATE and box.end - box.first == 1
            if box.tag == "time" or box.node.attr("datetime") or "timeago" in (box.node.attr("class") or "")
            if len(box.node.text.strip()) > 3
        }

    @cached_property
    def people(self) -> Tally:
        """Lines that name a person, by their class or by a link to a profile."""
        lines = {
            box.first for box in self.boxes if (box.marks & _PERSON and box.end - box.first < 3) or is_profile_link(box)
        }
        return self._tally(block.index in lines and len(block.text) < _LINE for block in self.blocks)

    @cached_property
    def _sizes(self) -> list[int]:
        return [utf8_size(block.text) for block in self.blocks]

    @cached_property
    def _repeated(self) -> list[bool]:
        shapes = [_DIGITS.sub("", block.text) if len(block.text) < 40 else block.text for block in self.blocks]
        counts = Counter(shapes)
        return [counts[shape] > 1 and len(shape) < _LINE for shape in shapes]

    def _tally(self, values: Iterable[float]) -> Tally:
        return Tally(self.root.first, values)

    def spans(self, box: Box) -> Iterator[Span]:
        """The text in a box. An inline one may hold only part of its first and last lines."""
        for block in self.page.blocks[box.first : box.end]:
            if self.holds(box, block.holder):
                yield whole(block)
            elif inside := [(start, end) for start, end, piece in block.pieces() if self.holds(box, piece)]:
                yield Span(block.index, inside[0][0], inside[-1][1])


class Tally:
    """Sums of one quantity over stretches of blocks."""

    def __init__(self, first: int, values: Iterable[float]) -> None:
        self._sums = [*[0.0] * (first + 1), *accumulate(values)]
        self.total = self._sums[-1]
        self._sums.append(self.total)  # An inline box at the very end may count a block that came to nothing.

    def __call__(self, box: Box) -> float:
        return self._sums[box.end] - self._sums[box.first]

    def between(self, first: int, end: int) -> float:
        return self._sums[end] - self._sums[first] if end > first else 0.0


def is_profile_link(box: Box) -> bool:
    return box.tag == "a" and bool(_PROFILE_LINK.search((box.node.attr("href") or "").lower()))


def ancestors(box: Box | None) -> Iterator[Box]:
    """The box, and then those around it."""
    while box:
        yield box
        box = box.parent


def whole(source: Source) -> Span:
    return Span(source.index, 0, len(source.text))


def names(box: Box) -> tuple[str, ...]:
    """An element's classes, id and microdata name, without their serial numbers."""
    attr = box.node.attr
    return _names(attr("class"), attr("id"), attr("itemprop"))


def look(box: Box | None) -> tuple[str, ...]:
    """An element's tag and first name, which like elements share."""
    return (box.tag, *names(box)[:1]) if box else ()


def box_words(box: Box) -> tuple[str, ...]:
    """The words of an element's class, id and microdata name."""
    attr = box.node.attr
    return _words(attr("class"), attr("id"), attr("itemprop") or attr("data-role"))


@lru_cache(maxsize=1 << 13)
def _words(*names: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for name in names if name for word in name_words(name[:200])))


@lru_cache(maxsize=1 << 13)
def _names(classes: str | None, identifier: str | None, role: str | None) -> tuple[str, ...]:
    found = (classes or "").split()[:_MOST_NAMES] + [f"#{identifier}"] * bool(identifier) + [f"@{role}"] * bool(role)
    return tuple(dict.fromkeys(_DIGITS.sub("0", name) for name in found))


@lru_cache(maxsize=1 << 13)
def mark_features(prefix: str, marked: int) -> dict[str, float]:
    return {f"{prefix}:{name}": 1.0 for name, mark in MARKS.items() if marked & mark}


def scale(amount: float) -> float:
    """A count or a size, brought to about the range of a share."""
    return log1p(max(amount, 0)) / 3
