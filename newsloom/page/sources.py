"""The numbered pieces of text that a page is made of."""

from dataclasses import dataclass
from typing import Literal

from turbohtml import Element

from newsloom.page.marks import MARKS, name_words

SourceKind = Literal["block", "title", "meta", "attribute", "json-ld", "json", "url"]

_NOISE = {name: MARKS[name] for name in ("hidden", "comments", "navigation", "footer", "advert", "overlay", "control")}
_HINT_WORDS = 3


@dataclass(slots=True, eq=False)
class Source:
    index: int
    kind: SourceKind
    text: str
    name: str
    """A block's tag, or the key of a meta tag, attribute or JSON value."""
    node: Element | None
    place: int
    """The number of the block that it is, or stands beside; -1 for what has no place in the visible page."""


class Box:
    """An element that holds text, and the blocks `first` to `end` that lie in it."""

    __slots__ = ("context", "depth", "end", "first", "group", "index", "marks", "node", "parent", "tag")

    context: int
    """Its own marks, and those of its ancestors short of the ones that wrap the whole story."""
    group: Box
    """The nearest ancestor that holds more blocks than it does."""

    def __init__(self, index: int, node: Element, tag: str, marks: int, parent: Box | None, first: int) -> None:
        self.index = index
        self.node = node
        self.tag = tag
        self.marks = marks
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.first = self.end = first


@dataclass(slots=True, eq=False)
class Block(Source):
    """A paragraph, heading, cell or line: text that a browser lays out without a break."""

    node: Element
    box: Box
    """The block-level element."""
    holder: Box
    """The innermost element around all of the text."""
    runs: list[tuple[str, Box]]
    """Each text node, with the element that it is in."""
    link_share: float
    after_image: bool

    @property
    def group(self) -> Box:
        """The innermost element that holds this block and others."""
        box = self.box
        return box if box.end - box.first > 1 else box.group

    @property
    def container(self) -> int:
        """A number that sibling paragraphs share."""
        return self.group.index

    @property
    def hint(self) -> str:
        """A few class and id words of the nearest element that has any."""
        box: Box | None = self.holder
        while box and box.tag != "body":
            words = name_words(f"{box.node.attr('class') or ''} {box.node.attr('id') or ''}")
            if telling := [word for word in dict.fromkeys(words) if len(word) > 2]:
                return " ".join(telling[:_HINT_WORDS])
            box = box.parent
        return ""

    @property
    def noise(self) -> str | None:
        """Why plain rules are sure that no field is here, or None."""
        context = self.holder.context
        if context & MARKS["h1"]:
            return None
        for reason, mark in _NOISE.items():
            if context & mark and (reason == "comments" or not self._may_be_field(context)):
                return reason
        return None

    def _may_be_field(self, context: int) -> bool:
        # Bylines and dates stand in story footers and toolbars, and "ad" is in the class of many a story's text.
        if context & (MARKS["author"] | MARKS["date"] | MARKS["published"] | MARKS["info"]):
            return True
        return len(self.text) > 80 and self.link_share < 0.5 and bool(context & MARKS["content"])

    def box_at(self, offset: int) -> Box:
        """The innermost element around a character of `text`."""
        if len(self.runs) == 1:
            return self.holder
        return next((box for _, end, box in self.pieces() if offset < end), self.holder)

    def pieces(self) -> list[tuple[int, int, Box]]:
        """Where each text node starts and ends in `text`."""
        found = []
        end = 0
        for raw, box in self.runs:
            piece = " ".join(raw.split())
            start = self.text.find(piece, end)
            if piece and start >= 0:
                end = start + len(piece)
                found.append((start, end, box))
        return found
