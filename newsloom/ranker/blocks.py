"""What can be said of each block before any model has run."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from newsloom.page import Block, Page
from newsloom.page.lexicon import any_of, lower, meanings
from newsloom.page.marks import MARKS
from newsloom.ranker.forest import Vector
from newsloom.ranker.table import Indices, Table

_CHARACTERS = {
    "stops": "[.!?。！？؟।…]",
    "commas": "[,;，、；،]",
    "digits": r"\d",
    "capitals": "[A-ZÀ-ÞΑ-ΩЀ-Я]",
    "spaces": " ",
    "colons": "[:：]",
    "quotes": "[\"“”„«»「」『』’']",
    "brackets": r"[()\[\]（）【】〔〕]",
    "bars": "[|/／>»·•©@_]",
    "ideographs": "[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]",
}
_TAGS = {"p": 1, "div": 2, "td": 3, "th": 4, "li": 5, "h1": 6, "h2": 7, "h3": 8, "h4": 9, "h5": 10, "h6": 10}
_CUES = meanings("cues")
_CUE = re.compile(any_of(_CUES))
_CUE_KINDS = sorted(set(_CUES.values()))
_CUE_REACH = 70
_LONGEST_READ = 2_000
# An ideograph says about as much as three letters.
_IDEOGRAPH_WEIGHT = 3


@dataclass(frozen=True, slots=True)
class Blocks:
    table: Table
    size: Vector
    """The amount of text, on one scale for all scripts."""
    own_marks: NDArray[np.uint64]
    context_marks: NDArray[np.uint64]
    groups: Indices
    """For three levels of ever larger containers, the first and end block of each block's: shape (3, 2, blocks)."""
    containers: Indices
    """The first and end block of every container, in document order: shape (2, containers)."""
    styles: Indices
    """Equal for blocks that a template gives the same look."""

    def __len__(self) -> int:
        return len(self.size)

    def features(self, rows: Indices) -> Table:
        marks = Table.of_marks("own", self.own_marks[rows]), Table.of_marks("within", self.context_marks[rows])
        return Table.beside(self.table.take(rows), *marks)


def running(values: NDArray) -> Vector:
    """Sums from the start, so that `total[end] - total[first]` is the sum over a range of blocks."""
    total = np.zeros(len(values) + 1)
    np.cumsum(values, out=total[1:])
    return total


def shifted(values: NDArray, by: int) -> Vector:
    """For each block, the value of the one `by` places later; -1 past the page's edge."""
    moved = np.full(len(values), -1.0)
    if by > 0:
        moved[:-by] = values[by:]
    else:
        moved[-by:] = values[:by]
    return moved


def read_blocks(page: Page) -> Blocks:
    # A page that shows nothing is read as showing one space, so that no array is empty.
    top = page.boxes[0]
    blocks = page.blocks or [Block(0, "block", " ", top.tag, top.node, 0, top, top, [], 0.0, after_image=False)]
    count = len(blocks)
    texts = [block.text[:_LONGEST_READ] for block in blocks]
    styles: dict[tuple, int] = {}
    seen: dict[str, int] = {}
    facts = []
    for block, text in zip(blocks, texts, strict=True):
        box, holder, near = block.box, block.holder, block.group
        own = (
            box.marks | holder.marks | (box.parent or box).marks * (box.end - box.first == 1 and box.parent is not near)
        )
        style = styles.setdefault((box.tag, box.depth, box.context), len(styles))
        facts += (own, holder.context, near.index, style, seen.setdefault(text, len(seen)), len(text))
        facts += (_TAGS.get(box.tag, 0), box.depth, len(block.runs), block.after_image, box.end - box.first)
    own_marks, context, near_box, style_of, text_of, length, tag, depth, runs, after_image, lines = (
        np.array(facts, np.int64).reshape(count, 11).T
    )
    groups, containers = _containers(page, near_box)
    links = np.array([block.link_share for block in blocks])
    counts, first, last = _count_characters(texts, length)
    size = length + (_IDEOGRAPH_WEIGHT - 1.0) * counts["ideographs"]
    prose = size * (1 - links) * (size > 50)
    total, before, linked, sizes = prose.sum() + 1, running(prose), running(size * links), running(size)
    index = np.arange(count)
    columns = {
        "size": size,
        "length": length,
        "links": links,
        **{name: counted / size for name, counted in counts.items() if name != "ideographs"},
        "sentences": counts["stops"],
        "first_character": first,
        "last_character": last,
        "tag": tag,
        "depth": depth,
        "runs": runs,
        "after_image": after_image,
        "lines_in_element": lines,
        "copies": np.bincount(text_of)[text_of],
        "position": index / max(count, 1),
        "prose_before": before[:-1] / total,
        "page_prose": total,
        "from_headline": index - page.headline if page.headline >= 0 else np.nan,
        "prose_from_headline": before[:-1] - before[max(page.headline, 0)],
        "style_prose": np.bincount(style_of, prose)[style_of] / total,
        "style_count": np.bincount(style_of)[style_of],
        "previous_size": shifted(size, -1),
        "next_size": shifted(size, 1),
        "previous_links": shifted(links, -1),
        "next_links": shifted(links, 1),
        "prose_nearby": before[np.minimum(index + 4, count)] - before[np.maximum(index - 3, 0)],
        "in_description": _in_description(page, texts),
        **_cues(texts, links, context),
    }
    for level, (start, end) in enumerate(groups):
        columns[f"group{level}_blocks"] = end - start
        columns[f"group{level}_prose"] = (before[end] - before[start]) / total
        columns[f"group{level}_links"] = (linked[end] - linked[start]) / (sizes[end] - sizes[start] + 1)
        columns[f"group{level}_has_headline"] = (start <= page.headline) & (page.headline < end)
    columns["sibling_prose"] = np.bincount(near_box, prose)[near_box] / total
    columns["after_in_group"], columns["before_in_group"] = groups[0, 1] - index, index - groups[0, 0]
    table = Table.of_columns(count, columns)
    return Blocks(table, size, own_marks.astype(np.uint64), context.astype(np.uint64), groups, containers, style_of)


