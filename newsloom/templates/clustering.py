"""Which pages share a layout, by their structure and the shape of their URLs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from newsloom.page import Box, Page
from newsloom.records.links import own_url, url_shape
from newsloom.records.tree import ancestors
from newsloom.templates.naming import class_parts

_SAME_LAYOUT = 0.5
_URL_SHARE = 0.15
_COMPARED = 10


@dataclass(frozen=True)
class Fingerprint:
    """A page's layout, without its words."""

    parts: frozenset[str]
    """Each kind of element, with the kind that it lies in."""
    spine: frozenset[str]
    """Those of the parts that lead to the page's longest text."""
    url_shape: str

    @classmethod
    def of(cls, page: Page) -> Fingerprint:
        looks: dict[Box | None, str] = {None: ""}
        for box in page.boxes:
            # The classes of the page's outermost elements tell of the story's subject.
            looks[box] = box.tag + "".join(class_parts(box.node.attr("class") or "")[: box.depth > 1])
        parts = {box: f"{looks[box.parent]} > {looks[box]}" for box in page.boxes if box.end - box.first > 1}
        prose = Counter[Box]()
        for block in page.blocks:
            prose[block.group] += len(block.text) * (block.link_share < 0.5)
        spine = (parts[box] for richest, _ in prose.most_common(1) for box in ancestors(richest) if box in parts)
        return cls(frozenset(parts.values()), frozenset(spine), url_shape(own_url(page)))

    def likeness(self, other: Fingerprint) -> float:
        """From 0 to 1. Every page of a site has its header and footer, so the way to the text counts as much."""
        shared = len(self.parts & other.parts) / (len(self.parts | other.parts) or 1)
        spines = (len(self.spine & other.parts) + len(other.spine & self.parts)) / (
            len(self.spine) + len(other.spine) or 1
        )
        return (1 - _URL_SHARE) * (shared + spines) / 2 + _URL_SHARE * (self.url_shape == other.url_shape)


def cluster_pages(pages: Sequence[Page]) -> list[list[int]]:
    return cluster_layouts([Fingerprint.of(page) for page in pages])


def cluster_layouts(prints: Sequence[Fingerprint], compared: int = _COMPARED) -> list[list[int]]:
    """The pages' numbers, grouped by layout, the largest group first. A page joins the group that it is most like."""
    clusters: list[list[int]] = []
    for number, own in enumerate(prints):
        likeness = [fmean(own.likeness(prints[other]) for other in cluster[:compared]) for cluster in clusters]
        if max(likeness, default=0) >= _SAME_LAYOUT:
            clusters[likeness.index(max(likeness))].append(number)
        else:
            clusters.append([number])
    return sorted(clusters, key=len, reverse=True)
