"""Repetition within one page: series of like elements, and the record that lies around each."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from newsloom.page import Box
from newsloom.page.blocks import common_box
from newsloom.records.tree import Tree, ancestors, names

Series = tuple[Box, ...]

BYLINE_LINES = 4
"""The most lines that a name and a time take at the head of the element that holds the text."""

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


class Repetition:
    """Every way to group some elements by what they have in common.

    A class alone finds nested replies and an opening post that stands apart. A path of tags needs no names at all.
    """

    def __init__(self, tree: Tree, members: Iterable[Box]) -> None:
        self._places: dict[Box | None, tuple[int, tuple[Hashable, ...]]] = {tree.root.parent: (0, (0,))}
        self.sorts: dict[Box, Hashable] = {}
        """What like elements share: a tag, and their first name or else their way down from a named element."""
        groups: dict[Hashable, list[Box]] = defaultdict(list)
        for box in members:
            path, own = self._place(box)
            self.sorts[box] = box.tag, own[0], _cell_place(tree, box) if box.tag == "td" and not names(box) else None
            groups[path].append(box)
            for name in own:
                groups[name].append(box)
            groups[path, own].append(box)
            groups[own[0], self._places[box.parent][1][0], None].append(box)
            if box.tag in ("td", "tr") and box.parent:
                groups[path, self.sorts[box]].append(box)
                groups[path, box.end == box.parent.end].append(box)
        self.series: list[Series] = list(dict.fromkeys(map(outermost, dict.fromkeys(map(tuple, groups.values())))))

    @cached_property
    def by_sort(self) -> dict[Hashable, list[Box]]:
        by_sort = defaultdict(list)
        for box, sort in self.sorts.items():
            by_sort[sort].append(box)
        return by_sort

    def _place(self, box: Box) -> tuple[int, tuple[Hashable, ...]]:
        """The path of tags to an element, and its names. One without a name is known by the nearest that has some."""
        if (above := self._places.get(box.parent)) is None:
            assert box.parent
            above = self._place(box.parent)
        own: tuple[Hashable, ...] = names(box)
        own = own or tuple([hash((name, box.tag)) for name in above[1][:2]])
        place = self._places[box] = hash((above[0], box.tag)), own
        return place


def _cell_place(tree: Tree, cell: Box) -> Hashable:
    """Where a record takes several rows, its text is in the same cell of the row below the one with the time."""
    row = cell.parent or cell
    before = ancestors(tree.page.blocks[row.first - 1].box if row.first > tree.root.first else None)
    above = next((box for box in before if box.parent is row.parent), None)
    return cell.end == row.end, bool(above and tree.dates(above))


def outermost(boxes: Series) -> Series:
    if len(boxes) == 1:
        return boxes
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
        if parent and (siblings := tree.children(parent))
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
