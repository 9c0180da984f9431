"""Following the champion and the site files. What serves is replaced only by something that has read a page."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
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


class Reloader:
    serving: Serving

    def __init__(self, settings: Settings) -> None:
        self.faults: dict[Source, str] = {}
        """Why the newest model, or the newest site files, are not those that serve."""
        self.reloads = 0
        self._settings = settings
        self._one_at_a_time = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """At the start there is nothing to fall back on, so whatever fails to load is raised."""
        self._model = self._find_model()
        self._stamps = _stamps(self._settings.site_files)
        self.serving = await self._start(self._model, self._read_sites())
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watching.cancel()
            await asyncio.gather(watching, *self._tasks, return_exceptions=True)
            await self.serving.close_when_unused()

    async def refresh(self) -> None:
        """Once this returns, every change that was made before it either serves or is among the `faults`."""
        async with self._one_at_a_time:
            with self._noting_fault("sites"):
                if (stamps := await asyncio.to_thread(_stamps, self._settings.site_files)) != self._stamps:
                    if (sites := await asyncio.to_thread(self._read_sites)) != self.serving.sites:
                        await self._replace(self._model, sites)
                    self._stamps = stamps
            with self._noting_fault("model"):
                if (model := await asyncio.to_thread(self._find_model)) != self._model:
                    await self._replace(model, self.serving.sites)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self._settings.reload_seconds)
            await self.refresh()

    async def _replace(self, model: Path | None, sites: list[Site]) -> None:
        new = await self._start(model, sites)
        old, self.serving, self._model = self.serving, new, model
        self.reloads += 1
        log.info("Now serving bundle %s with %d site files.", new.digest, len(sites))
        self._tasks.add(retiring := asyncio.create_task(old.close_when_unused()))
        retiring.add_done_callback(self._tasks.discard)

    async def _start(self, model: Path | None, sites: list[Site]) -> Serving:
        templates = Templates(sites) if sites else None
        extractor = await asyncio.to_thread(Extractor, templates=templates, model=model, llm=self._settings.llm)
        serving = Serving(extractor, sites, self._settings)
        try:
            await serving.try_out()
        except BaseException:
            await serving.close_when_unused()
            raise
        return serving

    def _find_model(self) -> Path | None:
        home, named = self._settings.home, self._settings.model
        if named is None:
            return current_champion(home)
        return fetch_champion(home) if named == CHAMPION else Path(named)

    def _read_sites(self) -> list[Site]:
        path = self._settings.site_files
        return [read_yaml(path, Site)] if self._settings.templates and not path.is_dir() else read_sites(path)

    @contextmanager
    def _noting_fault(self, source: Source) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # MLflow and LightGBM raise their own, and none may end the service.
            fault = str(error) if isinstance(error, NewsloomError) else f"{type(error).__name__}: {error}"
            if self.faults.get(source) != fault:
                log.warning("Keeping the %s that served so far: %s", source, fault)
            self.faults[source] = fault
        else:
            self.faults.pop(source, None)


def _stamps(path: Path) -> dict[Path, tuple[int, int]]:
    """Enough to tell that a file was changed, without parsing hundreds of them."""
    files = filter(Path.is_file, path.glob("[!.]*") if path.is_dir() else [path])
    return {file: ((status := file.stat()).st_ctime_ns, status.st_size) for file in files}
