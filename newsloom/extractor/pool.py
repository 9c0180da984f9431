"""Extraction for asyncio code: each page goes to a worker, and an unsure one on to the language model."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from newsloom.extractor.cascade import Cascade, is_unsure
from newsloom.extractor.reader import RawPage, Reader, Reading, Result
from newsloom.extractor.workers import Failure, Workers, usable_cores

# Set once in each worker, since the models are too large to send with every page.
_reader: Reader


class Pool:
    def __init__(self, workers: Workers, cascade: Cascade | None) -> None:
        self._workers = workers
        self._cascade = cascade
        self._unsure: list[tuple[RawPage, asyncio.Future[Result]]] = []
        self._asking: asyncio.Task[None] | None = None

    async def run[Answer](self, task: Callable[[Reader], Answer]) -> Answer | Failure:
        """`task` is pickled, so it is a module's function or a `partial` of one."""
        return await asyncio.wrap_future(self._workers.submit(partial(_run, task)))

    async def read(self, raw: RawPage, kind: Reading) -> Result | Failure:
        result = await self.run(partial(_read, raw, kind))
        return result if isinstance(result, Failure) else await self.reconsidered(raw, result)

    async def reconsidered(self, raw: RawPage, result: Result) -> Result:
        """With the language model's answer where the ranker is unsure. Pages that wait for it go as one batch."""
        if not (self._cascade and is_unsure(result, self._cascade.thresholds)):
            return result
        self._unsure.append((raw, answer := asyncio.get_running_loop().create_future()))
        if not self._asking or self._asking.done():
            self._asking = asyncio.create_task(self._ask(self._cascade))
        return await answer

    async def _ask(self, cascade: Cascade) -> None:
        while self._unsure:
            batch, self._unsure = self._unsure[: cascade.batch_size], self._unsure[cascade.batch_size :]
            try:
                articles = await asyncio.to_thread(cascade.reconsider, [raw for raw, _ in batch])
            except Exception as error:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for (_, answer), article in zip(batch, articles, strict=True):
                    if not answer.cancelled():
                        answer.set_result(article)


@contextmanager
def open_pool(reader: Reader, cascade: Cascade | None, workers: int | None, deadline: float) -> Iterator[Pool]:
    with Workers(workers or usable_cores(), partial(_start_worker, reader), deadline) as processes:
        yield Pool(processes, cascade)


def _start_worker(reader: Reader) -> None:
    global _reader
    _reader = reader


def _run[Answer](task: Callable[[Reader], Answer]) -> Answer:
    return task(_reader)


def _read(raw: RawPage, kind: Reading, reader: Reader) -> Result:
    return reader.for_kind(kind)(raw)
