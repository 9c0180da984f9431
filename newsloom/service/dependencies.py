"""How a route reaches the service's state: it takes a parameter of one of these types.

- `TheHome` and `TheDatabase`. The database blocks, so use it in a plain `def` route or through `asyncio.to_thread`.
- `NowServing` has the `extractor`, its `pool`, the `sites` and the bundle's `digest`, which stay as they are until the
  request ends. `await serving.read(raw, kind)` extracts a page; `await serving.pool.run(task)` does any other work on
  one in a worker, under the deadline. Hand what either gives to `errors.succeeded`.
- `TheService` has the `settings`. After writing a site file, `await service.reloader.refresh()` puts it to work.

A route raises a `NewsloomError` or an `HTTPException` to answer `{"error": message}`.
"""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from newsloom.home import Home
from newsloom.service.service import Service
from newsloom.service.serving import Serving
from newsloom.store.database import Database


async def _service(request: Request) -> Service:
    return request.app.state.service


TheService = Annotated[Service, Depends(_service)]


async def _home(service: TheService) -> Home:
    return service.settings.home


def _database(service: TheService) -> Database:
    return service.database


async def _serving(service: TheService) -> AsyncIterator[Serving]:
    serving = service.reloader.serving
    with serving.in_use():
        yield serving


TheHome = Annotated[Home, Depends(_home)]
TheDatabase = Annotated[Database, Depends(_database)]
NowServing = Annotated[Serving, Depends(_serving, scope="function")]
