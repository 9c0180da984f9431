"""Listening, and running the service until it is told to stop."""

import asyncio
import os
import socket
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn

from newsloom.errors import InputError
from newsloom.progress import log
from newsloom.service.access import is_loopback
from newsloom.service.app import create_app
from newsloom.service.connection import TimedConnection
from newsloom.service.service import Service
from newsloom.service.settings import TOKEN_VARIABLE, Settings


def run_server(settings: Settings, host: str, port: int) -> None:
    # By default MLflow retries a server that is down for minutes. Here the next look at the registry is the retry.
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    with _listen(host, port, settings.token) as listener:
        service = Service(settings)
        config = uvicorn.Config(
            create_app(service),
            http=cast(Any, partial(TimedConnection, settings.arrival_seconds)),
            ws="none",
            lifespan="off",
            log_level="warning",
            access_log=False,  # A page's address may hold a secret.
        )
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
            runner.run(_serve(service, uvicorn.Server(config), listener))


async def _serve(service: Service, server: uvicorn.Server, listener: socket.socket) -> None:
    async with service.running():
        address, port, *_ = listener.getsockname()
        log.info("Serving on http://%s:%d/", f"[{address}]" if ":" in address else address, port)
        await server.serve([listener])


def _listen(host: str, port: int, token: str | None) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if token is None and not is_loopback(str(address[0])):
            raise InputError(f"Other machines can reach {host}, so it needs a token: set {TOKEN_VARIABLE}.")
        return socket.create_server(address, family=family)
    except UnicodeError as error:
        raise InputError(f"Cannot listen on {host}: it is not a host's name") from error
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
