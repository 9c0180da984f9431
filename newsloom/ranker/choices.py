"""From the models' chances to one answer for each field."""

import numpy as np

from newsloom.ranker.reading import Reading
from newsloom.selection import Selection, Span, as_ranges

EXTRACTOR = "ranker"

# Below these, no answer is likelier to be right than the best candidate is.
_LEAST_TITLE = 0.01
_LEAST_DAY = 0.1
_LEAST_FIRST_NAME, _LEAST_FURTHER_NAME = 0.3, 0.5
_LEAST_BLOCK = 0.5


def choose(reading: Reading) -> Selection:
    """The confidences are raw: they rise with the chance of being right, and `Calibration` makes them that chance."""
    title, title_score = _title(reading)
    authors, authors_score = _authors(reading)
    published, published_score = _published(reading)
    body, body_score = _body(reading)
    scores = {"title": title_score, "authors": authors_score, "published": published_score, "body": body_score}
    return Selection(title, authors, published, as_ranges(body), EXTRACTOR, scores)


def _lead(chances: np.ndarray, values: list[str]) -> float:
    """The best chance, lowered by that of the best candidate with another value."""
    best = int(chances.argmax())
    rival = max((chance for chance, value in zip(chances, values, strict=True) if value != values[best]), default=0)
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


def _published(reading: Reading) -> tuple[Span | None, float]:
    chances, times = reading.chances["day"], reading.times
    if (best := chances.max(initial=0)) < _LEAST_DAY:
        return None, 1 - float(best)
    same_day = reading.same_day
    timed = [len(times.values[number]) > 10 and chances[number] > best / 10 for number in same_day]
    chosen = same_day[np.where(timed, 1 + reading.chances["minute"], chances[same_day]).argmax()]
    # Another statement of the same minute may add the seconds and the zone.
    minute = times.values[chosen][:16]
    fuller = [number for number in same_day if times.values[number][:16] == minute]
    chosen = max(fuller, key=lambda number: (len(times.values[number]), number == chosen))
    return times.spans[chosen], _lead(chances, [value[:10] for value in times.values])


def _authors(reading: Reading) -> tuple[tuple[Span, ...], float]:
    chances, people = reading.chances["name"], reading.people
    chosen: list[int] = []
    rival = 0.0
    for number in np.argsort(-chances, kind="stable").tolist():
        value, span = people.values[number], people.spans[number]
        if any(
            value in people.values[c] or people.values[c] in value or span.overlaps(people.spans[c]) for c in chosen
        ):
            continue
        if chances[number] < (_LEAST_FURTHER_NAME if chosen else _LEAST_FIRST_NAME):
            rival = chances[number]
            break
        chosen.append(number)
    score = min(chances[chosen], default=1) * (1 - rival)
    shown = [_displayed_copy(reading, number) for number in chosen]
    return tuple(people.spans[number] for number in sorted(shown)), float(score)


def _displayed_copy(reading: Reading, chosen: int) -> int:
    chances, people = reading.chances["name"], reading.people
    copies = [number for number, value in enumerate(people.values) if value == people.values[chosen]]
    return max(copies, key=lambda number: (people.places[number] >= 0 and chances[number] > 0.2, chances[number]))


def _body(reading: Reading) -> tuple[list[int], float]:
    chances, rows = reading.chances["body"], reading.story.hopeful
    size = reading.blocks.size[rows]
    best = chances.max(initial=0)
    taken = chances >= min(_LEAST_BLOCK, max(best / 2, 0.05))
    if reading.embedded.outweighs(reading.blocks.table["length"][rows][taken].sum()):
        return reading.embedded.sources, 0.8
    if not taken.any():
        return [], 0.5
    expected_f1 = 2 * (chances * size)[taken].sum() / (size[taken].sum() + chances @ size)
    return rows[taken].tolist(), float(expected_f1)
