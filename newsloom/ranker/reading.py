"""A page as the models see it, and the order in which they look."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from newsloom.page import Page
from newsloom.ranker.blocks import Blocks, read_blocks
from newsloom.ranker.embedded import EmbeddedBody
from newsloom.ranker.forest import Forest, Vector
from newsloom.ranker.options import Options
from newsloom.ranker.people import read_people
from newsloom.ranker.story import Story
from newsloom.ranker.table import Indices, Table
from newsloom.ranker.times import read_times
from newsloom.ranker.titles import read_titles
from newsloom.selection import propose

_LEAST_TITLE_PLACE = 0.02
_SETTLED = 0.99


@dataclass
class Reading:
    """Numbers only, so that training need not keep the page. They count the sources of `page.folded`."""

    blocks: Blocks
    titles: Options
    people: Options
    times: Options
    embedded: EmbeddedBody
    chances: dict[str, Vector] = field(default_factory=dict)
    """What each stage so far has given to each of its rows."""

    @staticmethod
    def of(page: Page) -> Reading:
        page = page.folded
        candidates = propose(page)
        return Reading(
            read_blocks(page, candidates),
            read_titles(page, candidates.title),
            read_people(page, candidates),
            read_times(page, candidates.published),
            EmbeddedBody.of(page),
        )

    def score(self, stage: str, forest: Forest | None) -> None:
        """A stage that had no labels to learn from finds nothing."""
        if stage == "title" and self.titles.settled:
            self.chances[stage] = np.array([_SETTLED * (value == self.titles.settled) for value in self.titles.values])
        else:
            rows = STAGES[stage](self).rows
            self.chances[stage] = forest.predict(rows) if forest else np.zeros(len(rows))

    def score_all(self, forests: Mapping[str, Forest]) -> None:
        for stage in STAGES:
            self.score(stage, forests.get(stage))

    @cached_property
    def story(self) -> Story:
        return Story(self.blocks, self.chances["sift"])

    @cached_property
    def title_place(self) -> int:
        """The block of the likeliest displayed headline, or -1."""
        shown = self.chances["title"] * (self.titles.places >= 0)
        return int(self.titles.places[shown.argmax()]) if shown.max(initial=0) > _LEAST_TITLE_PLACE else -1

    @cached_property
    def timed(self) -> list[int]:
        """The time candidates that give a time of day on the likeliest day, and are not far behind the likeliest."""
        chances, values = self.chances["day"].tolist(), self.times.values
        best = max(chances, default=0)
        day = values[chances.index(best)][:10] if values else None
        return [n for n, value in enumerate(values) if value[:10] == day and len(value) > 10 and chances[n] > best / 10]

    @cached_property
    def rival_minutes(self) -> Indices:
        """Those, if they disagree."""
        is_contested = len({self.times.values[number][:16] for number in self.timed}) > 1
        return np.array(self.timed if is_contested else [], np.intp)

    @cached_property
    def block_features(self) -> Table:
        return self.blocks.features()

    @cached_property
    def _placed_blocks(self) -> Table:
        return Table.beside(self.block_features, self.story.positions, self.story.beside(self.title_place))

    def title_features(self) -> Table:
        return self.titles.in_place(Table.beside(self.block_features, self.story.positions))

    def body_features(self) -> Table:
        return Table.beside(self._placed_blocks, self.story.votes()).take(self.story.hopeful)

    @cached_property
    def time_features(self) -> Table:
        return self.times.in_place(self._placed_blocks)

    def name_features(self) -> Table:
        return self.people.in_place(self._placed_blocks)


# Each stage's rows. It may use what the stages before it found.
STAGES: dict[str, Callable[[Reading], Table]] = {
    "sift": lambda reading: reading.block_features,
    "title": Reading.title_features,
    "body": Reading.body_features,
    "day": lambda reading: reading.time_features,
    "minute": lambda reading: reading.time_features.take(reading.rival_minutes),
    "name": Reading.name_features,
}
