"""A batch: workers read every page, and those that they are unsure of go together to the one language model."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

from newsloom.errors import NewsloomError
from newsloom.extractor.cascade import Cascade, is_unsure
from newsloom.extractor.llm_setup import Thresholds
from newsloom.extractor.reader import RawPage, Result
from newsloom.extractor.workers import Failure, map_with_deadline

Item = TypeVar("Item")

# Results keep their order, so this many batches' worth wait while the unsure ones among them are gathered.
_BATCHES_HELD = 8

# Set once in each worker, since the models are too large to send with every page.
_read: Callable[[RawPage], Result]


def read_in_workers(
    items: Iterable[Item],
    load: Callable[[Item], RawPage],
    read: Callable[[RawPage], Result],
    cascade: Cascade | None,
    workers: int | None,
    deadline: float,
) -> Iterator[tuple[Item, Result | Failure]]:
    task = partial(_read_item, load, cascade.thresholds if cascade else {})
    outcomes = map_with_deadline(task, items, deadline=deadline, workers=workers, warm_up=partial(_start_worker, read))
    while held := list(islice(outcomes, cascade.batch_size * _BATCHES_HELD if cascade else 1)):
        unsure = [outcome for _, outcome in held if isinstance(outcome, RawPage)]
        reconsidered = iter(cascade.reconsider(unsure) if cascade and unsure else ())
        for item, outcome in held:
            yield item, next(reconsidered) if isinstance(outcome, RawPage) else outcome


def _start_worker(read: Callable[[RawPage], Result]) -> None:
    global _read
    _read = read


def _read_item(load: Callable[[Item], RawPage], thresholds: Thresholds, item: Item) -> Result | RawPage | Failure:
    """A page that the language model must see comes back as it is."""
    try:
        result = _read(raw := load(item))
    except NewsloomError as error:
        return Failure("error", str(error))
    return raw if is_unsure(result, thresholds) else result
