"""Repetition within one page: series of like elements, and the record that lies around each."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from newsloom.page import Box
from newsloom.page.blocks import common_box
from newsloom.records.tree import Tree

Series = tuple[Box, ...]

_SERIAL = re.compile(r"\d+")
_MOST_NAMES = 5
_LONGEST_LEAD = 8


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    """One post or entry: the blocks `first` to `end`, which may span several sibling elements."""

    core: Box
    """The element that it was found by: a post's text, or an entry's link."""
    frame: Box
    """The largest element around the core that holds no other record's."""
    first: int
    end: int


def find_series(tree: Tree, members: Iterable[Box]) -> list[Series]:
    """Every way to group `members` by what they have in common.

    A class alone finds nested replies and an opening post that stands apart. A path of tags needs no names at all.
    """
    paths: dict[Box | None, int] = {tree.root.parent: 0}
    named: dict[Box | None, tuple[Hashable, ...]] = {tree.root.parent: ()}
    for box in tree.boxes:
        paths[box] = hash((paths[box.parent], box.tag))
        # An element without a name is known by its way down from the nearest that has one.
        named[box] = names(box) or tuple([hash((name, box.tag)) for name in named[box.parent][:2]])
    groups: dict[Hashable, list[Box]] = defaultdict(list)
    for box in members:
        path, own = paths[box], named[box]
        groups[path].append(box)
        for name in own:
            groups[name].append(box)
        groups[path, own].append(box)
        groups[own[:1], named[box.parent][:1]].append(box)
        if box.tag in ("td", "tr") and box.parent:
            groups[path, tree.children[box.parent][-1] is box, None].append(box)
    distinct = dict.fromkeys(tuple(group) for group in groups.values())
    return list(dict.fromkeys(outermost(group) for group in distinct))


def names(box: Box) -> tuple[str, ...]:
    """An element's classes, id and microdata name, without their serial numbers."""
    attr = box.node.attr
    return _names(attr("class"), attr("id"), attr("itemprop") or attr("data-testid") or attr("slot"))


@lru_cache(maxsize=1 << 13)
def _names(classes: str | None, identifier: str | None, role: str | None) -> tuple[str, ...]:
    found = (classes or "").split()[:_MOST_NAMES] + [f"#{identifier}"] * bool(identifier) + [f"@{role}"] * bool(role)
    return tuple(dict.fromkeys(_SERIAL.sub("0", name) for name in found))


def outermost(boxes: Series) -> Series:
    kept = [boxes[0]]
    for box in boxes[1:]:
        if box.first >= kept[-1].end:
            kept.append(box)
    return tuple(kept)


def find_frames(tree: Tree, cores: Sequence[Box]) -> list[Box]:
    """For each core, the largest element around it that holds no other."""
    if len(cores) == 1:
        return [_lone_frame(tree, cores[0])]
    shared = [0, *(common_box(one, other).depth for one, other in pairwise(cores)), 0]
    frames = []
    for box, depths in zip(cores, pairwise(shared), strict=True):
        limit = max(depths) + 1
        while box.depth > limit and box.parent:
            box = box.parent
        frames.append(box)
    return frames


def _lone_frame(tree: Tree, core: Box) -> Box:
    """With no neighbour to bound it, a record ends where it has gained a time and a name."""
    box = core
    while box is not tree.root and box.parent and (box.parent.end - box.parent.first) - (core.end - core.first) < 40:
        box = box.parent
        if tree.dates(box) > tree.dates(core) and tree.people(box) > tree.people(core):
            break
    return box


def cut_records(tree: Tree, cores: Sequence[Box]) -> list[Record]:
    """The records around the cores. Where a heading row or a row of buttons is a frame's sibling, it is taken in."""
    frames = find_frames(tree, cores)
    places = {
        child: (siblings, place)
        for parent in {frame.parent for frame in frames if frame is not tree.root}
        if parent and (siblings := tree.children[parent])
        for place, child in enumerate(siblings)
    }
    lead = _lead(frames, places)
    firsts, floor = [], tree.root.first
    for frame in frames:
        siblings, place = places.get(frame, ([frame], 0))
        start = frame.parent if lead and lead >= place and frame is not tree.root else siblings[max(place - lead, 0)]
        firsts.append(max((start or frame).first, floor))
        floor = frame.end
    ends = [
        following if frame.parent is neighbour.parent else frame.end
        for frame, neighbour, following in zip(frames, frames[1:], firsts[1:], strict=False)
    ]
    tail = min((end - frame.end for end, frame in zip(ends, frames, strict=False)), default=0)
    ends.append(min(frames[-1].end + tail, tree.root.end))
    return [Record(*parts) for parts in zip(cores, frames, firsts, ends, strict=True)]


def _lead(frames: list[Box], places: dict[Box, tuple[list[Box], int]]) -> int:
    """How many siblings before its frame a record starts: as many as stand alike before the first and the second."""
    pair = next(((one, other) for one, other in pairwise(frames) if one.parent is other.parent), None)
    if pair is None:
        return 0
    (siblings, first), (_, second) = places[pair[0]], places[pair[1]]
    lead = 0
    while lead < min(first, second - first - 1, _LONGEST_LEAD):
        if siblings[first - lead - 1].tag != siblings[second - lead - 1].tag:
            break
        lead += 1
    return lead
