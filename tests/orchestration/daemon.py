"""What Dagster's daemon does, one step at a time."""

from datetime import UTC, datetime

import dagster as dg

from orchestration.definitions import defs
from orchestration.pipeline import explain
from orchestration.schedules import new_labels


def tick(schedule, instance):
    with dg.build_schedule_context(instance, datetime.now(UTC), defs.resources, defs.get_repository_def()) as context:
        return schedule.evaluate_tick(context)


def sense(instance, cursor=None):
    with dg.build_sensor_context(instance, cursor, resources=defs.resources, definitions=defs) as context:
        return new_labels.evaluate_tick(context)


def launch(job, ticked, instance, without=()):
    [request] = ticked.run_requests
    definition = defs.resolve_job_def(job)
    if without:
        kept = definition.asset_layer.executable_asset_keys - set(map(dg.AssetKey, without))
        definition = definition.get_subset(asset_selection=kept)
    result = definition.execute_in_process(request.run_config, instance, request.partition_key, raise_on_error=False)
    assert result.success, explain(result)
    return result


def metadata(result, asset):
    [made] = result.asset_materializations_for_node(asset)
    return {name: entry.value for name, entry in made.metadata.items()}


def failed_checks(result):
    return {check.check_name: check for check in result.get_asset_check_evaluations() if not check.passed}
