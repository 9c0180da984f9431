"""Turning labelled pages into lessons: the options that the finder had, and which of them were right."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from evaluation.records.corpus import Example, LabelledPost
from evaluation.records.matching import match_posts, same_author, same_date
from evaluation.records.scores import addresses
from newsloom.page import Box, Page
from newsloom.records.bodies import has_loose_text, in_detail, opening_options, outline_options
from newsloom.records.bylines import author_slots, date_slots
from newsloom.records.full_page import in_full
from newsloom.records.headlines import Headlines
from newsloom.records.posts import cut_posts, post_text
from newsloom.records.series import BYLINE_LINES, Record
from newsloom.records.tree import Tree, whole
from newsloom.records.weights import Choice, Features
from newsloom.selection import Span
from training.records.variants import variants

_USABLE, _USABLE_VARIANT = 0.5, 0.9
_VARIANT_WEIGHT = 0.3
_VARIANT_WEIGHTS = {"author": 0.15, "date": 0.15}
_AS_GOOD = 0.02


@dataclass(frozen=True)
class Lesson:
    choice: Choice
    site: str
    options: list[Features]
    right: list[bool]
    """None being right says that the right thing is to choose nothing."""
    weight: float = 1.0
    losses: list[float] | None = None
    """How much F1 each option would lose, where some wrong ones are far worse than others."""


def thread_lessons(page: Page, example: Example) -> Iterator[Lesson]:
    page, site, labels = in_full(page), example.snapshot.site, example.posts or []
    lessons, records = _post_lessons(Tree.of(page), site, labels, _USABLE)
    yield from lessons
    for variant, kept in variants(page, records) if records else ():
        for lesson in _post_lessons(Tree(variant), site, labels[:kept], _USABLE_VARIANT)[0]:
            yield replace(lesson, weight=lesson.weight * _VARIANT_WEIGHTS.get(lesson.choice, _VARIANT_WEIGHT))


def _post_lessons(
    tree: Tree, site: str, labels: list[LabelledPost], usable: float
) -> tuple[list[Lesson], list[Record]]:
    """The lessons of one page, and its posts; nothing if the finder could not reach a usable F1."""
    options = outline_options(tree)
    merits = [_post_f1(tree, option.value, labels) for option in options]
    if not any(merits):
        return [], []
    bodies = options[merits.index(max(merits))].value
    openings = opening_options(tree, bodies)
    lacks_opening = 0 not in _match(tree, bodies, labels)
    opens = [lacks_opening and bool(_match(tree, [option.value], labels[:1])) for option in openings]
    records = cut_posts(tree, bodies, openings[opens.index(True)].value if any(opens) else None)
    if _post_f1(tree, [record.core for record in records], labels) < usable:
        return [], []
    right, losses = _best(merits), [max(merits) - merit for merit in merits]
    lessons = [
        Lesson("sift", site, [option.features for option in options], right, losses=losses),
        Lesson("posts", site, [in_detail(tree, option).features for option in options], right, losses=losses),
        *_byline_lessons(tree, site, records, labels),
    ]
    if any(opens) or not lacks_opening:
        lessons.append(Lesson("opening", site, [option.features for option in openings], opens))
    return lessons, records


def listing_lessons(page: Page, example: Example) -> Iterator[Lesson]:
    headlines, site = Headlines(Tree.of(in_full(page))), example.snapshot.site
    wanted = addresses(page, (entry.href for entry in example.entries or []))

    def found(links: Iterable[Box]) -> set[str]:
        return addresses(page, map(headlines.hrefs.get, links))

    options = headlines.main_options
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


def _match(tree: Tree, bodies: Sequence[Box], labels: Sequence[LabelledPost]) -> dict[int, int]:
    return match_posts([_text(tree, body) for body in bodies], [label.text for label in labels])


@lru_cache(maxsize=1024)
def _text(tree: Tree, body: Box) -> str:
    return "\n".join(span.text(tree.page) for span in post_text(tree, body, _own_byline(tree, body)))


def _own_byline(tree: Tree, body: Box) -> list[Span]:
    """The lines that the finder would take out of a post whose text has no element to itself."""
    if not has_loose_text(tree, body):
        return []
    head = tree.page.blocks[body.first : min(body.first + BYLINE_LINES, body.end - 1)]
    signs = (tree.dates, tree.people)
    return [whole(line) for line in head if any(sign.between(line.index, line.index + 1) for sign in signs)]


def _post_f1(tree: Tree, bodies: Sequence[Box], labels: Sequence[LabelledPost]) -> float:
    if len(bodies) > 4 * len(labels):
        return 0.0
    return 2 * len(_match(tree, bodies, labels)) / (len(bodies) + len(labels))


def _best(merits: list[float]) -> list[bool]:
    return [merit >= max(merits) - _AS_GOOD for merit in merits]
