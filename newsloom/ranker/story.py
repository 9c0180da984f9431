"""Where blocks and candidates lie in relation to the story, as the first model sees it."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from newsloom.page.marks import MARKS
from newsloom.ranker.blocks import Blocks, running, shifted
from newsloom.ranker.forest import Vector
from newsloom.ranker.table import Indices, Table

# A block that the first model gives less than this is not looked at again.
_HOPELESS = 0.015
_FAR = 999


class Story:
    """Every table here has one row for each block."""

    def __init__(self, blocks: Blocks, chances: Vector) -> None:
        self.blocks = blocks
        self.chances = chances
        self._index = np.arange(len(blocks))
        self._mass = running(chances * chances * blocks.size)
        self._mass /= self._mass[-1] + 1e-9
        self._best = float(chances.max())
        (likely,) = (chances >= min(0.5, self._best)).nonzero()
        self._first, self._last = int(likely[0]), int(likely[-1])
        self._middle = min(int(self._mass.searchsorted(0.5)), len(blocks)) - 1
        is_text = (blocks.own_marks & MARKS["menu"] == 0) & (blocks.size > 1)
        self.hopeful: Indices = (is_text & (chances >= min(_HOPELESS, self._best / 4))).nonzero()[0]

    @cached_property
    def positions(self) -> Table:
        """`mass` is the share of the expected body."""
        columns = {
            "chance": self.chances,
            "mass_before": self._mass[:-1],
            "mass_after": 1 - self._mass[1:],
            "to_first": self._index - self._first,
            "to_last": self._index - self._last,
        }
        return Table.of_columns(len(self.blocks), columns | self._kinship("middle", self._middle))

    def beside(self, title: int) -> Table:
        """What lies between the headline and each block: another headline starts another story."""
        blocks, anchor = self.blocks, title if title >= 0 else self._first
        crossed = np.array(
            [
                blocks.context_marks & MARKS["h1"] > 0,
                (blocks.styles == blocks.styles[anchor]) & (title >= 0),
                blocks.table["links"] > 0.7,
                blocks.table["is_dated"],
            ]
        ).cumsum(axis=1)
        crossed -= crossed[:, anchor, None]
        columns = dict(zip(("h1s_crossed", "twins_crossed", "links_crossed", "dates_crossed"), crossed, strict=True))
        columns["mass_crossed"] = self._mass[:-1] - self._mass[anchor]
        return Table.of_columns(len(blocks), self._kinship("title", title) | columns)

    def votes(self) -> Table:
        """What neighbours, containers and blocks of the same look think of each block."""
        blocks, chances, mass, index = self.blocks, self.chances, self._mass, self._index
        share, counted = mass[1:] - mass[:-1], running(chances)
        is_likely = chances > 0.5
        likely_before = np.maximum.accumulate(np.where(is_likely, index, -_FAR))
        likely_after = np.minimum.accumulate(np.where(is_likely, index, len(blocks) + _FAR)[::-1])[::-1]
        depth = blocks.table["depth"]
        columns: dict[str, ArrayLike] = {
            "best_chance": self._best,
            **{f"chance_at_{by}": shifted(chances, by) for by in (-1, 1, 2)},
            "gap_before": index - shifted(likely_before, -1),
            "gap_after": shifted(likely_after, 1) - index,
            "depth_from_middle": depth - depth[self._middle],
        }
        for name, kin in (("style", blocks.styles), ("sibling", blocks.families)):
            columns[f"{name}_mass"] = np.bincount(kin, share)[kin]
            columns[f"{name}_chance"] = np.bincount(kin, chances)[kin] / np.bincount(kin)[kin]
        starts, ends = blocks.groups
        masses, means = mass[ends] - mass[starts], (counted[ends] - counted[starts]) / np.maximum(ends - starts, 1)
        for level in range(len(starts)):
            columns[f"group{level}_mass"], columns[f"group{level}_chance"] = masses[level], means[level]
        return Table.of_columns(len(blocks), columns)

    def _kinship(self, name: str, anchor: int) -> dict[str, ArrayLike]:
        """How far each block is from the block `anchor`, along the page and through the tree."""
        names = (f"from_{name}", f"levels_to_{name}", f"blocks_with_{name}", f"mass_with_{name}")
        if anchor < 0:
            return dict.fromkeys(names, np.nan)
        starts, ends = self.blocks.containers
        holds = (starts <= anchor) & (anchor < ends)
        starts, ends = starts[holds], ends[holds]
        shared = np.minimum(starts.searchsorted(self._index, "right"), (-ends).searchsorted(-self._index)) - 1
        start, end = starts[shared], ends[shared]
        values = (self._index - anchor, len(starts) - shared, end - start, self._mass[end] - self._mass[start])
        return dict(zip(names, values, strict=True))
