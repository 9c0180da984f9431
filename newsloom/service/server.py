"""Listening, and running the service until it is told to stop."""

import asyncio
import socket

import uvicorn

from newsloom.errors import InputError
from newsloom.progress import log
from newsloom.service.access import is_loopback
from newsloom.service.app import create_app
from newsloom.service.service import Service
from newsloom.service.settings import TOKEN_VARIABLE, Settings


def run_server(settings: Settings, host: str, port: int) -> None:
    with _listen(host, port, settings.token) as listener:
        service = Service(settings)
        config = uvicorn.Config(create_app(service), lifespan="off", ws="none", log_level="warning", access_log=False)
        with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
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
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
