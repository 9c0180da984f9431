"""The switches that keep the libraries we stand on from reporting their use."""

import os

_SWITCHES = {
    "DAGSTER_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "GX_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "",  # `ray start` would report that its reports are off.
    "VLLM_NO_USAGE_STATS": "1",
}


def switch_off() -> None:
    """Call before importing them, since several read their switch on import. Child processes inherit it."""
    os.environ.update(_SWITCHES)
