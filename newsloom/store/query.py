"""Finding stored records, a few at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import sqlalchemy as sa

from newsloom.errors import InputError
from newsloom.store.batches import in_batches
from newsloom.store.database import Database
from newsloom.store.record import Record
from newsloom.store.records import SELECT_RECORDS, Records, as_words
from newsloom.store.schema import records
from newsloom.store.sites import site_names
from newsloom.templates.site_file import language_tag

_RECORDS_AT_ONCE = 100
_PHRASE = re.compile(r'["“][^"”]*["”]|\S+')


@dataclass(frozen=True)
class Query:
    """A record must meet every condition that is given."""

    sites: Sequence[str] = ()
    """Names, or URLs."""
    languages: Sequence[str] = ()
    kind: Literal["article", "thread"] | None = None
    since: date | None = None
    until: date | None = None
    """Both days count. An article's day is that of its publication, and a thread's days run from its first post to
    its last. A record without a date has the day on which it was first fetched."""
    words: str = ""
    """They must all be there, in any case. "Quotes" make a phrase, and a word that ends in * is a stem."""
    unique: bool = False
    """Of each group of duplicates, only the one that was stored first."""


def find_records(database: Database, query: Query, after: int = 0) -> Iterator[tuple[int, Record]]:
    """Records in the order in which they were first stored, each with the number to go on `after`."""
    if query.since and query.until and query.since > query.until:
        raise InputError(f"The first day, {query.since}, is after the last, {query.until}.")
    if query.sites:
        with database.reading() as connection:
            query = replace(query, sites=[name for site in query.sites for name in site_names(connection, site)])
    statement = SELECT_RECORDS.where(*_conditions(query, records))
    if query.unique:
        twins = records.alias()
        is_earlier_twin = (twins.c.story == records.c.story, twins.c.number < records.c.number)
        statement = statement.where(~sa.exists().where(*is_earlier_twin, *_conditions(query, twins)))
    return _completed(database, statement, after)


def _completed(database: Database, statement: sa.Select, after: int) -> Iterator[tuple[int, Record]]:
    for rows in in_batches(database, statement, records.c.number, after=(after,), size=_RECORDS_AT_ONCE):
        with database.reading() as connection:
            found = Records(connection).complete(rows)
        yield from zip((row.number for row in rows), found, strict=True)


def _conditions(query: Query, table: sa.FromClause) -> Iterator[sa.ColumnElement[bool]]:
    if query.sites:
        yield table.c.site.in_(query.sites)
    if query.languages:
        yield table.c.language.in_([tag for language in query.languages for tag in _tags(language)])
    if query.kind:
        yield table.c.kind == query.kind
    if query.since:
        yield table.c.last_day >= query.since
    if query.until:
        yield table.c.first_day <= query.until
    for phrase in _PHRASE.findall(query.words):
        if not (words := as_words(phrase)):
            raise InputError(f"{phrase!r} has no letter or digit to search for")
        yield table.c.words.contains(f" {words}" if phrase.rstrip('"”').endswith("*") else f" {words} ")


def _tags(language: str) -> list[str | None]:
    try:
        return ["zh-Hans", "zh-Hant"] if language.strip().lower() == "zh" else [language_tag(language)]
    except ValueError as error:
        raise InputError(str(error)) from error
