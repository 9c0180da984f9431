"""From snapshots and labels to datasets, trained models and their promotion."""

from newsloom import telemetry

telemetry.switch_off()
