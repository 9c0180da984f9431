"""Running a suite over rows, and saying which rows fail it."""

from collections.abc import Sequence
from dataclasses import dataclass

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.expectations import Expectation

from newsloom.store.parquet import Row

_ROWS_NAMED = 10


@dataclass(frozen=True)
class Verdict:
    rows: int
    expectations: int
    faults: list[str]

    @property
    def message(self) -> str:
        if not self.expectations:
            return f"Too few rows to judge: {self.rows:,}."
        return "\n".join(self.faults) or f"{self.rows:,} rows meet all {self.expectations} expectations."


def validate(rows: Sequence[Row], expectations: Sequence[Expectation]) -> Verdict:
    """Each row has a `page`, which names it in the message. Each expectation's description states its rule."""
    if not rows:
        return Verdict(0, len(expectations), [])
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    table = context.data_sources.add_pandas("rows").add_dataframe_asset("rows")
    batch = table.add_batch_definition_whole_dataframe("rows").get_batch({"dataframe": pd.DataFrame(rows)})
    results = batch.validate(
        gx.ExpectationSuite("suite", list(expectations)),
        result_format={"result_format": "SUMMARY", "partial_unexpected_count": _ROWS_NAMED},
    )
    return Verdict(
        len(rows), len(expectations), [_fault(result, rows) for result in results.results if not result.success]
    )


def _fault(outcome: gx.core.ExpectationValidationResult, rows: Sequence[Row]) -> str:
    assert outcome.expectation_config
    rule, found = outcome.expectation_config.description, outcome.result
    if "unexpected_count" not in found:
        return f"{rule} It could not be checked: {outcome.exception_info}"
    column = outcome.expectation_config.kwargs["column"]
    named = [f"{rows[index]['page']} ({rows[index][column]})" for index in found["partial_unexpected_index_list"]]
    more = ", and more" if found["unexpected_count"] > len(named) else ""
    return f"{rule} {found['unexpected_count']:,} of {len(rows):,} rows break this: {', '.join(named)}{more}."
