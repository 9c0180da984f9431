"""`python -m evaluation.benchmarks.store CORPUS`: what storing a page costs in an empty database, and in a full one."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import sqlalchemy as sa
import typer

import newsloom
from newsloom.crawl.frontier import Frontier
from newsloom.crawl.leads import Lead, Rank
from newsloom.home import Home
from newsloom.processing.assembly import Sheet, assemble
from newsloom.processing.filing import file_visit
from newsloom.processing.filters.chain import Chain
from newsloom.store import schema
from newsloom.store.corpus import read_corpus
from newsloom.store.database import Database
from newsloom.store.records import Records
from newsloom.store.sites import add_site
from newsloom.store.snapshot_index import Place, index_row
from newsloom.templates.site_file import Site

_SITES = [Site(start_urls=(f"https://site-{number}.example/",)) for number in range(300)]
# The two take turns by the batch, so that a busy spell on the machine slows them alike.
_BATCH = 100
_KEYS_OF_A_RECORD = 21
_RANDOM_NUMBER = {"sqlite": "random()", "postgresql": "CAST(random() * 1.8e19 - 9e18 AS BIGINT)"}
_RANDOM_TEXT = {"sqlite": "lower(hex(randomblob(16)))", "postgresql": "md5(CAST(random() AS TEXT))"}


def main(
    corpus: Path,
    records: int = 1_000_000,
    pages: int = 2000,
    database: Annotated[
        list[str] | None, typer.Option(help="Give two empty databases' URLs in place of SQLite.")
    ] = None,
) -> None:
    """A page goes through the frontier, the filters and the index of snapshots, as in a crawl, and is committed."""
    sheets = list(islice(_sheets(corpus), pages))
    with ExitStack() as stack:
        empty, full = (_opened(stack, url) for url in database or ("", ""))
        _fill(full, records)
        seconds = [0.0, 0.0]
        for start in range(0, len(sheets), _BATCH):
            for place, each in enumerate((empty, full)):
                seconds[place] += _store(each, sheets[start : start + _BATCH], start)
    in_empty, in_full = (1000 * each / len(sheets) for each in seconds)
    print(
        f"{in_empty:.2f} ms a page when empty; {in_full:.2f} with {records:,} records: {in_full / in_empty:.2f} times"
    )


def _sheets(corpus: Path) -> Iterator[Sheet]:
    for snapshot in (page.snapshot for page in read_corpus(corpus)):
        if (article := newsloom.extract(snapshot.html, snapshot.url)).kind == "article":
            yield Sheet("", snapshot.digest, datetime.now(UTC), 200, None, article)


def _opened(stack: ExitStack, url: str) -> Database:
    os.environ["NEWSLOOM_DATABASE_URL"] = url
    database = stack.enter_context(Database(Home(Path(stack.enter_context(TemporaryDirectory())))))
    with database.writing() as connection:
        if connection.scalar(sa.select(sa.func.count()).select_from(schema.sites)):
            raise typer.BadParameter("the databases must be empty")
        for site in _SITES:
            add_site(connection, site)
    return database


def _store(database: Database, sheets: Sequence[Sheet], first_number: int) -> float:
    chain, started = Chain.built_in(), time.perf_counter()
    for number, unplaced in enumerate(sheets, start=first_number):
        site = _SITES[number % len(_SITES)]
        sheet, frontier = replace(unplaced, url=f"{site.urls[0]}{unplaced.digest[:32]}"), Frontier(site)
        with database.writing() as connection:
            frontier.offer(connection, [Lead(sheet.url, Rank.NEWS)])
            link = frontier.next(connection, with_known_hubs=True)
            assert link
            file_visit(Records(connection), chain, assemble(site.name, sheet.url, [sheet], "bundle"))
            connection.execute(schema.snapshots.insert(), index_row(site.name, sheet, Place("file", 0), page=1))
            frontier.fetched(connection, link, "article")
    return time.perf_counter() - started


def _fill(database: Database, count: int) -> None:
    """With every table and index at its real number of rows, keyed at random. Each text is a kilobyte."""
    with database.writing() as connection:
        number, text = _RANDOM_NUMBER[connection.dialect.name], _RANDOM_TEXT[connection.dialect.name]
        site, now, filler = f"'site-' || (n % {len(_SITES)}) || '.example'", "CURRENT_TIMESTAMP", f"'{'word ' * 200}'"
        nothing = "'{}'"
        for statement in (
            f"""INSERT INTO records (id, site, url, kind, first_day, last_day, first_fetched_at, fetched_at, revision,
                bundle, story, snapshots, authors, confidence, extractors, overruled, details, extra, body, words)
            {_counting(count)} SELECT {text}, {site}, 'https://' || {site} || '/' || {text}, 'article', CURRENT_DATE,
                CURRENT_DATE, {now}, {now}, 1, 'bundle', {text}, {", ".join([nothing] * 7)}, {filler}, {filler}
            FROM counted""",
            f"""INSERT INTO links (site, url, role, depth, list_page, listed, urgency, cues, failures, revisits,
                first_fetched_at) SELECT site, url, 'article', 1, 1, TRUE, 0, {nothing}, 0, 2, {now} FROM records""",
            f"""INSERT INTO snapshots (digest, site, url, fetched_at, file, "offset", story_url, page, listed, read_by)
            SELECT {text}, site, url, {now}, 'file', 0, url, 1, TRUE, 'bundle' FROM records""",
            f"""INSERT INTO likeness_keys {_counting(_KEYS_OF_A_RECORD)}
            SELECT * FROM (SELECT {number} AS drawn, id FROM records, counted LIMIT {count * _KEYS_OF_A_RECORD}) AS keys
            ORDER BY drawn""",
        ):
            connection.execute(sa.text(statement))
    if connection.dialect.name == "postgresql":
        with database.writing() as connection:
            connection.execute(sa.text("ANALYZE"))  # As autovacuum would have by now.


def _counting(count: int) -> str:
    return f"WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {count})"


if __name__ == "__main__":
    typer.run(main)
