"""The two halves of the pipeline, which run on different clocks. Both end with the records and their health."""

import dagster as dg

from assets.monitoring import extracted_records, site_health
from assets.snapshots import crawl_snapshots, labelled_corpus

crawl = dg.define_asset_job(
    "crawl",
    [crawl_snapshots, extracted_records, site_health],
    description="Fetch what is new on the named sites, store its records, and check each site's health.",
)
retrain = dg.define_asset_job(
    "retrain",
    dg.AssetSelection.assets(labelled_corpus).downstream(),
    description="From the labelled pages to a champion, and the stored records as it reads them.",
)
