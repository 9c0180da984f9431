"""Bad pages are dropped one by one. Many of them together mean that the fetching or the saving is at fault."""

from collections.abc import Iterable

from great_expectations.expectations import ExpectColumnValuesToNotBeInSet

from newsloom.store.parquet import Row
from training.checks.suite import Verdict, validate
from training.snapshot_rows import row_name

COLUMNS = ["snapshot", "site", "url", "dropped"]


def check_snapshots(clean_rows: Iterable[Row], fewest: int = 0) -> Verdict:
    """Shares of under `fewest` pages are not judged."""
    # A URL counts once, as last fetched, so that a bad day is put right by a good one.
    outcomes = {row_name(row): row["dropped"] or "kept" for row in clean_rows}
    if len(outcomes) < fewest:
        return Verdict(len(outcomes), 0, [])
    return validate(
        [{"page": page, "outcome": outcome} for page, outcome in outcomes.items()],
        [
            ExpectColumnValuesToNotBeInSet(
                description="At most half of the pages may be empty, error pages or not HTML.",
                column="outcome",
                value_set=["empty", "error page", "not HTML"],
                mostly=0.5,
            ),
            ExpectColumnValuesToNotBeInSet(
                description="At most one page in ten may be garbled.",
                column="outcome",
                value_set=["garbled"],
                mostly=0.9,
            ),
        ],
    )
