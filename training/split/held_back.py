"""Which corrections are held back from training, to check that their site is fixed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from newsloom.extractor.bundle import Bundle
from newsloom.extractor.registry import current_champion
from newsloom.home import Home
from newsloom.ranker import Ranker
from newsloom.store.database import Database
from newsloom.store.schema import labels
from training.release.champions import champions_revision
from training.split.near_duplicates import straddlers

FEWEST_TO_HOLD_BACK_FROM = 3
_MOST_HELD_BACK = 5


@dataclass(frozen=True)
class Corrected:
    """A clean page that a person has corrected."""

    snapshot: str
    site: str
    story: str
    benchmark: bool


def correction_revisions(home: Home) -> dict[str, int]:
    """For each corrected snapshot, the revision of the labels at which it was last corrected."""
    revision = sa.func.max(labels.c.number).label("revision")
    latest = sa.select(labels.c.snapshot, revision).where(labels.c.origin == "correction")
    with Database(home) as database, database.reading() as connection:
        return {row.snapshot: row.revision for row in connection.execute(latest.group_by(labels.c.snapshot))}


def hold_back(home: Home, pages: Sequence[Corrected]) -> set[str]:
    """Of each site, the newest third of the corrections since the champion was trained, and at most five.

    Counting older ones too would hold back all that shows a site's second redesign. A site with too few new
    corrections keeps those that the champion was checked on, so that it has to stay fixed.
    """
    if not pages:
        return set()
    champion, since = Ranker.load(Bundle.named(current_champion(home)).ranker), champions_revision(home)
    revisions = correction_revisions(home)
    by_site = defaultdict(list)
    for page in sorted(pages, key=lambda page: revisions[page.snapshot]):
        by_site[page.site].append(page)

    def able_to_judge(pages: Sequence[Corrected]) -> list[str]:
        return [page.snapshot for page in pages if page.benchmark and not champion.has_seen(page.snapshot)]

    def chosen() -> Iterator[str]:
        for corrected in by_site.values():
            new = [page for page in corrected if revisions[page.snapshot] > since]
            if len(new) >= FEWEST_TO_HOLD_BACK_FROM:
                yield from able_to_judge(new)[-min(round(len(new) / 3), _MOST_HELD_BACK) :]
            elif len(corrected) >= FEWEST_TO_HOLD_BACK_FROM:
                yield from able_to_judge(corrected[: len(corrected) - len(new)])[-_MOST_HELD_BACK:]

    held = set(chosen())
    # One whose story another correction teaches would prove nothing, so it trains too.
    while twins := straddlers((page.snapshot, page.snapshot not in held, page.story) for page in pages):
        held -= twins
    return held
