"""Which links are a listing's entries: the main series, and those that carry it on, such as pinned threads."""

import re
from collections import Counter
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from math import inf

from newsloom.page import Block, Box
from newsloom.page.marks import MARKS
from newsloom.page.text import utf8_size
from newsloom.records.links import host_of, own_url, url_shape, without_fragment
from newsloom.records.separators import separator_features
from newsloom.records.series import Repetition, Series, find_frames
from newsloom.records.tree import Tree, is_profile_link, look, mark_features, names, scale
from newsloom.records.weights import Features, Option, Weights

_MOST_SERIES = 20
_SAMPLE = 12
_LONGEST_TITLE = 90
_HEADING = MARKS["heading"]
_SECTION = re.compile(r"categor|/tags?/|/label/|forumdisplay|viewforum|/\d{4}/\d\d/?$")


class Headlines:
    """The links of a page that have words on them."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.hrefs: dict[Box, str] = {}
        self._sizes: dict[Box, int] = {}
        for box in tree.boxes:
            href = without_fragment((box.node.attr("href") or "").strip()) if box.tag == "a" else ""
            if href and not href.startswith(("javascript:", "mailto:", "tel:")):
                text = " ".join(box.node.text.split())
                if any(map(str.isalpha, text)):
                    self.hrefs[box], self._sizes[box] = href, utf8_size(text)
        self._uses = Counter(self.hrefs.values())
        self._shapes: dict[Box, str] = {}
        self._series = Repetition(tree, self.hrefs).series

    @classmethod
    def of(cls, tree: Tree) -> Headlines:
        if "headlines" not in tree.memo:
            tree.memo["headlines"] = cls(tree)
        return tree.memo["headlines"]

    def find(self, weights: Weights) -> list[Box]:
        main = weights.best("entries", self.main_options, -inf)
        if main is None:
            return []
        more = (
            option.value for option in self.more_options(main) if weights.score("more entries", option.features) > 0
        )
        # Of several links to one page, that of the main series is its title.
        links = {self.hrefs[box]: box for series in [*more, main] for box in reversed(series)}
        return sorted(links.values(), key=lambda box: box.index)

    @cached_property
    def main_options(self) -> list[Option[Series]]:
        richness = {series: self._richness(series) for series in self._series if len(series) > 1}
        richest = nlargest(_MOST_SERIES, richness, key=richness.__getitem__)
        return [
            Option(series, self._features(series) | {"richness": richness[series] / richness[richest[0]]})
            for series in richest
        ]

    def more_options(self, main: Series) -> list[Option[Series]]:
        """The other links that could be titles, grouped by their place in the page."""
        taken = {self.hrefs[box] for box in main}
        shapes = {self._shape(box) for box in main}
        frames = find_frames(self._tree, main)
        within = {line for frame in frames for line in range(frame.first, frame.end)}
        groups: dict[tuple[object, ...], list[Box]] = {}
        for box, href in self.hrefs.items():
            if href not in taken and self._sizes[box] > 10:
                groups.setdefault((box.depth, box.context, look(box), box.first in within), []).append(box)
        model, main_size = main[len(main) // 2], self._mean_size(main)
        options = []
        for group in nlargest(_MOST_SERIES, map(tuple, groups.values()), key=self._richness):
            box = group[0]
            features = self._link_features(group) | {
                "same shape": sum([self._shape(link) in shapes for link in group]) / len(group),
                "same name": bool(names(box)) and look(box) == look(model),
                "same parent": look(box.parent) == look(model.parent),
                "same context": box.context == model.context,
                "same depth": box.depth == model.depth,
                "as long": min(self._mean_size(group) / main_size, 1),
                "as rich": min(self._richness(group) / self._richness(main), 1),
                "within entries": box.first in within,
                "above": box.first < main[0].first,
                "below": box.first > main[-1].first,
            }
            options.append(Option(group, features | mark_features("unlike", box.context & ~model.context)))
        return options

    def _richness(self, series: Series) -> float:
        return sum({self.hrefs[box]: min(self._sizes[box], _LONGEST_TITLE) ** 1.5 for box in series}.values()) ** 0.5

    def _mean_size(self, series: Series) -> float:
        return sum([min(self._sizes[box], _LONGEST_TITLE) for box in series]) / len(series)

    def _shape(self, box: Box) -> str:
        if box not in self._shapes:
            self._shapes[box] = url_shape(self.hrefs[box])
        return self._shapes[box]

    def _link_features(self, series: Series) -> Features:
        tree, sample = self._tree, series[:: len(series) // _SAMPLE + 1]
        hrefs = [self.hrefs[box] for box in sample]
        lines = [title_line(tree, box) for box in sample]
        home = host_of(own_url(tree.page))

        def share(values: list[bool]) -> float:
            return sum(values) / len(sample)

        return {
            "bias": 1.0,
            "count": scale(len(series)),
            "length": scale(self._mean_size(sample)),
            "short": share([self._sizes[box] < 16 for box in sample]),
            "heading": share([bool(line.holder.context & _HEADING) for line in lines]),
            "whole line": share([line.link_share > 0.8 for line in lines]),
            "in prose": share([line.link_share < 0.4 and len(line.text) > 100 for line in lines]),
            "repeated words": share([tree.repeats.between(line.index, line.index + 1) > 0 for line in lines]),
            "distinct": len({self.hrefs[box] for box in series}) / len(series),
            "linked again": share([self._uses[href] > 1 for href in hrefs]),
            "one shape": max(Counter(map(self._shape, sample)).values()) / len(sample),
            "numbered": share([any(map(str.isdigit, href[-80:])) for href in hrefs]),
            "slug": share([href.count("-") > 2 for href in hrefs]),
            "to people": share(list(map(is_profile_link, sample))),
            "to sections": share([bool(_SECTION.search(href)) for href in hrefs]),
            "off site": share([bool(home) and not (host_of(href) or home).endswith(home) for href in hrefs]),
        }

    def _features(self, series: Series) -> Features:
        tree, cores = self._tree, series[:_SAMPLE]
        frames = find_frames(tree, cores)
        gaps = [(one.first, other.first) for one, other in pairwise(cores)]
        lengths = [end - first for first, end in gaps]
        first, end = series[0].first, min(series[-1].end + min(lengths), tree.root.end)
        context, near = -1, -1
        for box in series:
            context &= box.context
            near &= box.marks | (box.parent or box).marks
        features = self._link_features(series) | separator_features(tree, cores, frames)
        return (
            features
            | mark_features("in", context)
            | mark_features("is", near)
            | {
                "dated": sum([tree.dates.between(*gap) > 0 for gap in gaps]) / len(gaps),
                "has person": sum([tree.people.between(*gap) > 0 for gap in gaps]) / len(gaps),
                "text density": scale(
                    sum([tree.size.between(*gap) - tree.linked.between(*gap) for gap in gaps]) / len(gaps)
                ),
                "punctuation": sum([tree.sentences.between(*gap) > 0 for gap in gaps]) / len(gaps),
                "lines each": scale(min(lengths)),
                "gaps vary": scale(max(lengths) / (min(lengths) + 1)),
                "page share": tree.size.between(first, end) / tree.size.total,
                "date share": tree.dates.between(first, end) / (tree.dates.total + 1),
                "prose above": tree.prose.between(0, first) / (tree.prose.total + 1),
                "above headline": end <= tree.page.headline,
            }
        )


def title_line(tree: Tree, link: Box) -> Block:
    """A link around a whole card has its title in a heading, or else in its first long line."""
    lines = tree.page.blocks[link.first : link.end][:8] or tree.page.blocks[-1:]
    if len(lines) == 1:
        return lines[0]
    titled = (line for line in lines if (line.box.marks | line.holder.marks) & (_HEADING | MARKS["title"]))
    return next(titled, None) or max(lines, key=lambda line: min(len(line.text), 25))
