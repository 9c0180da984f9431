"""The Dagster definitions, and the commands that run and show them."""

from newsloom import telemetry

telemetry.switch_off()
