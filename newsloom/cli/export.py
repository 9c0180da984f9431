"""`newsloom export`: stored records out."""

import json
from collections.abc import Iterator
from datetime import date, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from newsloom.cli.extras import require_extra
from newsloom.cli.output import FORMAT_OPTION, OutputOption, choose_format, write_records
from newsloom.errors import InputError
from newsloom.home import Home

if TYPE_CHECKING:
    from newsloom.store.database import Database
    from newsloom.store.record import Record


def export(
    output: OutputOption = None,
    output_format: Annotated[Literal["jsonl", "csv", "parquet"] | None, FORMAT_OPTION] = None,
    site: Annotated[list[str] | None, typer.Option(help="A site's name or URL; give it again for more.")] = None,
    language: Annotated[list[str] | None, typer.Option(help="Such as en, zh or zh-Hant.")] = None,
    kind: Annotated[Literal["article", "thread"] | None, typer.Option()] = None,
    since: Annotated[str | None, typer.Option(help="The first day, as YYYY-MM-DD.", metavar="DAY")] = None,
    until: Annotated[str | None, typer.Option(help="The last day.", metavar="DAY")] = None,
    words: Annotated[
        list[str] | None, typer.Option(help='Words that must all be there. "Quotes" make a phrase, and * ends a stem.')
    ] = None,
    unique: Annotated[bool, typer.Option("--unique", help="One record of each group of duplicates.")] = False,
    revisions: Annotated[bool, typer.Option("--revisions", help="Also what articles said earlier.")] = False,
) -> None:
    """Write the stored articles and threads that meet every condition, in the order in which they were stored."""
    require_extra("crawl")
    from newsloom.store.database import Database
    from newsloom.store.query import Query, find_records
    from newsloom.store.tables import STORED_COLUMNS, stored_schema

    home = Home.from_environment()
    chosen_format = choose_format(output, output_format, home.database_files)
    if chosen_format == "markdown":
        raise InputError(f"{output}: records are exported as .jsonl, .csv or .parquet")
    query = Query(
        site or (), language or (), kind, _day("--since", since), _day("--until", until), " ".join(words or ()), unique
    )
    with Database.existing(home) as database:
        rows = (row for _, record in find_records(database, query) for row in _versions(database, record, revisions))
        if chosen_format != "jsonl":
            rows = (row | {"extra": json.dumps(row["extra"], ensure_ascii=False)} for row in rows)
        write_records(rows, chosen_format, output, STORED_COLUMNS, stored_schema)


def _versions(database: Database, record: Record, with_earlier: bool) -> Iterator[dict[str, Any]]:
    if with_earlier:
        from newsloom.store.records import Records

        with database.reading() as connection:
            earlier = Records(connection).earlier_revisions(record)
        yield from earlier
    yield record.to_dict()


def _day(option: str, written: str | None) -> date | None:
    from newsloom.store.corpus_cells import iso_time

    try:
        return datetime.fromisoformat(time).date() if (time := iso_time(written)) else None
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None
