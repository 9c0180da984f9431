"""Capping a set of pages without letting the commonest language or the largest site fill it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from operator import itemgetter

from evaluation.scores import language_group
from newsloom.store.parquet import Row


def balanced(rows: Iterable[Row], cap: int | None) -> list[Row]:
    """Take rows from each language group in turn, and within it from each site in turn, keeping their order."""
    by_site = _in_turn(rows, lambda row: (language_group(row["language"]), row["site"]))
    return _in_turn(by_site, lambda row: language_group(row["language"]))[:cap]


def _in_turn(rows: Iterable[Row], key: Callable[[Row], Hashable]) -> list[Row]:
    queues = defaultdict(list)
    for row in rows:
        queues[key(row)].append(row)
    turns = (turn for queue in queues.values() for turn in enumerate(queue))
    return [row for _, row in sorted(turns, key=itemgetter(0))]