def _containers(page: Page, near: Indices) -> tuple[Indices, Indices]:
    boxes = (
        np.array([number for box in page.boxes for number in (box.first, box.end, box.group.index)]).reshape(-1, 3).T
    )
    edges, outer = np.minimum(boxes[:2], len(near)), boxes[2]
    edges[1, 0] = len(near)
    groups = np.stack([edges[:, near], edges[:, outer[near]], edges[:, outer[outer[near]]]])
    return groups, edges[:, np.unique(np.concatenate([[0], outer, near]))]


@cache
def _character_kinds() -> NDArray[np.uint8]:
    """For each character of the Basic Multilingual Plane, its place in `_CHARACTERS`, counted from 1."""
    plane = "".join(map(chr, range(1 << 16)))
    kinds = np.zeros(len(plane), np.uint8)
    for kind, pattern in enumerate(_CHARACTERS.values(), 1):
        for found in re.finditer(f"{pattern}+", plane):
            kinds[found.start() : found.end()] = kind
    return kinds


def _count_characters(texts: list[str], lengths: Indices) -> tuple[dict[str, Indices], NDArray, NDArray]:
    """How many characters of each kind each text has, and the kinds of its first and last."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), "<u4")
    kinds = _character_kinds().take(codes, mode="clip")
    width, ends = len(_CHARACTERS) + 1, np.cumsum(lengths)
    cells = np.repeat(np.arange(len(texts)) * width, lengths) + kinds
    counts = np.bincount(cells, minlength=len(texts) * width).reshape(-1, width).T
    return dict(zip(_CHARACTERS, counts[1:], strict=True)), kinds[ends - lengths], kinds[ends - 1]


def _in_description(page: Page, texts: list[str]) -> list[bool]:
    """The description is most often the standfirst or the lead."""
    described = f"{page.stated('og:description')} {page.stated('description')}"
    return [len(text) > 24 and text[8:24] in described for text in texts]


def _cues(texts: list[str], links: Vector, context: Indices) -> dict[str, Vector]:
    """Which telling phrases each block opens with, and how far back the last heading over comments or links was."""
    found = np.zeros((len(_CUE_KINDS), len(texts)))
    worth_reading = ((links < 0.9) | (context & MARKS["item"] == 0)) & (context & MARKS["navigation"] == 0)
    for number in np.flatnonzero(worth_reading).tolist():
        for phrase in _CUE.findall(lower(texts[number][:_CUE_REACH])):
            found[_CUE_KINDS.index(_CUES[phrase]), number] = 1
    cues = {f"says_{kind}": column for kind, column in zip(_CUE_KINDS, found, strict=True)}
    index = np.arange(len(texts))
    is_short = np.array([len(text) < 30 for text in texts], bool)
    for kind in ("related", "comments"):
        cues[f"since_{kind}"] = np.minimum(
            index - np.maximum.accumulate(np.where(is_short & (cues[f"says_{kind}"] > 0), index, -99)), 99
        )
    return cues
