"""Labelled pages as numbers: what the models read, and what each stage should answer."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evaluation.matching import has_time_of_day, name_tokens, same_minute
from evaluation.scores import language_group
from newsloom.page import Page, PageError, parse_page
from newsloom.ranker.reading import Reading
from newsloom.selection import Candidates, propose
from newsloom.store.labels import Fields, LabelledPage
from newsloom.store.spool import Spool
from training.alignment import Alignment, align
from training.ranker.written.layout import WRITTEN_SITE

Truth = NDArray[np.bool_]

_PARAGRAPH = 120
_FEWEST_LEFT_OUT = 5


@dataclass
class Example:
    reading: Reading
    truths: dict[str, Truth]
    """Which blocks or candidates are right, under "blocks", "title", "day", "minute" and "name", where known."""
    group: str
    digest: str
    is_written: bool

    def targets(self, stage: str) -> Truth | None:
        """The right answer for each of the stage's rows, once the stages before it have run."""
        truth = self.truths.get("blocks" if stage in ("sift", "body") else stage)
        if truth is not None and stage == "body":
            return truth[self.reading.story.hopeful]
        if truth is not None and stage == "minute":
            return truth[self.reading.rival_minutes]
        return truth


def parse(labelled: LabelledPage) -> Page | None:
    snapshot = labelled.snapshot
    try:
        return parse_page(snapshot.html, snapshot.url, snapshot.fetched_at, fold_menus=True)
    except PageError:
        return None


def make_example(labelled: LabelledPage) -> Example | None:
    if (page := parse(labelled)) is None:
        return None
    reading, candidates = Reading.of(page), propose(page)
    aligned = align(page, candidates, labelled.fields)
    truths = {
        "blocks": _true_blocks(page, aligned),
        "title": None if reading.titles.settled else _true_titles(page, candidates, aligned),
        "name": _true_names(reading, candidates, aligned, labelled.fields),
        **_true_times(page, candidates, aligned, labelled.fields.published),
    }
    known = {name: np.array(truth, bool) for name, truth in truths.items() if truth is not None}
    return Example(
        reading, known, language_group(page.language), labelled.snapshot.digest, labelled.snapshot.site == WRITTEN_SITE
    )


def _true_blocks(page: Page, aligned: Alignment) -> list[bool] | None:
    if aligned.body is None or not page.blocks:
        return None
    # Some labels keep the headline in the body, where it does not belong.
    body = set(aligned.body) - {
        title.span.source for title in aligned.title or () if title.text == page.sources[title.span.source].text
    }
    return None if _is_cut_short(page, body) else [block.index in body for block in page.blocks]


def _is_cut_short(page: Page, body: set[int]) -> bool:
    """Whether the label stops among the story's paragraphs, which would teach that long stories end early."""
    paragraphs = [b for b in page.blocks if len(b.text.encode(errors="replace")) > _PARAGRAPH and b.link_share < 0.5]
    labelled = [block for block in paragraphs if block.index in body]
    if not labelled:
        return False
    last = labelled[-1]
    look = last.box.tag, last.box.depth, last.box.context, last.node.attr("class")
    rest = [b for b in paragraphs if b.index > last.index and b.container == last.container]
    return sum((b.box.tag, b.box.depth, b.box.context, b.node.attr("class")) == look for b in rest) >= _FEWEST_LEFT_OUT


def _true_titles(page: Page, candidates: Candidates, aligned: Alignment) -> list[bool] | None:
    if aligned.title is None:
        return None
    is_displayed = any(title.span.source < len(page.blocks) for title in aligned.title)
    # A label that follows the metadata where the reader sees another headline would teach the wrong thing.
    if aligned.title and not is_displayed and page.headline >= 0 and page.blocks[page.headline].name == "h1":
        return None
    return [candidate in aligned.title for candidate in candidates.title]


def _true_names(reading: Reading, candidates: Candidates, aligned: Alignment, label: Fields) -> list[bool] | None:
    people = reading.people.table
    if not len(people):
        return None
    if label.authors is None:
        # Corpora leave "nobody" unlabelled. With no trace of a byline, that is what the gap means.
        traces = (
            people["worded_author"]
            + people["marked_author"]
            + (people["in_meta"] + people["in_json_ld"]) * (1 - people["is_site"])
        )
        return [False] * len(people) if label.title and label.published and not traces.any() else None
    if aligned.authors is None:
        return None
    names = {frozenset(name_tokens([person.text])) for person in aligned.authors}
    right = np.array([frozenset(name_tokens([person.text])) in names for person in candidates.authors])
    # An outlet is an author only where it stands in the byline.
    if right.any() and people["is_site"][right].all() and not people["shown"][right].any():
        return None
    return right.tolist()


def _true_times(page: Page, candidates: Candidates, aligned: Alignment, published: str | None) -> dict[str, list[bool]]:
    if aligned.published is None:
        return {}
    # Many labels give the last update, which would teach the wrong thing where the page states an earlier publication.
    stated = [time for time in candidates.published if time.role == "published" and time not in aligned.published]
    labelled = [time for time in candidates.published if time in aligned.published]
    is_update = any(time.role == "modified" for time in labelled)
    is_confirmed = any(time.role == "published" and time.span.source >= len(page.blocks) for time in labelled)
    if is_update and not is_confirmed and any(time.moment.day < labelled[0].moment.day for time in stated):
        return {}
    truths = {"day": [time in aligned.published for time in candidates.published]}
    if published and has_time_of_day(published):
        truths["minute"] = [same_minute(time.moment.isoformat(), published) for time in candidates.published]
    return truths


class Examples(Spool[int, Example]):
    def extend(self, pages: Iterable[LabelledPage]) -> list[int]:
        """The numbers of the new examples. A page that cannot be parsed gives none."""
        first = len(self)
        for example in filter(None, map(make_example, pages)):
            self[len(self)] = example
        return list(range(first, len(self)))
