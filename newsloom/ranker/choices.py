"""From the models' chances to one answer for each field."""

import math

import numpy as np

from newsloom.ranker.body import choose_body, without_credit_lines
from newsloom.ranker.options import Options
from newsloom.ranker.people import NOT_WRITING
from newsloom.ranker.reading import Reading
from newsloom.selection import Selection, Span, as_ranges

EXTRACTOR = "ranker"

# Below these, no answer is likelier to be right than the best candidate is.
_LEAST_TITLE = 0.01
_LEAST_DAY = 0.1
_LEAST_FIRST_NAME, _LEAST_CO_AUTHOR, _LEAST_FURTHER_NAME = 0.25, 0.3, 0.75
_HOPELESS_NAME = 0.02
_LEAST_ASTRAY = 0.6
_REACH = 3


def choose(reading: Reading) -> Selection:
    """The confidences are raw: they rise with the chance of being right, and `Calibration` makes them that chance."""
    title, title_score = _title(reading)
    body, body_score = choose_body(reading)
    story = _around(reading, body)
    authors, authors_score = _authors(reading, story)
    published, published_score = _published(reading, story)
    body = without_credit_lines(reading.blocks, body, {span.source for span in (*authors, published) if span})
    scores = {"title": title_score, "authors": authors_score, "published": published_score, "body": body_score}
    return Selection(title, authors, published, as_ranges(body), EXTRACTOR, scores)


def _around(reading: Reading, body: list[int]) -> range:
    """The blocks in which the story's own byline and date usually stand."""
    edges = [block for block in (reading.title_place, *body[:1], *body[-1:]) if 0 <= block < len(reading.blocks)]
    if not body or body[0] >= len(reading.blocks):
        return range(len(reading.blocks))
    return range(min(edges) - _REACH, max(edges) + _REACH + 1)


def _is_astray(options: Options, number: int, story: range) -> bool:
    """Whether a value is displayed only outside the story, like a commenter's name or a teaser's date."""
    copies = zip(options.places.tolist(), options.values, strict=True)
    return all(place >= 0 and place not in story for place, value in copies if value == options.values[number])


def _lead(chances: np.ndarray, values: list[str]) -> float:
    """The best chance, lowered by that of the best candidate with another value."""
    best = int(chances.argmax())
    rival = max(
        (chance for chance, value in zip(chances.tolist(), values, strict=True) if value != values[best]), default=0
    )
    return float(chances[best] * (1 - rival / 2))


def _title(reading: Reading) -> tuple[Span | None, float]:
    chances, titles = reading.chances["title"], reading.titles
    if chances.max(initial=0) < _LEAST_TITLE:
        return None, 0.5
    value = titles.values[chances.argmax()]
    # The displayed copy has the reader's punctuation, and a place in the page.
    copies = [number for number, other in enumerate(titles.values) if other == value]
    best = max(copies, key=lambda number: (titles.places[number] >= 0, chances[number]))
    return titles.spans[best], _lead(chances, titles.values)


def _published(reading: Reading, story: range) -> tuple[Span | None, float]:
    chances, times = reading.chances["day"], reading.times
    best = chances.max(initial=0)
    if best < _LEAST_DAY or (best < _LEAST_ASTRAY and _is_astray(times, int(chances.argmax()), story)):
        return None, 1 - float(best)
    if len(rivals := reading.rival_minutes):
        chosen = rivals[(reading.chances["minute"] * chances[rivals]).argmax()]
    else:
        chosen = max(reading.timed or range(len(times)), key=chances.__getitem__)
    # Another statement of the same minute may add the seconds and the zone.
    fuller = [number for number, value in enumerate(times.values) if value[:16] == times.values[chosen][:16]]
    chosen = max(fuller, key=lambda number: (len(times.values[number]), number == chosen))
    return times.spans[chosen], _lead(chances, [value[:10] for value in times.values])


def _authors(reading: Reading, story: range) -> tuple[tuple[Span, ...], float]:
    chances, people = reading.chances["name"].tolist(), reading.people
    chosen: list[int] = []
    rival = 0.0
    for number in sorted(range(len(chances)), key=chances.__getitem__, reverse=True):
        value, span = people.values[number], people.spans[number]
        if chances[number] < _HOPELESS_NAME:
            break
        is_known = any(
            value in people.values[c] or people.values[c] in value or span.overlaps(people.spans[c]) for c in chosen
        )
        if is_known or _is_no_writer(people, number):
            continue
        if chances[number] >= _least_name(people, number, chosen, story):
            chosen.append(number)
        else:
            rival = max(rival, chances[number])
    score = min([chances[number] for number in chosen], default=1) * (1 - rival)
    shown = [_displayed_copy(reading, number) for number in chosen]
    return tuple(people.spans[number] for number in sorted(shown)), float(score)


def _is_no_writer(people: Options, number: int) -> bool:
    """Whether the page gives it another role, or it is the site's own name and stands in no byline."""
    table = people.table
    is_site = table["is_site"][number] or table["in_title"][number] >= 0
    is_publisher = is_site and table["is_outlet"][number] and not table["shown"][number]
    return bool(table["role"][number] <= NOT_WRITING or is_publisher)


def _least_name(people: Options, number: int, chosen: list[int], story: range) -> float:
    """Another person in the same byline is usually a co-author, and one from elsewhere on the page seldom is."""
    if _is_astray(people, number, story):
        return math.inf if chosen else _LEAST_ASTRAY
    if not chosen:
        return _LEAST_FIRST_NAME

    def lines_of(numbers: list[int]) -> set[int]:
        values = {people.values[number] for number in numbers}
        return {span.source for span, value in zip(people.spans, people.values, strict=True) if value in values}

    table = people.table
    is_writer = table["like_person"][number] and table["role"][number] > 0 and not table["is_outlet"][number]
    gap = min(abs(line - other) for line in lines_of([number]) for other in lines_of(chosen))
    if is_writer and not gap:
        return _LEAST_CO_AUTHOR
    is_credited = table["worded_author"][number] or table["in_meta"][number] or table["in_json_ld"][number]
    return _LEAST_FURTHER_NAME if is_credited or gap <= _REACH else math.inf


def _displayed_copy(reading: Reading, chosen: int) -> int:
    chances, people = reading.chances["name"], reading.people
    copies = [number for number, value in enumerate(people.values) if value == people.values[chosen]]
    return max(copies, key=lambda number: (people.places[number] >= 0 and chances[number] > 0.2, chances[number]))
