"""Finding, for labels that are values, the spans of a page that give them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from evaluation.matching import RIGHT_BODY_F1, body_f1, has_time_of_day, is_right, name_tokens, same_minute
from newsloom.page import Page, Source
from newsloom.page.dates import read_time
from newsloom.page.names import split_names
from newsloom.page.text import tokens
from newsloom.selection import Candidate, Candidates
from newsloom.store.labels import Fields

_SHINGLE = 4
_SURE_LENGTH = 12


@dataclass(frozen=True)
class Alignment:
    """None is "not labelled, or not to be found"; an empty list is "the page lacks the field"."""

    title: list[Candidate] | None
    """Every candidate that renders right."""
    authors: list[Candidate] | None
    """One set of candidates that together render the right names, displayed ones where possible."""
    published: list[Candidate] | None
    """Every candidate that renders right, the closest match first."""
    body: list[int] | None
    """Source numbers."""


def align(page: Page, candidates: Candidates, label: Fields) -> Alignment:
    return Alignment(
        _align_title(candidates.title, label.title) if label.title else _absent(label.title),
        _align_authors(page, candidates.authors, label.authors) if label.authors else _absent(label.authors),
        _align_time(page, candidates.published, label.published) if label.published else _absent(label.published),
        _align_body(page, label.body) if label.body else _absent(label.body),
    )


def _absent(label: object) -> list | None:
    return None if label is None else []


def _align_title(candidates: Sequence[Candidate], title: str) -> list[Candidate] | None:
    return [candidate for candidate in candidates if is_right("title", candidate.text, title)] or None


def _align_time(page: Page, candidates: Sequence[Candidate], published: str) -> list[Candidate] | None:
    times = {candidate: read_time(candidate.text, page) or "" for candidate in candidates}

    def closeness(candidate: Candidate) -> tuple[bool, bool, bool, int]:
        time = times[candidate]
        to_the_minute = has_time_of_day(published) and same_minute(time, published)
        return to_the_minute, candidate.role != "modified", time == published, len(time)

    right = [candidate for candidate, time in times.items() if is_right("published", time, published)]
    return sorted(right, key=closeness, reverse=True) or None


def _align_authors(page: Page, candidates: Sequence[Candidate], authors: list[str]) -> list[Candidate] | None:
    wanted = name_tokens(authors)
    given = {candidate: name_tokens(split_names(candidate.text)) for candidate in candidates}

    def preference(candidate: Candidate) -> tuple[int, bool, bool, bool]:
        displayed = page.sources[candidate.span.source].kind == "block"
        return -len(given[candidate]), candidate.role not in (None, "author"), not displayed, candidate.role is None

    chosen: list[Candidate] = []
    covered: set[str] = set()
    for candidate in sorted((c for c in candidates if given[c] and given[c] <= wanted), key=preference):
        if not given[candidate] <= covered:
            chosen.append(candidate)
            covered |= given[candidate]
    return sorted(chosen, key=lambda c: (c.span.source, c.span.start)) if chosen and covered == wanted else None


def _align_body(page: Page, body: str) -> list[int] | None:
    for sources in (page.blocks, page.embedded_body):
        numbers = matching_sources(sources, body)
        if body_f1("\n".join(page.sources[number].text for number in numbers), body) >= RIGHT_BODY_F1:
            return numbers
    return None


def matching_sources(sources: Sequence[Source], body: str) -> list[int]:
    """The sources whose text is in a body. Of repeats, such as pull quotes, it takes the copy among the others."""
    wanted = tokens(body)
    unclaimed = Counter(_shingles(wanted))
    words = [tokens(source.text) for source in sources]
    matches = {
        position: shingles
        for position, shingles in enumerate(map(_shingles, words))
        if sum(shingle in unclaimed for shingle in shingles) * 2 > len(shingles)
    }
    if not matches:
        return []
    homes: Counter[int] = Counter()
    for position, shingles in matches.items():
        homes[_container(sources[position])] += len(shingles)
    chosen = set()
    for position in sorted(matches, key=lambda p: (-homes[_container(sources[p])], -len(words[p]))):
        if sum(unclaimed[shingle] > 0 for shingle in matches[position]) * 2 > len(matches[position]):
            chosen.add(position)
            unclaimed.subtract(matches[position])
    # A few words can match by chance, so they count only beside the rest.
    sure = [position for position in chosen if len(words[position]) >= _SURE_LENGTH] or list(chosen)
    first, last = min(sure), max(sure)
    chosen = {p for p in chosen if first - 3 <= p <= last + 3 or homes[_container(sources[p])] >= 2 * _SURE_LENGTH}
    chosen |= _short_lines(words, wanted, chosen)
    return [sources[position].index for position in sorted(chosen)]


def _short_lines(words: list[list[str]], wanted: list[str], chosen: set[int]) -> set[int]:
    """Subheadings and cells too short for a shingle, where the body has them right after or before a chosen line."""
    body = f" {' '.join(wanted)} "
    found: set[int] = set()
    for step in (1, -1):
        context: list[str] = []
        for position in range(len(words))[::step]:
            line = words[position]
            joined = context[-3:] + line if step == 1 else line + context[:3]
            if position in chosen:
                context = line
            elif context and 0 < len(line) < _SHINGLE and f" {' '.join(joined)} " in body:
                found.add(position)
                context = joined
    return found


def _shingles(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(_SHINGLE)), strict=False))


def _container(source: Source) -> int:
    return getattr(source, "container", -1)
