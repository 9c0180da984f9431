"""The pipeline's stages as Dagster assets: each a thin call into a plain function, with its checks beside it."""

from newsloom import telemetry

telemetry.switch_off()
