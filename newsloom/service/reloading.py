"""Following the champion and the site files. What serves is replaced only by something that has read a page."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

from newsloom.errors import NewsloomError
from newsloom.extractor.extractor import Extractor
from newsloom.extractor.registry import CHAMPION, current_champion, fetch_champion
from newsloom.files import read_yaml
from newsloom.progress import log
from newsloom.service.serving import Serving
from newsloom.service.settings import Settings
from newsloom.templates import Templates
from newsloom.templates.site_file import Site, read_sites

Source = Literal["model", "sites"]

# Loading is costly, and what has failed once will most likely fail again.
_SECONDS_BEFORE_TRYING_AGAIN = 60


class Reloader:
    serving: Serving

    def __init__(self, settings: Settings) -> None:
        self.reloads = 0
        self._settings = settings
        self._model = _Followed("model", self._find_model, self._take_up_model)
        self._sites = _Followed("sites", self._stamp_site_files, self._take_up_sites)
        self._replacing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def faults(self) -> dict[Source, str]:
        """Why the newest model, or the newest site files, are not those that serve."""
        return {each.source: each.fault for each in (self._model, self._sites) if each.fault}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """At the start there is nothing to fall back on, so whatever fails to load is raised."""
        self._model.version, self._sites.version = self._find_model(), self._stamp_site_files()
        self.serving = await self._start(self._model.version, self._read_sites())
        for each in (self._model, self._sites):
            self._tasks.add(asyncio.create_task(each.follow(self._settings.reload_seconds)))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            self.serving.close()

    async def refresh(self) -> None:
        """Once this returns, a site file that was written before it either serves or is among the `faults`."""
        await self._sites.catch_up()

    def _find_model(self) -> Path | None:
        home, named = self._settings.home, self._settings.model
        if named is None:
            return current_champion(home)
        return fetch_champion(home) if named == CHAMPION else Path(named)

    def _stamp_site_files(self) -> dict[Path, tuple[int, int]]:
        """Enough to tell that a file was changed, without parsing hundreds of them."""
        path = self._settings.site_files
        files = filter(Path.is_file, path.glob("[!.]*") if path.is_dir() else [path])
        return {file: ((status := file.stat()).st_ctime_ns, status.st_size) for file in files}

    def _read_sites(self) -> list[Site]:
        path = self._settings.site_files
        return [read_yaml(path, Site)] if self._settings.templates and not path.is_dir() else read_sites(path)

    async def _take_up_model(self, model: Path | None) -> None:
        async with self._replacing:
            self._replace(await self._start(model, self.serving.sites))

    async def _take_up_sites(self, _: object) -> None:
        if (sites := await asyncio.to_thread(self._read_sites)) != self.serving.sites:
            async with self._replacing:
                self._replace(await self._start(self._model.version, sites))

    async def _start(self, model: Path | None, sites: list[Site]) -> Serving:
        def load() -> Serving:
            extractor = Extractor(templates=Templates(sites) if sites else None, model=model, llm=self._settings.llm)
            return Serving(extractor, sites, self._settings)

        serving = await asyncio.to_thread(load)
        try:
            await serving.try_out()
        except BaseException:
            serving.close()
            raise
        return serving

    def _replace(self, new: Serving) -> None:
        old, self.serving = self.serving, new
        self.reloads += 1
        log.info("Now serving bundle %s; site files: %d.", new.digest, len(new.sites))
        self._tasks.add(retiring := asyncio.create_task(old.close_when_unused()))
        retiring.add_done_callback(self._tasks.discard)


class _Followed[Version]:
    """Something that changes: a cheap way to `find` its newest version, and a costly one to `take_up` that."""

    version: Version

    def __init__(
        self, source: Source, find: Callable[[], Version], take_up: Callable[[Version], Awaitable[None]]
    ) -> None:
        self.source = source
        self.fault: str | None = None
        self._find, self._take_up = find, take_up
        self._failed: tuple[Version, float] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def follow(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self.catch_up()

    async def catch_up(self) -> None:
        async with self._one_at_a_time:
            try:
                newest = await asyncio.to_thread(self._find)
                if self._failed and newest == self._failed[0] and time.monotonic() < self._failed[1]:
                    return
                if newest != self.version:
                    self._failed = newest, time.monotonic() + _SECONDS_BEFORE_TRYING_AGAIN
                    await self._take_up(newest)
                self.version, self._failed, self.fault = newest, None, None
            except Exception as error:  # MLflow and torch raise their own, and none may end the service.
                fault = str(error) if isinstance(error, NewsloomError) else f"{type(error).__name__}: {error}"
                if fault != self.fault:
                    log.warning("Keeping the %s that served so far: %s", self.source, fault)
                self.fault = fault
