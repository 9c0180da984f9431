"""Where blocks and candidates lie in relation to the story, as the first model sees it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from newsloom.page.marks import MARKS
from newsloom.ranker.blocks import Blocks, running, shifted
from newsloom.ranker.forest import Vector
from newsloom.ranker.table import Indices, Table

# A block that the first model gives less than this is not looked at again.
_HOPELESS = 0.015
_BLOCK_FACTS = (
    "size",
    "links",
    "tag",
    "style_count",
    "copies",
    "after_image",
    "last_character",
    "previous_size",
    "next_size",
    "previous_links",
    "next_links",
    "group0_blocks",
    "group0_links",
    "group1_links",
    "since_comments",
    "since_related",
    "says_caption",
    "says_legal",
    "position",
)


@dataclass(frozen=True, slots=True)
class Story:
    blocks: Blocks
    chances: Vector
    """The first model's chance that each block is in the body."""
    mass: Vector
    """The share of the expected body that lies before each block."""
    first: int
    middle: int
    last: int

    @staticmethod
    def of(blocks: Blocks, chances: Vector) -> "Story":
        mass = running(chances * chances * blocks.size)
        mass /= mass[-1] + 1e-9
        likely = np.flatnonzero(chances >= min(0.5, chances.max(initial=0)))
        first, last = likely[[0, -1]] if len(likely) else (0, 0)
        return Story(blocks, chances, mass, first, min(int(np.searchsorted(mass, 0.5)), len(blocks)) - 1, last)

    def hopeful(self) -> Indices:
        return np.flatnonzero(self.chances >= min(_HOPELESS, self.chances.max(initial=0) / 4))

    def body_features(self, rows: Indices, title: int) -> Table:
        """Neighbours, containers and blocks of the same look vote on each block."""
        blocks, chances, mass = self.blocks, self.chances, self.mass
        share, counted = np.diff(mass), running(chances)
        index = np.arange(len(blocks))
        is_likely = chances > 0.5
        likely_before = np.maximum.accumulate(np.where(is_likely, index, -999))
        likely_after = np.minimum.accumulate(np.where(is_likely, index, len(blocks) + 999)[::-1])[::-1]
        siblings = blocks.groups[0, 0] * (len(blocks) + 1) + blocks.groups[0, 1]
        family = np.unique(siblings, return_inverse=True)[1]
        columns: dict[str, ArrayLike] = {
            "chance": chances[rows],
            "best_chance": chances.max(),
            "expected_size": chances @ blocks.size,
            "share": share[rows],
            "mass_before": mass[rows],
            "mass_after": 1 - mass[rows + 1],
            **{f"chance_at_{by}": shifted(chances, by)[rows] for by in (-2, -1, 1, 2)},
            "gap_before": rows - shifted(likely_before, -1)[rows],
            "gap_after": shifted(likely_after, 1)[rows] - rows,
            "to_first": rows - self.first,
            "to_last": rows - self.last,
            **self._kinship("title", title, rows),
            **self._kinship("middle", self.middle, rows),
        }
        for name, kin in (("style", blocks.styles), ("sibling", family)):
            columns[f"{name}_mass"] = np.bincount(kin, share)[kin[rows]]
            columns[f"{name}_chance"] = (np.bincount(kin, chances) / np.bincount(kin))[kin[rows]]
        for level, (start, end) in enumerate(blocks.groups[:, :, rows]):
            columns[f"group{level}_mass"] = mass[end] - mass[start]
            columns[f"group{level}_chance"] = (counted[end] - counted[start]) / np.maximum(end - start, 1)
        columns["depth_from_middle"] = blocks.table["depth"][rows] - blocks.table["depth"][self.middle]
        return Table.beside(blocks.features(rows), Table.of_columns(len(rows), columns | self._between(title, rows)))

    def place_features(self, places: Indices, title: int) -> Table:
        """For candidates in or beside the blocks `places`. One with no place, -1, has no values."""
        blocks = self.blocks
        rows = np.maximum(places, 0)
        columns: dict[str, ArrayLike] = {
            "chance": self.chances[rows],
            "mass_before": self.mass[rows],
            "mass_after": 1 - self.mass[rows + 1],
            "to_first": rows - self.first,
            "to_last": rows - self.last,
            **self._kinship("title", title, rows),
            **self._kinship("middle", self.middle, rows),
            **self._between(title, rows),
            **{name: blocks.table[name][rows] for name in _BLOCK_FACTS},
        }
        table = Table.beside(Table.of_columns(len(rows), columns), Table.of_marks("within", blocks.context_marks[rows]))
        table.rows[places < 0] = np.nan
        return table

    def _kinship(self, name: str, anchor: int, rows: Indices) -> dict[str, ArrayLike]:
        """How far each row is from the block `anchor`, along the page and through the tree."""
        starts, ends = self.blocks.containers
        holds = (starts <= max(anchor, 0)) & (max(anchor, 0) < ends)
        starts, ends = starts[holds], ends[holds]
        shared = np.minimum(np.searchsorted(starts, rows, "right"), np.searchsorted(-ends, -rows)) - 1
        start, end = starts[shared], ends[shared]
        known = 1.0 if anchor >= 0 else np.nan
        return {
            f"from_{name}": (rows - anchor) * known,
            f"levels_to_{name}": (len(starts) - shared) * known,
            f"blocks_with_{name}": (end - start) * known,
            f"mass_with_{name}": (self.mass[end] - self.mass[start]) * known,
        }

    def _between(self, title: int, rows: Indices) -> dict[str, ArrayLike]:
        """What lies between the headline and each row: another headline starts another story."""
        anchor = title if title >= 0 else self.first
        blocks = self.blocks
        h1s = running(blocks.context_marks & np.uint64(MARKS["h1"]) > 0)
        twins = running(blocks.styles == blocks.styles[anchor]) * (title >= 0)
        linked = running(blocks.table["links"] > 0.7)
        return {
            f"{name}_from_title": total[rows] - total[anchor + 1]
            for name, total in (("h1s", h1s), ("twins", twins), ("links", linked), ("mass", self.mass))
        }
