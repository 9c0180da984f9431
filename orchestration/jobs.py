"""The two halves of the pipeline, which run on different clocks."""

import dagster as dg

from assets.snapshots import crawl_snapshots, labelled_corpus

crawl = dg.define_asset_job("crawl", [crawl_snapshots], description="Fetch today's pages from the named sites.")
retrain = dg.define_asset_job(
    "retrain",
    dg.AssetSelection.assets(labelled_corpus).downstream(),
    description="From the stored pages to a champion.",
)
