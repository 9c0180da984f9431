"""Features of author candidates: the wording and markup around each name, and around its other mentions."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from newsloom.page import Page
from newsloom.page.marks import MARKS
from newsloom.page.names import is_outlet, is_place, name_likeness
from newsloom.page.text import fingerprint
from newsloom.ranker.options import SOURCE_KINDS, Options
from newsloom.selection import Candidates
from newsloom.selection.people import PersonCandidate

_ROLES = {"author": 2, None: 1, "place": 0, "source": -1, "contributor": -2, "translator": -3, "editor": -4}
NOT_WRITING = _ROLES["translator"]
"""The `role` at or below which the page itself says that a person did something else."""
_DIVIDERS = ("opening", "closing", "job", "and", "comma", "edge", "stop", "clutter", "preposition")
_STORY_BLOCKS = 30


@dataclass(slots=True)
class _Name:
    """Counts over all the mentions of one name."""

    shown: int = 0
    in_meta: int = 0
    in_json_ld: int = 0
    in_script: int = 0
    worded_author: int = 0
    marked_author: int = 0
    other_role: int = 0
    organization: int = 0


def read_people(page: Page, candidates: Candidates) -> Options:
    people = candidates.authors
    keys = [fingerprint(person.text) for person in people]
    marks = [_marks_around(person) for person in people]
    names = _count_mentions(page, people, keys, marks)
    of_page = {
        "worded_authors": sum(name.worded_author > 0 for name in names.values()),
        "marked_authors": sum(name.marked_author > 0 for name in names.values()),
        "stated_authors": sum(name.in_meta + name.in_json_ld > 0 for name in names.values()),
        "confirmed_authors": sum(name.in_meta + name.in_json_ld > 0 and name.shown > 0 for name in names.values()),
    }
    of_name = _describe_names(page, names, dict(zip(keys, people, strict=True)))
    in_line = Counter(person.span.source for person in people)
    dated = {time.span.source for time in candidates.published}
    best_in_line: dict[int, float] = {}
    for person, key in zip(people, keys, strict=True):
        name = names[key]
        support = name.in_meta + name.in_json_ld + name.worded_author
        best_in_line[person.span.source] = max(support, best_in_line.get(person.span.source, 0))
    earlier: Counter[object] = Counter()
    rows: list[dict[str, float]] = []
    for person, key, around in zip(people, keys, marks, strict=True):
        span, mention, source = person.span, person.mention, page.sources[person.span.source]
        rows.append(
            {
                "source": SOURCE_KINDS[source.kind],
                "role": _ROLES.get(person.role, -5),
                "divider_before": _DIVIDERS.index(mention.before),
                "divider_after": _DIVIDERS.index(mention.after),
                "partial": mention.partial,
                "text_before": span.start,
                "text_after": len(source.text) - span.end,
                "closes_bracket": source.text[span.end : span.end + 1] in (")", "）", "】", "〕", "]"),
                "names_in_line": in_line[span.source],
                "support_in_line": best_in_line[span.source],
                "earlier_in_line": earlier[span.source],
                "earlier_in_role": earlier[person.role],
                "earlier_marked": earlier["marked"],
                "earlier_mentions": earlier[key,],
                "date_nearby": 2 * (span.source in dated) + (span.source - 1 in dated or span.source + 1 in dated),
                **of_name[key],
                **of_page,
            }
        )
        for counted in (span.source, person.role, (key,), "marked" if around & MARKS["author"] else "unmarked"):
            earlier[counted] += 1
    return Options.of(page, people, keys, rows, marks)


def _marks_around(person: PersonCandidate) -> int:
    """The marks of the name's element, and of its wrappers that hold nothing much else."""
    box, marks = person.box, 0
    while box and (not marks or box.end - box.first <= 1) and box.end - box.first <= 3:
        marks |= box.marks
        box = box.parent
    return marks


def _count_mentions(page: Page, people: list[PersonCandidate], keys: list[str], marks: list[int]) -> dict[str, _Name]:
    names: dict[str, _Name] = defaultdict(_Name)
    for person, key, around in zip(people, keys, marks, strict=True):
        name, source = names[key], page.sources[person.span.source]
        if person.role not in (None, "author"):
            name.other_role += 1
        elif source.kind == "block":
            name.shown += 1
            name.worded_author += person.role == "author" or person.mention.after == "job"
            name.marked_author += bool(around & MARKS["author"])
        else:
            name.in_meta += source.kind == "meta"
            name.in_json_ld += source.kind == "json-ld"
            name.in_script += source.kind == "json"
            name.organization += source.name.endswith("organization")
    return names


def _describe_names(
    page: Page, names: dict[str, _Name], people: dict[str, PersonCandidate]
) -> dict[str, dict[str, float]]:
    site, title = fingerprint(page.site_name or ""), fingerprint(page.stated("title") or "")
    address = (page.url or page.stated("canonical", "og:url") or "").partition("//")[2].partition("/")[0]
    host = fingerprint(address)
    story = "\n".join([block.text for block in page.blocks[max(page.headline, 0) :][:_STORY_BLOCKS]])[:2_500]
    described = {}
    for key, name in names.items():
        text = people[key].text
        words = text.split()
        described[key] = {
            **{field: getattr(name, field) for field in _Name.__slots__},
            "letters": len(text),
            "words": len(words),
            "script": 0 if text[0] < "\u0370" else 1 if text[0] < "\u0590" else 2 if text[0] < "\u3000" else 3,
            "case": 3 if text.istitle() else 2 if text.isupper() else 0 if text.islower() else 1,
            "lower_words": sum(map(str.islower, words)),
            "like_person": name_likeness(text),
            "is_place": is_place(text),
            "common_words": sum([f" {word.lower()} " in story for word in words]) / len(words),
            "is_outlet": is_outlet(text),
            "is_site": (bool(site) and (key in site or site in key)) or (len(key) > 3 and key in host),
            "in_title": (title.find(key) + len(key)) / len(title) if key in title and title else -1,
            "times_in_story": story.count(text),
        }
    return described
