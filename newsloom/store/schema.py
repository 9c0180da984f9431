"""The database's tables. A change here needs a migration in migrations/versions/, and a new `VERSION`."""

from typing import Any

import sqlalchemy as sa

from newsloom.store.columns import Counter, Json, Text, Time

VERSION = "1"
# Not Alembic's usual name, so that MLflow can share the database.
VERSION_TABLE = "newsloom_version"

metadata = sa.MetaData(naming_convention={"ix": "%(table_name)s_by_%(column_0_N_name)s"})


def _number() -> sa.Column[int]:
    return sa.Column("number", Counter, primary_key=True)


def _required(name: str, kind: Any, *arguments: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *arguments, nullable=False, **options)


def _site() -> sa.Column[str]:
    return _required("site", Text, sa.ForeignKey("sites.name"))


def _record() -> sa.Column[str]:
    return sa.Column("record", Text, sa.ForeignKey("records.id", ondelete="CASCADE"), primary_key=True)


def _partial_index(name: str, is_set: sa.ColumnElement[Any], *columns: sa.ColumnElement[Any]) -> None:
    sa.Index(name, *columns, sqlite_where=is_set.is_not(None), postgresql_where=is_set.is_not(None))


sites = sa.Table(
    "sites",
    metadata,
    sa.Column("name", Text, primary_key=True),
    # Its site file as last used, less the `crawl` section, which may hold secrets.
    _required("description", Json),
    # Pages before this snapshot no longer say what is normal for the site.
    _required("normal_from", sa.BigInteger, default=0),
    # What its last Retry-After asked for, if that outlasted the crawl.
    sa.Column("resting_until", Time),
)

# Every address that a crawl has met. Those with a `rank` wait to be fetched.
links = sa.Table(
    "links",
    metadata,
    _number(),
    _site(),
    _required("url", Text),
    _required("role", Text),
    _required("depth", sa.Integer),
    _required("list_page", sa.Integer),
    _required("listed", sa.Boolean),
    sa.Column("rank", sa.Integer),
    _required("urgency", sa.Double),
    _required("cues", Json),
    sa.Column("first_fetched_at", Time),
    sa.Column("fetched_at", Time),
    # How many of the schedule's revisits are behind it; null if it is not on the schedule.
    sa.Column("revisits", sa.Integer),
    sa.Column("etag", Text),
    sa.Column("last_modified", Text),
    _required("failures", sa.Integer, default=0),
    sa.Column("retry_at", Time),
    sa.Index(None, "site", "url", unique=True),
)
_partial_index("links_waiting", links.c.rank, links.c.site, links.c.rank, links.c.urgency.desc(), links.c.number.desc())
_partial_index("links_on_schedule", links.c.revisits, links.c.site, links.c.revisits, links.c.first_fetched_at)
_partial_index("links_to_retry", links.c.retry_at, links.c.site, links.c.retry_at)

crawls = sa.Table(
    "crawls",
    metadata,
    _number(),
    _site(),
    _required("finished_at", Time),
    _required("report", Json),
    sa.Index(None, "site", "number"),
)

# Where each fetched page lies in the WARC files, and what came of it.
snapshots = sa.Table(
    "snapshots",
    metadata,
    _number(),
    _required("digest", Text, index=True),
    _site(),
    _required("url", Text),
    _required("fetched_at", Time),
    _required("file", Text, index=True),
    _required("offset", sa.BigInteger),
    # The pages of one visit to a story share its address, and count up from 1.
    _required("story_url", Text),
    _required("page", sa.Integer),
    _required("listed", sa.Boolean),
    # The bundle and templates that last read it; empty if it is still to be read.
    _required("read_by", Text),
    sa.Column("outcome", Text),
    sa.Column("signs", Json),
    sa.Index(None, "site", "story_url"),
    sa.Index(None, "site", "read_by", "number"),
    sa.Index(None, "site", "number"),
)

records = sa.Table(
    "records",
    metadata,
    _number(),
    _required("id", Text, index=True, unique=True),
    _site(),
    _required("url", Text),
    _required("kind", Text),
    sa.Column("language", Text),
    _required("first_day", sa.Date),
    _required("last_day", sa.Date),
    _required("first_fetched_at", Time),
    _required("fetched_at", Time),
    _required("revision", sa.Integer),
    _required("bundle", Text),
    _required("snapshots", Json),
    sa.Column("story", Text, index=True),
    sa.Column("signature", sa.LargeBinary),
    sa.Column("weight", sa.Double),
    sa.Column("subject", Text),
    sa.Column("last_page", Text),
    sa.Column("canonical_url", Text),
    sa.Column("title", Text),
    _required("authors", Json),
    sa.Column("published", Text),
    sa.Column("modified", Text),
    _required("confidence", Json),
    _required("extractors", Json),
    _required("overruled", Json),
    _required("details", Json),
    _required("extra", Json),
    _required("body", Text),
    # All of its text, as tokens between spaces, so that LIKE finds whole words in any script and case.
    _required("words", Text),
    sa.Index(None, "site", "number"),
    # Or a deleted record's number could be given again, and a reader that goes on after it would miss a record.
    sqlite_autoincrement=True,
)
_partial_index("threads_by_subject", records.c.subject, records.c.subject)

# What an article said before each change.
revisions = sa.Table(
    "revisions",
    metadata,
    _record(),
    sa.Column("revision", sa.Integer, primary_key=True),
    _required("content", Json),
)

# A thread's posts, and an article's comments.
posts = sa.Table(
    "posts",
    metadata,
    _record(),
    sa.Column("position", sa.Integer, primary_key=True),
    _required("snapshot", Text),
    sa.Column("author", Text),
    sa.Column("published", Text),
    sa.Column("date_text", Text),
    sa.Column("permalink", Text),
    sa.Column("level", Text),
    sa.Column("likes", sa.BigInteger),
    sa.Column("reply_to", sa.Integer),
    sa.Column("weight", sa.Double),
    _required("quotes", Json),
    _required("text", Text),
)

# Records that share a key may be duplicates.
likeness_keys = sa.Table(
    "likeness_keys",
    metadata,
    sa.Column("key", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("record", Text, primary_key=True),
    sqlite_with_rowid=False,
)

labels = sa.Table(
    "labels",
    metadata,
    _number(),
    _required("snapshot", Text),
    _required("origin", Text),
    sa.Column("made_by", Text),
    _required("made_at", Time),
    _required("benchmark", sa.Boolean),
    _required("fields", Json),
    sa.Index(None, "snapshot", "origin"),
)

health = sa.Table(
    "health",
    metadata,
    _number(),
    _site(),
    _required("checked_at", Time),
    _required("figures", Json),
    _required("alarms", Json),
    # The snapshot at which the site changed, for as long as that raises an alarm.
    sa.Column("changed_at", sa.BigInteger),
    sa.Index(None, "site", "number"),
)

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("snapshot", Text, primary_key=True),
    _site(),
    _required("url", Text),
    _required("reason", Text),
    _required("confidence", sa.Double),
    _required("added_at", Time),
    _required("done", sa.Boolean, default=False),
)
