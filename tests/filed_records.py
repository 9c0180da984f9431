"""Records that are put into the store without a crawl."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from newsloom.processing.filing import file_visit
from newsloom.processing.filters.chain import Chain
from newsloom.store.record import Record
from newsloom.store.records import Records
from newsloom.store.sites import add_site
from newsloom.templates.site_file import Site


@pytest.fixture
def file(home, database):
    """Stores a record with these values through the home's filters, and says what came of it."""
    visits = count()

    def file_record(path="/a", site="a", kind="article", **values):
        at = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(hours=(visit := next(visits)))
        fetch = {"first_fetched_at": at, "fetched_at": at, "bundle": "b", "snapshots": [f"s{visit}"], "listed": True}
        with database.writing() as connection:
            add_site(connection, Site(name=site, start_urls=f"http://{site}.example.org/"))
            record = Record(site=site, url=f"http://{site}.example.org{path}", kind=kind, **fetch | values)
            return file_visit(Records(connection), Chain.load(home.filters), record)

    return file_record
