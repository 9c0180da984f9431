"""Which of a site's archived pages the review page shows. Each is a row of the table `snapshots`."""

import sqlalchemy as sa

from newsloom.monitor import review_queue
from newsloom.store.schema import labels, snapshots

# A story may have been visited several times.
_VISITS_LOOKED_AT = 500


def newest_articles(connection: sa.Connection, site: str, most: int) -> list[sa.Row]:
    """The first page of each story's last visit, newest first."""
    is_article = (snapshots.c.site == site, snapshots.c.page == 1, snapshots.c.outcome == "article")
    found = sa.select(snapshots).where(*is_article).order_by(snapshots.c.number.desc()).limit(_VISITS_LOOKED_AT)
    stories: dict[str, sa.Row] = {}
    for row in connection.execute(found):
        stories.setdefault(row.story_url, row)
    return list(stories.values())[:most]


def corrected_pages(connection: sa.Connection, site: str) -> list[sa.Row]:
    """The most recently corrected first."""
    found = sa.select(snapshots).join(labels, labels.c.snapshot == snapshots.c.digest)
    found = found.where(snapshots.c.site == site, labels.c.origin == "correction").order_by(labels.c.number.desc())
    rows = {row.digest: row for row in connection.execute(found)}
    standing = review_queue.corrected(connection, list(rows))
    return [row for digest, row in rows.items() if digest in standing]
