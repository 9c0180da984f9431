"""Learning from a folder of corpora: all sites for the weights that ship, and fold by fold for honest figures."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import get_args

from evaluation.records.corpus import corpus_kind, read_examples
from evaluation.records.scores import RecordScores, score_corpus
from newsloom.page import Page, PageError, parse_page
from newsloom.ranker import Ranker
from newsloom.records.full_page import in_full
from newsloom.records.kinds import DOUBT, closer_look, glance, kind_options, stated_signs
from newsloom.records.reading import find_posts
from newsloom.records.tree import Tree
from newsloom.records.weights import DIGEST_LENGTH, Choice, Features, Weights, shipped_weights
from newsloom.selection import render_article
from newsloom.selection.article import Kind
from newsloom.store.corpus import read_corpus
from training.records.fitting import Course
from training.records.lessons import Lesson, listing_lessons, thread_lessons
from training.records.variants import shortened
from training.split import site_fraction

FOLDS = 5
# Articles far outnumber the rest in a corpus. These weights still leave taking an article for a thread the worse error.
_KIND_WEIGHTS: dict[Kind, float] = {"article": 1.0, "thread": 1.5, "listing": 3.0}
_DOUBT_WEIGHT, _UNANSWERED_WEIGHT = 4.0, 0.4


def fold_of(site: str) -> int:
    return int(site_fraction(site) * 1e6) % FOLDS


@dataclass(frozen=True)
class Sighting:
    """A page of a known kind, at a glance and at a closer look."""

    kind: Kind
    site: str
    seen: Features
    found: Features

    @classmethod
    def of(cls, kind: Kind, site: str, page: Page, ranker: Ranker, weights: Weights) -> Sighting:
        article = render_article(page, ranker.select(page))
        return cls(kind, site, glance(page, article), closer_look(page, article, weights))

    def lessons(self, weight: float = 1.0) -> list[Lesson]:
        options = kind_options(self.seen | self.found)
        right = [option.value == self.kind for option in options]
        return [
            Lesson("doubt", self.site, [self.seen], [any(right)], weight * (_DOUBT_WEIGHT if any(right) else 1)),
            Lesson("kind", self.site, [each.features for each in options], right, weight * _KIND_WEIGHTS[self.kind]),
        ]


@dataclass
class Study:
    lessons: list[Lesson] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)
    """The site of each thread or listing that was studied."""
    sightings: list[Sighting] = field(default_factory=list)

    def read(self, path: Path) -> None:
        """Take the lessons of a corpus of threads or listings."""
        if not (teach := {"threads": thread_lessons, "listings": listing_lessons}.get(corpus_kind(path))):
            return
        for example in read_examples(path):
            with suppress(PageError):
                self.lessons += teach(example.parse(), example)
                self.digests[example.snapshot.digest[:DIGEST_LENGTH]] = example.snapshot.site

    @cached_property
    def _courses(self) -> dict[Choice, Course]:
        return {choice: Course(choice, self.lessons) for choice in get_args(Choice)}

    def weights(self, held_out: int | None = None, without: Collection[str] = ()) -> Weights:
        """Weights from every site but those of one fold."""
        sites = {lesson.site for lesson in self.lessons if fold_of(lesson.site) != held_out}
        return Weights(
            choices={choice: course.fit(sites, without) for choice, course in self._courses.items()},
            seen=tuple(sorted(digest for digest, site in self.digests.items() if site in sites)),
        )

    def folds(self, without: Collection[str] = ()) -> list[Weights]:
        return [self.weights(fold, without) for fold in range(FOLDS)]

    def with_kinds(self, corpora: Collection[Path]) -> Study:
        """Add the lessons in telling kinds apart. Each page is seen through a finder that has not met its site."""
        folds, ranker, lessons, pages = self.folds(), Ranker.shipped(), list(self.lessons), []
        for kind, site, page in _pages_by_kind(corpora):
            weights = folds[fold_of(site)]
            pages.append(sighting := Sighting.of(kind, site, page, ranker, weights))
            # The same page without its address and metadata teaches what its layout alone says.
            stated = stated_signs(page)
            bare = replace(sighting, seen={name: value for name, value in sighting.seen.items() if name not in stated})
            lessons += [*sighting.lessons(), *bare.lessons()]
            if kind == "thread" and len(posts := find_posts(Tree.of(in_full(page)), weights)) > 1:
                unanswered = shortened(in_full(page), posts, 1).folded
                lessons += Sighting.of(kind, site, unanswered, ranker, weights).lessons(_UNANSWERED_WEIGHT)
        return Study(lessons, self.digests, pages)

    def confusion(self) -> Counter[tuple[str, str]]:
        """How often each kind of page is taken for each, by weights that have not met its site."""
        folds, counts = self.folds(), Counter[tuple[str, str]]()
        for page in self.sightings:
            weights = folds[fold_of(page.site)]
            looked = weights.score("doubt", page.seen) >= DOUBT
            answer = weights.best("kind", kind_options(page.seen | page.found)) if looked else None
            counts.update([(page.kind, answer or "article"), *[(page.kind, "doubted")] * looked])
        return counts


def cross_validate(path: Path) -> RecordScores:
    """Figures for unseen sites on any corpus of threads, listings or pagination.

    If the shipped weights have met some of its pages, each fold is scored by weights learned from the other folds.
    """
    if not any(shipped_weights().has_seen(example.snapshot.digest) for example in read_examples(path)):
        return score_corpus(path)
    study = Study()
    study.read(path)
    folds = study.folds()
    return score_corpus(path, lambda site: folds[fold_of(site)])


def _pages_by_kind(corpora: Collection[Path]) -> Iterator[tuple[Kind, str, Page]]:
    kinds: dict[str, Kind] = {"articles": "article", "threads": "thread", "listings": "listing"}
    for path in corpora:
        if kind := kinds.get(corpus_kind(path)):
            for row in read_corpus(path) if kind == "article" else read_examples(path):
                with suppress(PageError):
                    yield kind, row.snapshot.site, parse_page(row.snapshot.html, row.snapshot.url, fold_menus=True)
