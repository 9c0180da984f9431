"""Turning labelled pages into lessons: the options that the finder had, and which of them were right."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from evaluation.records.corpus import Example, LabelledPost
from evaluation.records.matching import match_posts, same_author, same_date
from evaluation.records.scores import addresses
from newsloom.page import Box, Page, parse_page
from newsloom.records.bodies import opening_options, series_options
from newsloom.records.bylines import author_slots, date_slots
from newsloom.records.headlines import Headlines
from newsloom.records.posts import cut_posts, post_text
from newsloom.records.full_page import in_full
from newsloom.records.series import Record
from newsloom.records.tree import Tree
from newsloom.records.weights import Choice, Features

_USABLE = 0.5
_AS_GOOD = 0.02


@dataclass(frozen=True)
class Lesson:
    choice: Choice
    site: str
    options: list[Features]
    right: list[bool]
    """None being right says that the right thing is to choose nothing."""
    weight: float = 1.0


def thread_lessons(page: Page, example: Example) -> Iterator[Lesson]:
    page = in_full(page)
    tree, site, labels = Tree.of(page), example.snapshot.site, example.posts or []
    options = series_options(tree)
    merits = [_post_f1(tree, option.value, labels) for option in options]
    if max(merits, default=0) < _USABLE:
        return
    yield Lesson("posts", site, [option.features for option in options], _best(merits))
    bodies = options[merits.index(max(merits))].value
    openings = opening_options(tree, bodies)
    lacks_opening = 0 not in _match(tree, bodies, labels)
    right = [lacks_opening and bool(_match(tree, [option.value], labels[:1])) for option in openings]
    if any(right) or not lacks_opening:
        yield Lesson("opening", site, [option.features for option in openings], right)
    records = cut_posts(tree, bodies, openings[right.index(True)].value if any(right) else None)
    yield from _byline_lessons(tree, site, records, labels)
    yield from _lone_post_lessons(page, site, records, labels)


def listing_lessons(page: Page, example: Example) -> Iterator[Lesson]:
    headlines, site = Headlines(Tree.of(in_full(page))), example.snapshot.site
    wanted = addresses(page, (entry.href for entry in example.entries or []))

    def found(links: Iterable[Box]) -> set[str]:
        return addresses(page, map(headlines.hrefs.get, links))

    options = headlines.main_options()
    merits = [2 * len(urls & wanted) / (len(urls) + len(wanted)) for urls in (found(o.value) for o in options)]
    if max(merits, default=0) < _USABLE / 2:
        return
    yield Lesson("entries", site, [option.features for option in options], _best(merits))
    for option in headlines.more_options(options[merits.index(max(merits))].value):
        urls = found(option.value)
        yield Lesson(
            "more entries", site, [option.features], [2 * len(urls & wanted) > len(urls)], len(urls) ** 0.5 / 2
        )


def _byline_lessons(tree: Tree, site: str, records: list[Record], labels: list[LabelledPost]) -> Iterator[Lesson]:
    matched = _match(tree, [record.core for record in records], labels)
    fields: list[tuple[Choice, Any, Any, list[str | None]]] = [
        ("author", author_slots, same_author, [label.author for label in labels]),
        ("date", date_slots, same_date, [label.date_text for label in labels]),
    ]
    for choice, find_slots, is_same, values in fields:
        slots = find_slots(tree, records)
        for label, number in matched.items():
            held = [(slot, piece) for slot in slots for piece in slot.value if piece.record is records[number]]
            right = [is_same(piece.text, values[label] or "") for _, piece in held]
            if values[label] and any(right):
                # The opening post is the one most often laid out in its own way.
                weight = 2 / len(matched) + 0.5 * (label == 0)
                yield Lesson(choice, site, [slot.features for slot, _ in held], right, weight)


def _lone_post_lessons(page: Page, site: str, records: list[Record], labels: list[LabelledPost]) -> Iterator[Lesson]:
    """Corpora hold no unanswered threads, so one is made of each thread by taking out its replies."""
    tree = Tree(without_replies(page, records))
    options = series_options(tree)
    merits = [_post_f1(tree, option.value, labels[:1]) for option in options]
    if max(merits, default=0) == 1:
        yield Lesson("posts", site, [option.features for option in options], _best(merits), 0.3)


def without_replies(page: Page, records: Sequence[Record]) -> Page:
    copy = deepcopy(page.document)
    twins = dict(zip(page.document.select("*"), copy.select("*"), strict=True))
    for box in page.boxes:
        if len(records) > 1 and records[1].first <= box.first and box.end <= records[-1].end:
            twins[box.node].extract()
    return parse_page(copy.html, page.url)


def _match(tree: Tree, bodies: Sequence[Box], labels: Sequence[LabelledPost]) -> dict[int, int]:
    return match_posts([_text(tree, body) for body in bodies], [label.text for label in labels])


@lru_cache(maxsize=1024)
def _text(tree: Tree, body: Box) -> str:
    return "\n".join(span.text(tree.page) for span in post_text(tree, body))


def _post_f1(tree: Tree, bodies: Sequence[Box], labels: Sequence[LabelledPost]) -> float:
    if len(bodies) > 4 * len(labels):
        return 0.0
    return 2 * len(_match(tree, bodies, labels)) / (len(bodies) + len(labels))


def _best(merits: list[float]) -> list[bool]:
    return [merit >= max(merits) - _AS_GOOD for merit in merits]
