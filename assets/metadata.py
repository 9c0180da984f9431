"""Results in the forms that Dagster shows. Page text only ever goes in as data, never as Markdown."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import dagster as dg

from evaluation.plots import data_url
from training.checks.suite import Verdict
from training.tracking import Run

_SAMPLE_ROWS = 5
_LONGEST_CELL = 160


def check_result(verdict: Verdict) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(passed=not verdict.faults, description=verdict.message, metadata={"rows": verdict.rows})


def sample_rows(rows: Iterable[Mapping[str, Any]], most: int | None = _SAMPLE_ROWS) -> dg.MetadataValue:
    records = [
        dg.TableRecord({name: "" if value is None else str(value)[:_LONGEST_CELL] for name, value in row.items()})
        for row in islice(rows, most)
    ]
    columns = [dg.TableColumn(name) for name in records[0].data] if records else []
    return dg.MetadataValue.table(records, dg.TableSchema(columns))


def picture(png: bytes) -> dg.MetadataValue:
    return dg.MetadataValue.md(f"![plot]({data_url(png)})")


def run_links(runs: Mapping[str, Run]) -> dict[str, dg.MetadataValue]:
    return {f"MLflow: {name}": dg.MetadataValue.url(run.url) for name, run in runs.items()}
