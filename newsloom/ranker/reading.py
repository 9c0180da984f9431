"""A page as the models see it, and the order in which they look."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from newsloom.page import Page
from newsloom.ranker.blocks import Blocks, read_blocks
from newsloom.ranker.forest import Forest, Vector
from newsloom.ranker.options import Options
from newsloom.ranker.people import read_people
from newsloom.ranker.story import Story
from newsloom.ranker.table import Indices, Table
from newsloom.ranker.times import read_times
from newsloom.ranker.titles import read_titles
from newsloom.selection import propose


@dataclass
class Reading:
    """Numbers only, so that training need not keep the page."""

    blocks: Blocks
    titles: Options
    people: Options
    times: Options
    embedded_body: list[int]
    embedded_length: int
    chances: dict[str, Vector] = field(default_factory=dict)
    """What each stage so far has given to each of its rows."""
    _story: Story | None = None

    @staticmethod
    def of(page: Page) -> "Reading":
        candidates = propose(page)
        return Reading(
            read_blocks(page),
            read_titles(page, candidates.title),
            read_people(page, candidates),
            read_times(page, candidates.published),
            [source.index for source in page.embedded_body],
            sum(len(source.text) for source in page.embedded_body),
        )

    @property
    def story(self) -> Story:
        if self._story is None or self._story.chances is not self.chances["sift"]:
            self._story = Story.of(self.blocks, self.chances["sift"])
        return self._story

    @property
    def title_place(self) -> int:
        """The block of the likeliest displayed headline, or -1."""
        shown = np.where(self.titles.table["source"] == 0, self.chances["title"], 0) if self.titles else np.zeros(1)
        return int(self.titles.places[shown.argmax()]) if shown.max() > 0.02 else -1

    def same_day(self) -> Indices:
        """The time candidates that agree with the likeliest on the day."""
        if not self.times:
            return np.empty(0, np.intp)
        day = self.times.values[self.chances["day"].argmax()][:10]
        return np.flatnonzero([value[:10] == day for value in self.times.values])

    def score(self, stage: str, forest: Forest | None) -> None:
        """A stage that had no labels to learn from finds nothing."""
        rows = STAGES[stage](self).rows
        self.chances[stage] = forest.predict(rows) if forest else np.zeros(len(rows))

    def score_all(self, forests: Mapping[str, Forest]) -> None:
        for stage in STAGES:
            self.score(stage, forests.get(stage))


def _placed(reading: Reading, options: Options, title: int) -> Table:
    if not options:
        return options.table
    return Table.beside(options.table, reading.story.place_features(options.places, title))


def _sift(reading: Reading) -> Table:
    return reading.blocks.features(np.arange(len(reading.blocks)))


def _title(reading: Reading) -> Table:
    return _placed(reading, reading.titles, reading.story.first)


def _body(reading: Reading) -> Table:
    return reading.story.body_features(reading.story.hopeful(), reading.title_place)


def _time(reading: Reading) -> Table:
    return _placed(reading, reading.times, reading.title_place)


def _minute(reading: Reading) -> Table:
    return _time(reading).take(reading.same_day())


def _name(reading: Reading) -> Table:
    return _placed(reading, reading.people, reading.title_place)


# Each stage may use what those before it found.
STAGES: dict[str, Callable[[Reading], Table]] = {
    "sift": _sift,
    "title": _title,
    "body": _body,
    "day": _time,
    "minute": _minute,
    "name": _name,
}
