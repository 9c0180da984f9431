"""What both the labels and the dataset must show of the split."""

from collections import defaultdict
from collections.abc import Sequence

from great_expectations.expectations import Expectation, ExpectColumnValuesToBeInSet

from newsloom.store.parquet import Row
from training.split import SIDES


def with_sides_of_site(rows: Sequence[Row]) -> list[Row]:
    sides = defaultdict(set)
    for row in rows:
        sides[row["site"]].add("train" if row["side"] == "held-back" else row["side"])
    return [row | {"sides_of_site": " and ".join(sorted(sides[row["site"]]))} for row in rows]


def one_side_for_each_site() -> Expectation:
    return ExpectColumnValuesToBeInSet(
        description="No site may be on two sides of the split.", column="sides_of_site", value_set=list(SIDES)
    )
