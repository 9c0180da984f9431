"""Labels must be possible, belong to their page, and keep to one side of the split."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import get_args

from great_expectations.expectations import ExpectColumnValuesToBeBetween, ExpectColumnValuesToBeNull

from newsloom.page.text import tokens
from newsloom.progress import progress
from newsloom.selection import FIELDS
from newsloom.store.parquet import Row
from training.checks.sides import one_side_for_each_site, with_sides_of_site
from training.checks.suite import Verdict, validate
from training.labelling import SCHEMA, read_labelled_rows
from training.page_cleaning import is_garbled
from training.snapshot_rows import row_name
from training.split import Side
from training.split.near_duplicates import story_of, straddlers
from training.workspace import Workspace

_EARLIEST_YEAR = 1850
# Zones, and papers that date tonight's story tomorrow.
_GRACE = timedelta(days=2)
_UNSET_CLOCK = "1970-01-01"


def check_labels(workspace: Workspace) -> Verdict:
    def rows() -> Iterator[Row]:
        columns = [name for name in SCHEMA.names if name != "html"]
        return progress(read_labelled_rows(workspace, columns), "Checking labels")

    rank = get_args(Side).index
    twins = straddlers((row["snapshot"], rank(row["side"]), story_of(row["body"], row["text"])) for row in rows())
    facts = [_facts(row) | {"straddles": row["side"] if row["snapshot"] in twins else None} for row in rows()]
    return validate(
        with_sides_of_site(facts),
        [
            ExpectColumnValuesToBeBetween(
                description="Nine pages in ten must have a label that is not empty.",
                column="filled_fields",
                min_value=1,
                mostly=0.9,
            ),
            ExpectColumnValuesToBeBetween(
                description="Four pages in five must show most of the words of their title and body labels.",
                column="share_on_page",
                min_value=0.5,
                mostly=0.8,
            ),
            ExpectColumnValuesToBeNull(
                description=f"No date may be before {_EARLIEST_YEAR}, on {_UNSET_CLOCK} or after the fetch.",
                column="impossible_date",
            ),
            ExpectColumnValuesToBeNull(
                description="At most one label in fifty may be garbled.", column="garbled_field", mostly=0.98
            ),
            one_side_for_each_site(),
            ExpectColumnValuesToBeNull(description="No story may be on two sides of the split.", column="straddles"),
        ],
    )


def _facts(row: Row) -> Row:
    texts = {"title": row["title"] or "", "authors": " ".join(row["authors"] or []), "body": row["body"] or ""}
    words = set(tokens(f"{texts['title']} {texts['body']}"))
    return {
        "page": row_name(row),
        "site": row["site"],
        "side": row["side"],
        # A correction may say no more than that the page has no author.
        "filled_fields": sum(bool(row[field]) for field in FIELDS) or int(row["label_origin"] == "correction"),
        "share_on_page": round(len(words.intersection(tokens(row["text"]))) / len(words), 2) if words else 1.0,
        "impossible_date": row["published"] if row["published"] and not _is_possible(row) else None,
        "garbled_field": next((field for field, text in texts.items() if is_garbled(text)), None),
    }


def _is_possible(row: Row) -> bool:
    day = datetime.fromisoformat(row["published"]).date()
    fetched_at = datetime.fromisoformat(row["fetched_at"]) if row["fetched_at"] else datetime.now(UTC)
    return day.year >= _EARLIEST_YEAR and day.isoformat() != _UNSET_CLOCK and day <= fetched_at.date() + _GRACE
