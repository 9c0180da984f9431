"""Pages in, articles out: one at a time, or in batches on all cores."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from newsloom.errors import NewsloomError
from newsloom.extractor.workers import Failure, map_with_deadline
from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.selection import Article, render_article

Item = TypeVar("Item")

DEADLINE = 30.0

_worker_extractor: "Extractor"


@dataclass(frozen=True)
class RawPage:
    """A page with what is known about it, for a batch."""

    html: str | bytes
    url: str | None = None
    fetched_at: datetime | None = None
    encoding: str | None = None


class Extractor:
    """`model` is a ranker or its folder; the default is the one in the package. Threads can share an extractor."""

    def __init__(self, model: Ranker | Path | str | None = None) -> None:
        self._ranker = Ranker.shipped() if model is None else model if isinstance(model, Ranker) else Ranker.load(model)

    def extract(
        self, html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
    ) -> Article:
        """Raises a `PageError` for what is not HTML or is past a limit."""
        page = parse_page(html, url, fetched_at, encoding, fold_menus=True)
        return render_article(page, self._ranker.select(page))

    def extract_many(
        self, pages: Iterable[str | bytes | RawPage], *, workers: int | None = None, deadline: float = DEADLINE
    ) -> Iterator[Article | Failure]:
        """One result for each page, in order. A page that fails, hangs or kills its worker gives a `Failure`.

        Workers are new processes, so a script that calls this needs `if __name__ == "__main__":`.
        """
        return (result for _, result in self.extract_each(pages, _as_raw_page, workers=workers, deadline=deadline))

    def extract_each(
        self,
        items: Iterable[Item],
        load: Callable[[Item], RawPage],
        *,
        workers: int | None = None,
        deadline: float = DEADLINE,
    ) -> Iterator[tuple[Item, Article | Failure]]:
        """Like `extract_many`, where the workers themselves `load` each item, such as a path, within its deadline."""
        task, warm_up = partial(_extract_in_worker, load), partial(_start_worker, self)
        return map_with_deadline(task, items, deadline=deadline, workers=workers, warm_up=warm_up)


def extract(
    html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
) -> Article:
    """The article on a page.

    `fetched_at` resolves dates like "yesterday". Give `encoding` only if you are sure of it.
    Raises a `PageError` for what is not HTML or is past a limit.
    """
    return Extractor().extract(html, url, fetched_at, encoding)


def _as_raw_page(page: str | bytes | RawPage) -> RawPage:
    return page if isinstance(page, RawPage) else RawPage(page)


def _start_worker(extractor: Extractor) -> None:
    global _worker_extractor
    _worker_extractor = extractor


def _extract_in_worker(load: Callable[[Item], RawPage], item: Item) -> Article | Failure:
    try:
        page = load(item)
        return _worker_extractor.extract(page.html, page.url, page.fetched_at, page.encoding)
    except NewsloomError as error:
        return Failure("error", str(error))
