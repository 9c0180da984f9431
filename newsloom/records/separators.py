"""Omini's five heuristics for the separator between records, as measures of how regularly a series' frames recur."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

from newsloom.page import Box
from newsloom.records.tree import Tree
from newsloom.records.weights import Features

HEURISTICS = ("size deviation", "repeating pair", "known separator", "partial path", "sibling pair")

_SEPARATORS = {"tbody": ("tr",), "table": ("tbody",), "ul": ("li",), "ol": ("li",), "dl": ("dt", "dd")}
_ANYWHERE = ("div", "article", "table", "section")


def separator_features(tree: Tree, cores: Sequence[Box], frames: Sequence[Box]) -> Features:
    if len(frames) < 2:
        return {}
    boxes = tree.page.boxes
    # Counted in elements, since posts differ in length far more than in markup.
    sizes = [
        tree.last[frame] - frame.index - tree.last[core] + core.index for core, frame in zip(cores, frames, strict=True)
    ]
    mean = sum(sizes) / len(sizes)
    known = [frame.tag in _SEPARATORS.get((frame.parent or frame).tag, _ANYWHERE) for frame in frames]
    neighbours = [(one.parent is other.parent, boxes[tree.last[one] + 1].tag) for one, other in pairwise(frames)]
    openings = [(frame.tag, boxes[min(frame.index + 1, tree.last[frame])].tag) for frame in frames]
    return {
        "size deviation": sum([abs(size - mean) for size in sizes]) / (sum(sizes) + 1),
        "repeating pair": _agreement(openings),
        "known separator": sum(known) / len(known),
        "partial path": _agreement([_path(core, frame) for core, frame in zip(cores, frames, strict=True)]),
        "sibling pair": _agreement([pair if pair[0] else number for number, pair in enumerate(neighbours)]),
    }


def _agreement(values: Sequence[Hashable]) -> float:
    return max(Counter(values).values()) / len(values)


def _path(box: Box, frame: Box) -> tuple[str, ...]:
    tags = []
    while box is not frame and box.parent:
        tags.append(box.tag)
        box = box.parent
    return tuple(tags)
