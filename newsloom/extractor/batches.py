"""A batch: workers read every page, and those that they are unsure of go together to the one language model."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import batched

from newsloom.extractor.cascade import Cascade, is_unsure
from newsloom.extractor.llm_setup import Thresholds
from newsloom.extractor.reader import RawPage, Result
from newsloom.extractor.worker_process import Failure, attempt
from newsloom.extractor.workers import map_with_deadline

# Results keep their order, so this many batches' worth wait while the unsure ones among them are gathered.
_BATCHES_HELD = 8

# Set once in each worker, since the models are too large to send with every page.
_read: Callable[[RawPage], Result]


def read_in_workers[Item](
    items: Iterable[Item],
    load: Callable[[Item], RawPage],
    read: Callable[[RawPage], Result],
    cascade: Cascade | None,
    workers: int | None,
    deadline: float,
) -> Iterator[tuple[Item, Result | Failure]]:
    """With 0 `workers`, this process reads the pages."""
    task = partial(_read_item, read if workers == 0 else _read_in_worker, load, cascade.thresholds if cascade else {})
    outcomes = (
        ((item, attempt(partial(task, item))) for item in items)
        if workers == 0
        else map_with_deadline(task, items, deadline=deadline, workers=workers, warm_up=partial(_start_worker, read))
    )
    for held in batched(outcomes, cascade.batch_size * _BATCHES_HELD if cascade else 1):
        unsure = [outcome for _, outcome in held if isinstance(outcome, RawPage)]
        reconsidered = iter(cascade.reconsider(unsure) if cascade and unsure else ())
        for item, outcome in held:
            yield item, next(reconsidered) if isinstance(outcome, RawPage) else outcome


def _start_worker(read: Callable[[RawPage], Result]) -> None:
    global _read
    _read = read


def _read_in_worker(raw: RawPage) -> Result:
    return _read(raw)


def _read_item[Item](
    read: Callable[[RawPage], Result], load: Callable[[Item], RawPage], thresholds: Thresholds, item: Item
) -> Result | RawPage:
    """A page that the language model must see comes back as it is."""
    result = read(raw := load(item))
    return raw if is_unsure(result, thresholds) else result
