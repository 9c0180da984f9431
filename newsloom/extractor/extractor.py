"""Pages in, records out: one at a time, or in batches on all cores."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path

from newsloom.errors import InputError
from newsloom.extractor.batches import read_in_workers
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.cascade import Cascade, is_unsure
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.pool import Pool, open_pool
from newsloom.extractor.reader import RawPage, Reader, Reading, Result
from newsloom.extractor.workers import DEADLINE, Failure
from newsloom.ranker import Ranker
from newsloom.records import Listing, Thread
from newsloom.selection import Article
from newsloom.templates import Templates


class Extractor:
    """Each field takes the first answer that is trusted: a template's, the ranker's, or the language model's.

    `templates` is a site file or a folder of them. `model` is a bundle's or a ranker's folder, or "champion" for the
    bundle that MLflow holds under that alias; by default it is the ranker in the package. `llm` is an adapter's
    folder, or an `Llm`. Threads can share an extractor.
    """

    def __init__(
        self,
        *,
        templates: Templates | Path | str | None = None,
        model: Path | str | None = None,
        llm: Llm | Path | str | None = None,
    ) -> None:
        self.bundle = bundle = Bundle.named(model)
        self._reader = Reader(
            Ranker.shipped() if model is None else Ranker.load(bundle.ranker),
            templates if isinstance(templates, Templates | None) else Templates.load(templates),
        )
        setup = (llm if isinstance(llm, Llm) else Llm(llm)).setup(bundle)
        self._cascade = Cascade(self._reader, setup) if setup else None

    def extract(
        self, html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
    ) -> Article:
        raw = RawPage(html, url, fetched_at, encoding)
        article = self._reader.article(raw)
        if self._cascade and is_unsure(article, self._cascade.thresholds):
            [article] = self._cascade.reconsider([raw])
        return article

    def extract_thread(
        self, html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
    ) -> Thread:
        return self._reader.thread(RawPage(html, url, fetched_at, encoding))

    def extract_listing(
        self, html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
    ) -> Listing:
        return self._reader.listing(RawPage(html, url, fetched_at, encoding))

    def extract_many(
        self,
        pages: Iterable[str | bytes | RawPage],
        kind: Reading = "article",
        *,
        workers: int | None = None,
        deadline: float = DEADLINE,
    ) -> Iterator[Result | Failure]:
        """One result for each page, in order. A page that fails, hangs or kills its worker gives a `Failure`.

        With the `kind` "auto", each page is read as what it appears to be. Workers are new processes, so a script
        that calls this needs `if __name__ == "__main__":`. With 0 `workers`, this process reads the pages, and there
        is no deadline.
        """
        if isinstance(pages, str | bytes):
            raise InputError("extract_many takes a list or another iterable of pages; extract takes one.")
        outcomes = self.extract_each(pages, _as_raw_page, kind, workers=workers, deadline=deadline)
        return (result for _, result in outcomes)

    def extract_each[Item](
        self,
        items: Iterable[Item],
        load: Callable[[Item], RawPage],
        kind: Reading = "article",
        *,
        workers: int | None = None,
        deadline: float = DEADLINE,
    ) -> Iterator[tuple[Item, Result | Failure]]:
        """Like `extract_many`, where the workers themselves `load` each item, such as a path, within its deadline."""
        return read_in_workers(items, load, self._reader.for_kind(kind), self._cascade, workers, deadline)

    def pool(self, workers: int | None = None, deadline: float = DEADLINE) -> AbstractContextManager[Pool]:
        """Workers that stay, for asyncio code that gets its pages one by one."""
        return open_pool(self._reader, self._cascade, workers, deadline)


def _as_raw_page(page: str | bytes | RawPage) -> RawPage:
    return page if isinstance(page, RawPage) else RawPage(page)
