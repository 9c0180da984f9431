"""Where pages come from: the crawl, WARC files and labelled corpora."""

from dataclasses import asdict
from datetime import date
from pathlib import Path

import dagster as dg
from pydantic import Field

from assets.metadata import check_result, sample_rows
from assets.resources import TRAINING_POOL, HomeResource
from newsloom.monitor.label_files import imported_corpora
from training.collecting import collect_day
from training.importing import import_corpus

DAYS = dg.DailyPartitionsDefinition(start_date="2027-01-01", timezone="UTC", end_offset=1)


class CrawlConfig(dg.Config):
    crawl: bool = Field(True, description="Fetch what the site files name.")
    warc_files: list[str] = Field([], description="Existing WARC files to import into this day.")


class CorpusConfig(dg.Config):
    files: list[str] = Field([], description="Parquet or JSONL files of labelled pages to import.")


@dg.asset(
    group_name="data",
    kinds={"scrapy"},
    partitions_def=DAYS,
    # It does not block: a bad crawl is when the sites' health matters most, and training has a check of its own.
    check_specs=[dg.AssetCheckSpec("crawl_is_sound", asset="crawl_snapshots")],
)
def crawl_snapshots(context: dg.AssetExecutionContext, config: CrawlConfig, home: HomeResource) -> dg.MaterializeResult:
    """A day's pages as WARC files. Materializing a day again adds to it, and never replaces a snapshot."""
    day, warcs = date.fromisoformat(context.partition_key), [Path(file) for file in config.warc_files]
    collected = collect_day(home.workspace, day, home.read_sites(), warcs, config.crawl)
    return dg.MaterializeResult(
        metadata={
            "pages": collected.cleaning.kept,
            "dropped": dict(collected.cleaning.dropped),
            "new_labels": collected.new_labels,
            "dead_sites": sum(site.error is not None for site in collected.sites),
            "sites": sample_rows(map(asdict, collected.sites), most=None),
            "folder": collected.folder,
        },
        check_results=[check_result(collected.verdict)],
    )


@dg.asset(group_name="data", kinds={"parquet"}, pool=TRAINING_POOL)
def labelled_corpus(config: CorpusConfig, home: HomeResource) -> dg.MaterializeResult:
    """The labelled corpora that have been imported. The home keeps a copy of each."""
    imported = [import_corpus(Path(file), home.workspace) for file in config.files]
    return dg.MaterializeResult(
        metadata={
            "pages_read": sum(corpus.pages for corpus in imported),
            "new_labels": sum(corpus.new_labels for corpus in imported),
            "corpora": len(imported_corpora(home.workspace)),
        }
    )
