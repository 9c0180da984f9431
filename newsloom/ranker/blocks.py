"""What can be said of each block before any model has run."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike, NDArray

from newsloom.page import Block, Page
from newsloom.page.lexicon import finder, lower, meanings
from newsloom.ranker.forest import Vector
from newsloom.ranker.table import Indices, Table
from newsloom.selection import Candidates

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
_ENDS_SENTENCE = np.array([kind in ("stops", "quotes") for kind in ("", *_CHARACTERS)])
_TAGS = {"p": 1, "div": 2, "td": 3, "th": 4, "li": 5, "h1": 6, "h2": 7, "h3": 8, "h4": 9, "h5": 10, "h6": 10}
_CUES = meanings("cues")
_find_cues = finder(_CUES)
_CUE_KINDS = sorted(set(_CUES.values()))
_SECTIONS = ("related", "comments", "legal")
_CUE_COLUMNS = [*(f"says_{kind}" for kind in _CUE_KINDS), *(f"since_{kind}" for kind in _SECTIONS)]
_OPENING = 60
_LONGEST_READ = 1_000
_HEADING_SIZE, _PROSE_SIZE = 40, 50
_FAR = 99
_STEPS = np.arange(_FAR)
# An ideograph says about as much as three letters.
_IDEOGRAPH_WEIGHT = 3


@dataclass(frozen=True, slots=True)
class Blocks:
    table: Table
    size: Vector
    """The amount of text, on one scale for all scripts."""
    own_marks: Indices
    context_marks: Indices
    groups: Indices
    """The first and end block of three ever larger containers around each block: shape (2, 3, blocks)."""
    containers: Indices
    """The first and end block of every container, outer ones before inner: shape (2, containers)."""
    families: Indices
    """Equal for siblings."""
    styles: Indices
    """Equal for blocks that a template gives the same look."""

    def __len__(self) -> int:
        return len(self.size)

    def features(self) -> Table:
        marks = Table.of_marks("own", self.own_marks), Table.of_marks("within", self.context_marks)
        return Table.beside(self.table, *marks)


def running(values: NDArray) -> Vector:
    """Sums from the start, so that `total[end] - total[first]` is the sum over a range of blocks."""
    total = np.zeros(len(values) + 1)
    values.cumsum(out=total[1:])
    return total


def shifted(values: NDArray, by: int) -> Vector:
    """For each block, the value of the one `by` places later; -1 past the page's edge."""
    moved = np.empty(len(values))
    if by > 0:
        moved[:-by], moved[-by:] = values[by:], -1
    else:
        moved[-by:], moved[:-by] = values[:by], -1
    return moved


def read_blocks(page: Page, candidates: Candidates) -> Blocks:
    # A page that shows nothing is read as showing one space, so that no array is empty.
    top = page.boxes[0]
    blocks = page.blocks or [Block(0, "block", " ", top.tag, top.node, 0, top, top, [], 0.0, after_image=False)]
    texts = [block.text[:_LONGEST_READ] for block in blocks]
    markup = _read_markup(blocks, texts)
    own_marks, context_marks = markup.pop("own_marks"), markup.pop("context_marks")
    families, styles, openings = markup.pop("family"), markup.pop("style"), markup.pop("opening")
    groups, containers = _containers(page, families)
    links = np.array([block.link_share for block in blocks])
    size, characters = _read_characters(texts, markup["length"])
    prose = size * (1 - links) * (size > _PROSE_SIZE)
    total = prose.sum() + 1
    dated = {time.span.source for time in candidates.published}
    described = f"{page.stated('og:description')} {page.stated('description')}"
    columns = {
        "size": size,
        "links": links,
        **markup,
        **characters,
        **_read_cues(texts, links, size),
        **_read_surroundings(page.headline, groups, size, links, prose),
        "copies": np.bincount(openings, minlength=len(blocks))[openings],
        "is_repeat": openings < np.arange(len(blocks)),
        "style_prose": np.bincount(styles, prose)[styles] / total,
        "style_count": np.bincount(styles)[styles],
        "sibling_prose": np.bincount(families, prose)[families] / total,
        "is_dated": [block.index in dated and len(block.text) < _OPENING for block in blocks],
        "in_description": [len(text) > 24 and text[8:24] in described for text in texts],
    }
    table = Table.of_columns(len(blocks), columns)
    return Blocks(table, size, own_marks, context_marks, groups, containers, families, styles)


