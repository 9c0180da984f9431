"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

COUNTER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "labels",
        sa.Column("number", COUNTER, nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("made_by", sa.Text()),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("benchmark", sa.Boolean(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index("labels_by_snapshot_origin", "labels", ["snapshot", "origin"])
    op.create_table(
        "likeness_keys",
        sa.Column("key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", "record"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sites",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.JSON(), nullable=False),
        sa.Column("normal_from", sa.BigInteger(), nullable=False),
        sa.Column("resting_until", sa.DateTime()),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "crawls",
        sa.Column("number", COUNTER, nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["site"],
            ["sites.name"],
        ),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index("crawls_by_site_number", "crawls", ["site", "number"])
    op.create_table(
        "health",
        sa.Column("number", COUNTER, nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("checked_at", sa.DateTime(), nullable=False),
        sa.Column("figures", sa.JSON(), nullable=False),
        sa.Column("alarms", sa.JSON(), nullable=False),
        sa.Column("changed_at", sa.BigInteger()),
        sa.ForeignKeyConstraint(
            ["site"],
            ["sites.name"],
        ),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index("health_by_site_number", "health", ["site", "number"])
    op.create_table(
        "links",
        sa.Column("number", COUNTER, nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("depth", sa.Integer(), nullable=False),
        sa.Column("list_page", sa.Integer(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("rank", sa.Integer()),
        sa.Column("urgency", sa.Double(), nullable=False),
        sa.Column("cues", sa.JSON(), nullable=False),
        sa.Column("first_fetched_at", sa.DateTime()),
        sa.Column("fetched_at", sa.DateTime()),
        sa.Column("revisits", sa.Integer()),
        sa.Column("etag", sa.Text()),
        sa.Column("last_modified", sa.Text()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["site"],
            ["sites.name"],
        ),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index("links_by_site_url", "links", ["site", "url"], unique=True)
    op.create_index(
        "links_on_schedule",
        "links",
        ["site", "revisits", "first_fetched_at"],
        sqlite_where=sa.text("revisits IS NOT NULL"),
        postgresql_where=sa.text("revisits IS NOT NULL"),
    )
    op.create_index(
        "links_to_retry",
        "links",
        ["site", "retry_at"],
        sqlite_where=sa.text("retry_at IS NOT NULL"),
        postgresql_where=sa.text("retry_at IS NOT NULL"),
    )
    op.create_index(
        "links_waiting",
        "links",
        ["site", "rank", sa.literal_column("urgency DESC"), sa.literal_column("number DESC")],
        sqlite_where=sa.text("rank IS NOT NULL"),
        postgresql_where=sa.text("rank IS NOT NULL"),
    )
    op.create_table(
        "records",
        sa.Column("number", COUNTER, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("first_fetched_at", sa.DateTime(), nullable=False),
        sa.Column("fetched_at", sa.DateTime(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("bundle", sa.Text(), nullable=False),
        sa.Column("snapshots", sa.JSON(), nullable=False),
        sa.Column("story", sa.Text()),
        sa.Column("signature", sa.LargeBinary()),
        sa.Column("weight", sa.Double()),
        sa.Column("subject", sa.Text()),
        sa.Column("last_page", sa.Text()),
        sa.Column("canonical_url", sa.Text()),
        sa.Column("title", sa.Text()),
        sa.Column("authors", sa.JSON(), nullable=False),
        sa.Column("published", sa.Text()),
        sa.Column("modified", sa.Text()),
        sa.Column("confidence", sa.JSON(), nullable=False),
        sa.Column("extractors", sa.JSON(), nullable=False),
        sa.Column("overruled", sa.JSON(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("extra", sa.JSON(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["site"],
            ["sites.name"],
        ),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index("records_by_id", "records", ["id"], unique=True)
    op.create_index("records_by_site_number", "records", ["site", "number"])
    op.create_index("records_by_story", "records", ["story"])
    op.create_index(
        "threads_by_subject",
        "records",
        ["subject"],
        sqlite_where=sa.text("subject IS NOT NULL"),
        postgresql_where=sa.text("subject IS NOT NULL"),
    )
    op.create_table(
        "reviews",
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["site"],
            ["sites.name"],
        ),
        sa.PrimaryKeyConstraint("snapshot"),
    )
    op.create_table(
        "snapshots",
        sa.Column("number", COUNTER, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("fetched_at", sa.DateTime(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.Column("offset", sa.BigInteger(), nullable=False),
        sa.Column("story_url", sa.Text(), nullable=False),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("read_by", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("signs", sa.JSON()),
        sa.ForeignKeyConstraint(
            ["site"],
            ["sites.name"],
        ),
        sa.PrimaryKeyConstraint("number"),
    )
    op.create_index("snapshots_by_digest", "snapshots", ["digest"])
    op.create_index("snapshots_by_file", "snapshots", ["file"])
    op.create_index("snapshots_by_site_number", "snapshots", ["site", "number"])
    op.create_index("snapshots_by_site_read_by_number", "snapshots", ["site", "read_by", "number"])
    op.create_index("snapshots_by_site_story_url", "snapshots", ["site", "story_url"])
    op.create_table(
        "posts",
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.Column("author", sa.Text()),
        sa.Column("published", sa.Text()),
        sa.Column("date_text", sa.Text()),
        sa.Column("permalink", sa.Text()),
        sa.Column("level", sa.Text()),
        sa.Column("likes", sa.BigInteger()),
        sa.Column("reply_to", sa.Integer()),
        sa.Column("weight", sa.Double()),
        sa.Column("quotes", sa.JSON(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["record"], ["records.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("record", "position"),
    )
    op.create_table(
        "revisions",
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["record"], ["records.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("record", "revision"),
    )
