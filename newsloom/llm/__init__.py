"""The language model: it reads an outline of a page, reasons in five steps and points at the answer."""

from newsloom import telemetry

telemetry.switch_off()
