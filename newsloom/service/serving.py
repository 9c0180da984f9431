"""One extractor at work: its workers, and the requests that still need them."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from newsloom.errors import NewsloomError
from newsloom.extractor.extractor import Extractor
from newsloom.extractor.reader import RawPage, Reading, Result
from newsloom.extractor.workers import Failure
from newsloom.service.settings import Settings
from newsloom.templates.site_file import Site

_TRIAL_PAGE = RawPage("<title>Ferry times</title><h1>Ferry times</h1><p>The first boat leaves at six.</p>")


class LanguageModelError(NewsloomError):
    """The language model is set up wrongly, which is no page's fault."""


class Serving:
    def __init__(self, extractor: Extractor, sites: list[Site], settings: Settings) -> None:
        self.extractor = extractor
        self.sites = sites
        self.digest = extractor.bundle.digest
        self._closing = ExitStack()
        self.pool = self._closing.enter_context(extractor.pool(settings.workers, settings.deadline))
        self._users = 0
        self._unused = asyncio.Event()
        self._unused.set()

    async def read(self, raw: RawPage, kind: Reading = "auto") -> Result | Failure:
        try:
            return await self.pool.read(raw, kind)
        except NewsloomError as error:
            raise LanguageModelError(str(error)) from error

    async def try_out(self) -> None:
        """A model can load and still fail on every page. This also waits for a worker to start."""
        if isinstance(result := await self.read(_TRIAL_PAGE), Failure):
            raise NewsloomError(f"the model failed on a trial page: {result.message}")

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._users += 1
        self._unused.clear()
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                self._unused.set()

    async def close_when_unused(self) -> None:
        try:
            await self._unused.wait()
        finally:
            self.close()

    def close(self) -> None:
        self._closing.close()
