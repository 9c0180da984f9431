"""One walk over the DOM, which cuts the visible text into blocks."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from turbohtml import Element, Text

from newsloom.page.marks import MARKS, TAG_MARKS, read_marks
from newsloom.page.menus import MENU_MARKS, MENU_TAGS, menu_text
from newsloom.page.sources import Block, Box

_INLINE, _BLOCK, _BREAK, _IMAGE, _UNSEEN, _STAMP = range(6)
_LAYOUTS = {
    _BLOCK: """address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset
        figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main marquee menu nav ol p pre section
        summary table tbody td tfoot th thead tr ul""",
    _BREAK: "br hr",
    _IMAGE: "img video amp-img",
    _UNSEEN: """audio canvas datalist embed head iframe input link map noembed noframes noscript object rp rt script
        select source style svg template textarea title""",
    _STAMP: "time abbr meta relative-time",
}
_LAYOUT = {tag: layout for layout, tags in _LAYOUTS.items() for tag in tags.split()}
_TAGS = {tag: (_LAYOUT.get(tag, _INLINE), TAG_MARKS.get(tag, 0)) for tag in _LAYOUT | TAG_MARKS}
_PLAIN = _INLINE, 0

# Few elements have these, so one query is quicker than asking every element.
_NAMING_ATTRIBUTES = ("itemprop", "role", "data-testid", "data-component")
_NAMED = ", ".join(f"[{attribute}]" for attribute in _NAMING_ATTRIBUTES)
_HIDDEN = '[hidden], [style*="display:none" i], [style*="display: none" i]'
_LINK, _HEADING, _CODE, _MENU = MARKS["link"], MARKS["heading"], MARKS["code"], MARKS["menu"]
_ALWAYS_INHERITED = _LINK | _HEADING | _CODE
_AUTHOR, _DATE = MARKS["author"], MARKS["date"]
_AUTHOR_LINK = re.compile("/(?:author|autor|profile|staff)")
_SHORT_LINE = 150
# Each look for a menu reads all that is inside, so looks within looks would take quadratic time.
_MOST_NESTED_TRIES = 8
_INVISIBLE = re.compile("[\u200b\ufeff\u00ad]")


@dataclass
class Layout:
    blocks: list[Block] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """In document order, so that a parent comes before its children."""
    stamps: list[tuple[Element, int]] = field(default_factory=list)
    """The elements whose attributes may hold a time, each with the number of the block beside it."""


def lay_out(root: Element, *, fold_menus: bool = False) -> Layout:
    """With `fold_menus`, each list of links is one block."""
    layout = Layout()
    blocks, boxes = layout.blocks, layout.boxes
    attribute_marks = _attribute_marks(root)
    runs: list[tuple[str, Box]] = []
    linked = 0
    after_image = False

    def close_block(box: Box, within: int) -> None:
        nonlocal runs, linked, after_image
        if len(runs) == 1:
            raw, holder = runs[0]
        else:
            raw, holder = _join(runs)
        text = raw.strip()
        if within & _CODE:
            text = raw.strip("\n").rstrip()
        elif "  " in text or not text.isprintable():  # Of all white space, only the plain space is printable.
            text = " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())
        if text:
            index = len(blocks)
            share = min(linked / len(text), 1.0) if linked else 0.0
            blocks.append(Block(index, "block", text, box.tag, box.node, index, box, holder, runs, share, after_image))
            after_image = False
        runs, linked = [], 0

    # The parser flattens nesting past 512 levels, which bounds this recursion.
    def visit(box: Box, block_box: Box, within: int, tries: int) -> None:
        nonlocal linked, after_image
        for child in box.node:
            if type(child) is Text:
                data = child.data
                if runs or not data.isspace():
                    runs.append((data, box))
                    if within & _LINK:
                        linked += len(data.strip())
                continue
            if type(child) is not Element:
                continue
            tag = child.tag
            kind, marks = _TAGS.get(tag, _PLAIN)
            if kind == _BLOCK:
                if runs:
                    close_block(block_box, within)
            elif kind == _UNSEEN:
                continue
            elif kind == _BREAK:
                if runs and within & (_HEADING | _CODE):
                    runs.append(("\n", box))
                elif runs:
                    close_block(block_box, within)
            elif kind == _IMAGE:
                after_image = True
                continue
            elif kind == _STAMP:
                layout.stamps.append((child, len(blocks)))
            if attribute := attribute_marks.get(child, 0):
                marks |= attribute
                if attribute & _DATE and kind != _STAMP and child.attr("content"):
                    layout.stamps.append((child, len(blocks)))
            if not len(child):
                continue
            if names := child.attr("class"):
                marks |= read_marks(names)
            if names := child.attr("id"):
                marks |= read_marks(names)
            if tag == "a":
                if (address := child.attr("href")) is None and child.attr("name"):
                    marks ^= _LINK  # An anchor, which old pages leave open around the whole story.
                elif _AUTHOR_LINK.search(address or "") or "author" in (child.attr("rel") or ""):
                    marks |= _AUTHOR
            inner = Box(len(boxes), child, tag, marks, box, len(blocks))
            boxes.append(inner)
            inside = within | marks & _ALWAYS_INHERITED
            if kind == _BLOCK:
                may_fold = tries > 0 and (marks & MENU_MARKS > 0 or tag in MENU_TAGS)
                if may_fold and (menu := menu_text(child, marks)):
                    inner.marks |= _MENU
                    runs.append((menu, inner))
                    linked = len(menu)
                else:
                    visit(inner, inner, inside, tries - may_fold)
                if runs:
                    close_block(inner, inside)
                inner.end = len(blocks)
            else:
                visit(inner, block_box, inside, tries)
                inner.end = len(blocks) + bool(runs)
            if inner.end == inner.first and boxes[-1] is inner:
                boxes.pop()

    top = Box(0, root, root.tag, 0, None, 0)
    boxes.append(top)
    visit(top, top, 0, _MOST_NESTED_TRIES if fold_menus else 0)
    if runs:
        close_block(top, 0)
    top.end = len(blocks)
    # It refers to itself, which would keep the whole page alive until the next garbage collection.
    visit = None  # type: ignore[assignment]
    return layout


def _attribute_marks(root: Element) -> dict[Element, int]:
    found = {
        node: read_marks(" ".join(filter(None, map(node.attr, _NAMING_ATTRIBUTES)))) for node in root.select(_NAMED)
    }
    return found | {node: found.get(node, 0) | MARKS["hidden"] for node in root.select(_HIDDEN)}


def _join(runs: list[tuple[str, Box]]) -> tuple[str, Box]:
    """The text of several runs, and the innermost box around them."""
    while runs[-1][0].isspace():
        runs.pop()
    text = "".join([raw for raw, _ in runs])
    if len(runs) > 1 and len(text) < _SHORT_LINE:
        text = runs[0][0]
        for (before, left), (raw, right) in pairwise(runs):
            text += f" {raw}" if left is not right and _are_apart(before, raw, left, right) else raw
    return text, common_box(runs[0][1], runs[-1][1])


def _are_apart(before: str, after: str, left: Box, right: Box) -> bool:
    """Whether a style sheet must be setting two elements apart, as in <span>Ann Lee</span><time>May 4</time>."""
    last, first = before[-1:], after[:1]
    if len(before) < 2 or not (last.isalnum() and first.isalnum()):
        return False
    return bool(left.marks and right.marks) or (last.islower() and first.isupper()) or (before[-4:] + first).isdigit()


def common_box(one: Box, other: Box) -> Box:
    """The innermost box that holds both."""
    while one is not other:
        if one.index < other.index:
            one, other = other, one
        one = one.parent or one
    return one
