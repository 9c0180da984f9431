"""Clean pages, and their labels."""

import dagster as dg

from assets.metadata import check_result, sample_rows
from assets.resources import TRAINING_POOL, HomeResource
from assets.snapshots import crawl_snapshots, labelled_corpus
from training import cleaning, labelling
from training.checks import snapshots
from training.checks.labels import check_labels


@dg.asset(group_name="data", kinds={"parquet"}, deps=[crawl_snapshots, labelled_corpus], pool=TRAINING_POOL)
def clean_pages(home: HomeResource) -> dg.MaterializeResult:
    """Every snapshot that can be labelled, parsed with its noise cut, or dropped for a counted reason."""
    summary = cleaning.clean_pages(home.workspace, home.read_sites())
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": summary.kept,
            "dropped": dict(summary.dropped),
            "blocks_cut": dict(summary.blocks_cut),
            "sample": sample_rows(cleaning.read_clean_rows(home.workspace, ["url", "language", "dropped", "text"])),
        }
    )


@dg.asset_check(asset=clean_pages, blocking=True)
def snapshots_are_sound(home: HomeResource) -> dg.AssetCheckResult:
    """Few pages are empty, error pages or garbled."""
    return check_result(snapshots.check_snapshots(cleaning.read_clean_rows(home.workspace, snapshots.COLUMNS)))


@dg.asset(group_name="data", kinds={"parquet"}, deps=[clean_pages], pool=TRAINING_POOL)
def labelled_pages(context: dg.AssetExecutionContext, home: HomeResource) -> dg.MaterializeResult:
    """Pages with their labels, split 9:1 by site. A corrected site trains, but for a few pages that check its fix."""
    summary = labelling.label_pages(home.workspace, home.read_sites())
    if summary.shortage:
        context.log.warning(summary.shortage)
    columns = ["url", "side", "label_origin", "title", "authors", "published", "body"]
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": summary.pages.total(),
            "pages": dict(summary.pages),
            "sites": {side: len(sites) for side, sites in summary.sites.items()},
            "dropped": dict(summary.dropped),
            "new_labels": summary.new_labels,
            "sample": sample_rows(labelling.read_labelled_rows(home.workspace, columns)),
            **({"too_few_sites": summary.shortage} if summary.shortage else {}),
        }
    )


@dg.asset_check(asset=labelled_pages, blocking=True)
def labels_are_sound(home: HomeResource) -> dg.AssetCheckResult:
    """Labels cover their pages and have possible dates, and no site or story is on two sides."""
    return check_result(check_labels(home.workspace))
