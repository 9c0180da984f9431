"""A run as a person at a terminal wants it: each stage, its progress, and its result. Dagster keeps the rest."""

import logging
import time

import dagster as dg
from rich.console import Console

errors = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)


class _Narrator(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._started = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        event: dg.DagsterEvent | None = getattr(record, "dagster_event", None)
        if event is None:
            message = getattr(record, "dagster_meta", {}).get("orig_message", "")
            if record.levelno >= logging.INFO and not message.startswith("[pipes]"):
                errors.print(f"        {message}", style="yellow" if record.levelno > logging.INFO else "dim")
        elif event.is_step_start:
            minutes, seconds = divmod(round(time.monotonic() - self._started), 60)
            errors.print(f"{minutes:4}:{seconds:02} {event.step_key}", style="bold")
        elif event.is_step_materialization:
            _print_counts(event.step_materialization_data.materialization)


def _print_counts(materialization: dg.AssetMaterialization) -> None:
    for name, entry in materialization.metadata.items():
        if isinstance(value := entry.value, int | dict) and value != {}:
            errors.print(f"        {name.removeprefix('dagster/').replace('_', ' ')}: {value}", style="dim")


@dg.logger
def terminal_logger(context: dg.InitLoggerContext) -> logging.Logger:
    logger = logging.Logger("terminal", logging.DEBUG)
    logger.addHandler(_Narrator())
    return logger
