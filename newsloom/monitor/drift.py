"""Finding where a site's pages changed. Shares are compared, not counts, so a quiet day looks like any other."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import comb

from newsloom.processing.filing import STORIES
from newsloom.processing.filters.validity import REASONS
from newsloom.processing.reading import Signs, layout_of
from newsloom.selection import FIELDS
from newsloom.templates.clustering import cluster_layouts

UNSURE = 0.5

_FEWEST_PAGES = 3
_LEAST_RISE = 0.4
# Hundreds of sites are tested many times a day, so chance must be a poor explanation. It is a poorer one where
# something never happened, and now always does.
_MOST_CHANCE, _MOST_CHANCE_OF_ALL_OR_NONE = 1e-5, 0.02
# A change that these pages no longer show is over.
_LATEST = 5
_COMPARED_LAYOUTS = 3


@dataclass(frozen=True)
class Observation:
    """A page that was fetched for the first time."""

    number: int
    digest: str
    url: str
    crawl: int
    """It counts up. A change is looked for between crawls, since within one the pages come sorted by kind."""
    listed: bool
    outcome: str
    signs: Signs | None

    @property
    def gave_no_record(self) -> bool:
        return self.outcome in REASONS


@dataclass(frozen=True)
class Change:
    what: str
    pages: list[Observation]
    """Those since the change that show it."""
    since: int
    """The number of the first page after it."""
    now: tuple[int, int]
    before: tuple[int, int]
    """How many pages showed it, of how many."""

    def __str__(self) -> str:
        return "{} on {} of the last {} pages, against {} of {} before".format(self.what, *self.now, *self.before)


def find_changes(pages: Sequence[Observation]) -> list[Change]:
    """`pages` are oldest first."""
    changes = [_change("no story is found", [(page, page.gave_no_record) for page in pages if page.listed])]
    for kind in STORIES:
        stories = [(page, page.signs) for page in pages if page.signs and page.outcome == kind]
        changes.append(_layout_change(stories))
        for what, shows in _symptoms():
            marked = [(page, shown) for page, signs in stories if (shown := shows(signs)) is not None]
            changes.append(_change(what, marked))
    return [change for change in changes if change]


def _symptoms() -> Iterator[tuple[str, Callable[[Signs], bool | None]]]:
    for name in FIELDS:
        yield f"`{name}` is missing", partial(_lacks, name)
        yield f"the template gives no `{name}`", partial(_is_not_by_template, name)
    yield "the extractor is unsure", lambda signs: signs["confidence"] < UNSURE if "confidence" in signs else None
    yield "the template and the ranker disagree", lambda signs: not signs["agrees"] if "agrees" in signs else None


def _lacks(name: str, signs: Signs) -> bool:
    return name in signs["missing"]


def _is_not_by_template(name: str, signs: Signs) -> bool:
    return name not in signs["by_template"]


def _change(what: str, marked: Sequence[tuple[Observation, bool]]) -> Change | None:
    pages, marks = [page for page, _ in marked], [shown for _, shown in marked]
    totals = list(accumulate(marks, initial=0))
    return _likeliest(what, pages, ((split, totals[split], marks[split:]) for split in _splits(pages)))


def _layout_change(stories: Sequence[tuple[Observation, Signs]]) -> Change | None:
    probed = [(page, signs, layout) for page, signs in stories if (layout := layout_of(signs))]
    pages = [page for page, _, _ in probed]
    if not (splits := _splits(pages)):
        return None
    groups = cluster_layouts([layout for _, _, layout in probed], _COMPARED_LAYOUTS)
    # Each layout is known by its first page.
    layouts = [first for _, first in sorted((place, group[0]) for group in groups for place in group)]
    vouched = {group[0] for group in groups if _is_read_well([probed[place][1] for place in group])}

    def split_at(split: int) -> tuple[int, int, list[bool]]:
        # The layouts that were seen only once tell how often this site brings out a new one.
        one_offs = sum(count == 1 for count in Counter(layouts[:split]).values())
        return split, one_offs, [first >= split and first not in vouched for first in layouts[split:]]

    return _likeliest("the layout is new", pages, map(split_at, splits))


def _is_read_well(layout: Sequence[Signs]) -> bool:
    """By a person's word on most of the pages that have it, or else by a template that the ranker agrees with."""
    if verdicts := [signs["upheld"] for signs in layout if "upheld" in signs]:
        return 2 * sum(verdicts) > len(verdicts)
    return any(signs.get("agrees", True) and "body" in signs["by_template"] for signs in layout)


def _splits(pages: Sequence[Observation]) -> list[int]:
    places = range(_FEWEST_PAGES, len(pages) - _FEWEST_PAGES + 1)
    return [place for place in places if pages[place].crawl != pages[place - 1].crawl]


def _likeliest(what: str, pages: Sequence[Observation], splits: Iterator[tuple[int, int, list[bool]]]) -> Change | None:
    """Each split is a place, how many pages before it show the symptom, and which of those after it do."""
    found = []
    for split, before, marks in splits:
        shown, latest = sum(marks), marks[-_LATEST:]
        if shown < _FEWEST_PAGES or shown / len(marks) - before / split < _LEAST_RISE or 2 * sum(latest) < len(latest):
            continue
        chance = _chance(shown, len(marks), before, split)
        if chance < (_MOST_CHANCE_OF_ALL_OR_NONE if not before and all(marks) else _MOST_CHANCE):
            showing = [page for page, is_shown in zip(pages[split:], marks, strict=True) if is_shown]
            found.append((chance, Change(what, showing, pages[split].number, (shown, len(marks)), (before, split))))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _chance(shown: int, recent: int, shown_before: int, earlier: int) -> float:
    """Fisher's exact test, one-sided. SciPy's takes longer to import than a site takes to check."""
    total = shown + shown_before
    ways = sum(comb(recent, more) * comb(earlier, total - more) for more in range(shown, min(recent, total) + 1))
    return ways / comb(recent + earlier, total)
