"""What lives as long as the service does."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import cached_property

from newsloom.service.metrics import Metrics
from newsloom.service.reloading import Reloader
from newsloom.service.settings import Settings
from newsloom.store.database import Database


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.reloader = Reloader(settings)
        self.metrics = Metrics(self.reloader)
        self._closing = ExitStack()

    @cached_property
    def database(self) -> Database:
        """Opened when first needed, so extraction alone writes nothing and outlasts a database that is down."""
        return self._closing.enter_context(Database(self.settings.home))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with self._closing:
            async with self.reloader.running():
                yield