def _read_markup(blocks: list[Block], texts: list[str]) -> dict[str, Indices]:
    styles: dict[tuple, int] = {}
    openings: dict[str, int] = {}
    facts: list[int] = []
    for block, text in zip(blocks, texts, strict=True):
        box, holder = block.box, block.holder
        lines = box.end - box.first
        own, group = box.marks | holder.marks, box if lines > 1 else box.group
        if lines == 1 and box.parent and box.parent is not group:
            own |= box.parent.marks
        style = styles.setdefault((box.tag, box.depth, box.context), len(styles))
        facts += (own, holder.context, group.index, style, openings.setdefault(text[:_OPENING], block.index))
        facts += (len(text), _TAGS.get(box.tag, 0), box.depth, len(block.runs), block.after_image, lines)
    names = ["own_marks", "context_marks", "family", "style", "opening"]
    names += ["length", "tag", "depth", "runs", "after_image", "lines_in_element"]
    return dict(zip(names, np.fromiter(facts, np.int64, len(facts)).reshape(len(blocks), -1).T, strict=True))


def _containers(page: Page, families: Indices) -> tuple[Indices, Indices]:
    count, boxes = len(families), page.boxes
    used = {0, *families.tolist()}
    for index in list(used):
        while (index := boxes[index].group.index) not in used:
            used.add(index)
    kept = [boxes[index] for index in sorted(used)]
    order, *facts = np.array([(box.index, box.first, box.end, box.group.index) for box in kept]).T
    edges = np.minimum(facts[:2], count)
    edges[1, 0] = count
    near, outer = order.searchsorted(families), order.searchsorted(facts[2])
    middle = outer[near]
    return edges.take(np.array([near, middle, outer[middle]]), axis=1), edges


def _read_surroundings(
    headline: int, groups: Indices, size: Vector, links: Vector, prose: Vector
) -> dict[str, ArrayLike]:
    count = len(size)
    index, before, linked, sizes = np.arange(count), running(prose), running(size * links), running(size)
    total = before[-1] + 1
    starts, ends = groups
    by_level = {
        "blocks": ends - starts,
        "prose": (before[ends] - before[starts]) / total,
        "links": (linked[ends] - linked[starts]) / (sizes[ends] - sizes[starts] + 1),
        "has_headline": (starts <= headline) & (headline < ends),
    }
    return {
        "position": index / count,
        "prose_before": before[:-1] / total,
        "page_prose": total,
        "from_headline": index - headline if headline >= 0 else np.nan,
        "prose_from_headline": before[:-1] - before[max(headline, 0)],
        "next_size": shifted(size, 1),
        "previous_links": shifted(links, -1),
        "prose_nearby": before.take(index + 4, mode="clip") - before.take(index - 3, mode="clip"),
        "after_in_group": ends[0] - index,
        **{f"group{level}_{name}": row for name, rows in by_level.items() for level, row in enumerate(rows)},
    }


@cache
def _character_kinds() -> NDArray[np.uint8]:
    """For each character of the Basic Multilingual Plane, its place in `_CHARACTERS`, counted from 1."""
    plane = np.arange(1 << 16, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    kinds = np.zeros(len(plane), np.uint8)
    for kind, pattern in enumerate(_CHARACTERS.values(), 1):
        for found in re.finditer(f"{pattern}+", plane):
            kinds[found.start() : found.end()] = kind
    return kinds


def _read_characters(texts: list[str], lengths: Indices) -> tuple[Vector, dict[str, ArrayLike]]:
    """Each text's size, and what kinds of character it is made of."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), "<u4")
    kinds = _character_kinds().take(codes, mode="clip")
    width, ends = len(_CHARACTERS) + 1, lengths.cumsum()
    cells = (np.arange(len(texts)) * width).repeat(lengths) + kinds
    _, *counts, ideographs = np.bincount(cells, minlength=len(texts) * width).reshape(-1, width).T
    size = lengths + (_IDEOGRAPH_WEIGHT - 1.0) * ideographs
    shares: dict[str, ArrayLike] = dict(zip(_CHARACTERS, counts / size, strict=False))
    return size, shares | {
        "sentences": counts[0],
        "first_character": kinds[ends - lengths],
        "last_character": (last := kinds[ends - 1]),
        "ends_sentence": _ENDS_SENTENCE[last],
    }


def _read_cues(texts: list[str], links: Vector, size: Vector) -> dict[str, ArrayLike]:
    """Which telling phrases each block opens with, and how far back the last heading over comments or links was."""
    openings = [
        text[:_OPENING] if link < 0.9 or len(text) < _HEADING_SIZE else ""
        for text, link in zip(texts, links.tolist(), strict=True)
    ]
    ends = list(accumulate([len(opening) + 1 for opening in openings]))
    says, since = np.zeros((len(_CUE_KINDS), len(texts))), np.full((len(_SECTIONS), len(texts)), _FAR)
    for found in _find_cues(lower("\n".join(["", *openings]))):
        number, kind = bisect(ends, found.start(1)), _CUES[found[1]]
        says[_CUE_KINDS.index(kind), number] += 1
        if kind in _SECTIONS and (kind == "legal" or size[number] < _HEADING_SIZE):
            following = since[_SECTIONS.index(kind), number : number + _FAR]
            np.minimum(following, _STEPS[: len(following)], out=following)
    return dict(zip(_CUE_COLUMNS, (*says, *since), strict=True))
