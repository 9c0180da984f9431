"""Joining a Ray cluster, or starting one that only this machine can reach."""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import ip_address
from unittest.mock import patch
from urllib.parse import urlsplit

import ray
from ray._private import node, ray_constants

from newsloom import telemetry
from newsloom.errors import InputError, NewsloomError
from newsloom.extractor.workers import usable_cores

LOCAL = "local"
_CONNECT_SECONDS = 5


@contextmanager
def connected(address: str, workers: int | None) -> Iterator[int]:
    """Yield the number of workers to use: by default, one for each of the cluster's cores."""
    if ray.is_initialized():
        raise NewsloomError("This process has joined Ray already; call ray.shutdown() first.")
    on_loopback = address == LOCAL or (address != "auto" and _reach(address))
    with keeping_private(on_loopback=on_loopback), ExitStack() as stack:
        stack.callback(ray.shutdown)
        try:
            ray.init(
                address,
                num_cpus=(workers or usable_cores()) if address == LOCAL else None,
                include_dashboard=False,
                logging_level=logging.ERROR,
                log_to_driver=False,
            )
        except ConnectionError as error:
            raise NewsloomError(f"Cannot join Ray at {address}: {error.__cause__ or error}") from error
        yield workers or max(int(ray.cluster_resources().get("CPU", 0)), 1)


@contextmanager
def keeping_private(*, on_loopback: bool) -> Iterator[None]:
    """Ray, if it starts within this block, calls no outside address. It has no public settings for these."""
    telemetry.switch_off()
    # With the dashboard and usage stats off, all that this server does is to probe three clouds' metadata addresses.
    with patch.object(node.Node, "start_api_server", lambda *_, **__: None), ExitStack() as stack:
        if on_loopback:  # Otherwise Ray swaps 127.0.0.1 for the machine's outer address, and listens there.
            stack.enter_context(patch.dict(os.environ, {ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0"}))
            stack.enter_context(patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False))
        yield


def _reach(address: str) -> bool:
    """Whether the head is on loopback. Ray itself would try for minutes to reach one that is not there."""
    try:
        head = urlsplit(f"//{address}")
        if not (head.hostname and head.port) or head.path:
            raise ValueError(address)
    except ValueError:
        raise InputError(f"A Ray address is `{LOCAL}`, `auto` or the head's HOST:PORT, not {address!r}") from None
    try:
        with socket.create_connection((head.hostname, head.port), _CONNECT_SECONDS) as connection:
            return ip_address(connection.getpeername()[0]).is_loopback
    except OSError as error:
        raise NewsloomError(f"Cannot join Ray at {address}: {error.strerror or error}") from error
