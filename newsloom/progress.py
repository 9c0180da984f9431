"""Progress as log lines, which read as well in Dagster or a file as on a terminal."""

import logging
import time
from collections.abc import Iterable, Iterator

log = logging.getLogger("newsloom")
_SECONDS_BETWEEN_LINES = 15


def show_progress() -> None:
    """On standard error, for a process in which nothing else shows the log."""
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)


def progress[Item](items: Iterable[Item], doing: str, total: int | None = None) -> Iterator[Item]:
    last_line = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            log.info("%s: %s", doing, f"{done:,} of {total:,}" if total else f"{done:,} so far")
            last_line = time.monotonic()
