"""Features of time candidates: what the page calls each, and how many others agree with it."""

from collections import Counter
from datetime import date, timedelta
from typing import get_args

from newsloom.page import Block, Page
from newsloom.page.dates import Form
from newsloom.ranker.options import SOURCE_KINDS, Options
from newsloom.selection.times import TimeCandidate

_ROLES = {"modified": -1, None: 0, "published": 1}
_FORMS = get_args(Form)
_STANDARD_KEYS = ("article:published_time", "article.datePublished", "datepublished", "page.datePublished")


def read_times(page: Page, candidates: list[TimeCandidate]) -> Options:
    sources = [page.sources[candidate.span.source] for candidate in candidates]
    values = [candidate.moment.isoformat() for candidate in candidates]
    days: dict[str, Counter[date]] = {name: Counter() for name in ("shown", "stated", "url", "published", "modified")}
    for candidate, source in zip(candidates, sources, strict=True):
        days["shown" if source.kind == "block" else "url" if source.kind == "url" else "stated"][
            candidate.moment.day
        ] += 1
        if candidate.role:
            days[candidate.role][candidate.moment.day] += 1
    ordered = sorted({candidate.moment.day for candidate in candidates})
    minutes = Counter(value[:16] for value in values)
    first_published = min(days["published"], default=None)
    latest = page.fetched_at.date() + timedelta(days=1) if page.fetched_at else date.max
    keys = Counter(source.name for source in sources)
    earlier: Counter[str] = Counter()
    rows, marks = [], []
    for candidate, source, value in zip(candidates, sources, values, strict=True):
        moment, span = candidate.moment, candidate.span
        clock, day = moment.clock, moment.day
        same_day = [other for other in values if other[:10] == value[:10] and len(other) > 10]
        row: dict[str, float] = {
            "source": SOURCE_KINDS[source.kind],
            "role": _ROLES[candidate.role],
            "is_standard_key": source.name in _STANDARD_KEYS,
            "is_of_other_thing": source.name.startswith("other."),
            "is_creation": "creat" in source.name.lower(),
            "same_keys": keys[source.name],
            "earlier_of_kind": earlier[source.kind],
            "form": _FORMS.index(moment.form),
            "precision": 0 if clock is None else 1 if clock.second is None else 2,
            "zone": 0 if clock is None or not clock.zone else 1 if clock.zone == "+00:00" else 2,
            "is_midnight": value[11:16] == "00:00",
            "same_minute": minutes[value[:16]],
            "earlier_that_day": sum([other[:16] < value[:16] for other in same_day]),
            "timed_that_day": len(same_day),
            "text_before": span.start,
            "text_after": len(source.text) - span.end,
            "earlier_days": ordered.index(day),
            "later_days": len(ordered) - 1 - ordered.index(day),
            "days_before_latest": (ordered[-1] - day).days,
            "days_after_published": (day - first_published).days if first_published else float("nan"),
            "is_implausible": day > latest or day.year < 1995,
        }
        for name, counted in days.items():
            row[f"{name}_that_day"] = counted[day] if counted else -1
        earlier[source.kind] += 1
        rows.append(row)
        marks.append(source.box.marks | source.box_at(span.start).marks if isinstance(source, Block) else 0)
    return Options.of(page, candidates, values, rows, marks)
