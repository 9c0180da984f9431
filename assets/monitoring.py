"""The stored records, and whether each site's are still to be trusted."""

import dagster as dg
from filelock import FileLock
from pydantic import Field

from assets.metadata import sample_rows
from assets.release import champion
from assets.resources import HomeResource
from assets.snapshots import crawl_snapshots
from newsloom.errors import InputError
from newsloom.monitor.health import check_health
from newsloom.monitor.health_table import advice, health_rows
from training.extracting import extract_to_parquet, extract_to_store


class RecordsConfig(dg.Config):
    ray_address: str | None = Field(None, description="HOST:PORT, auto or local: extract on Ray, to Parquet.")
    inputs: list[str] = Field([], description="For Ray: WARC or Parquet files or folders. Default: the home's archive.")
    output: str | None = Field(None, description="For Ray: the Parquet folder, on a shared disk or an object store.")
    backend: str = Field("auto", description="For Ray: a vLLM server's URL, if the champion has a cascade.")


@dg.asset(group_name="monitoring", kinds={"sqlite", "ray"}, deps=[crawl_snapshots, champion])
def extracted_records(config: RecordsConfig, home: HomeResource) -> dg.MaterializeResult:
    """Each archived story's record, read again wherever the champion or the site's template has changed."""
    workspace, sites = home.workspace, home.read_sites()
    if config.ray_address and config.output:
        counts = extract_to_parquet(workspace, sites, config.ray_address, config.inputs, config.output, config.backend)
        return dg.MaterializeResult(metadata={**counts, "output": config.output})
    if config.ray_address or config.inputs or config.output:
        raise InputError("To extract on Ray, set both `ray_address` and `output`.")
    return dg.MaterializeResult(metadata={"read_again": dict(extract_to_store(workspace, sites))})


@dg.asset(
    group_name="monitoring",
    deps=[extracted_records],
    check_specs=[dg.AssetCheckSpec("sites_are_healthy", asset="site_health", description="Fails on any site's alarm.")],
)
def site_health(context: dg.AssetExecutionContext, home: HomeResource) -> dg.MaterializeResult:
    """Each site's yield, missing fields, confidence and template. A changed site gets pages queued for review."""
    # A crawl and a retraining both end here, and would each raise the same alarm.
    with FileLock(home.workspace.locks / "health"):
        healths = check_health(home.workspace, home.read_sites())
    lines, alarmed = list(advice(home.workspace, healths)), sum(bool(health.alarms) for health in healths)
    for line in lines:
        context.log.warning(line)
    check = dg.AssetCheckResult(
        passed=not alarmed,
        description=f"Sites with an alarm: {alarmed} of {len(healths)}.",
        metadata={"alarms": dg.MetadataValue.table([dg.TableRecord({"alarm": line}) for line in lines])}
        if lines
        else {},
    )
    return dg.MaterializeResult(
        metadata={
            "sites": len(healths),
            "with_alarms": alarmed,
            "health": sample_rows(health_rows(healths), most=None),
        },
        check_results=[check],
    )
