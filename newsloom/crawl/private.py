"""Keeping the crawl off private addresses. Anyone who controls a site can point a subdomain at one."""

import socket
from collections.abc import Collection
from ipaddress import ip_address
from typing import Any

from twisted.internet.interfaces import IHostnameResolver, IResolutionReceiver
from zope.interface import implementer


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_global


def is_private_host(host: str) -> bool:
    try:
        return not all(is_public(str(address[0])) for *_, address in socket.getaddrinfo(host, None))
    except OSError, UnicodeError:
        return False  # Behind a proxy, this machine may know no outside name.


@implementer(IHostnameResolver)
class PublicResolver:
    """Gives a host that the user did not name only its public addresses. The connection is made to what was checked."""

    def __init__(self, resolver: Any, named_hosts: Collection[str | None]) -> None:
        self._resolver = resolver
        self._named_hosts = named_hosts

    def resolveHostName(self, resolutionReceiver: Any, hostName: str, *args: Any, **kwargs: Any) -> Any:
        receiver = resolutionReceiver if hostName in self._named_hosts else _PublicOnly(resolutionReceiver)
        return self._resolver.resolveHostName(receiver, hostName, *args, **kwargs)


@implementer(IResolutionReceiver)
class _PublicOnly:
    def __init__(self, receiver: Any) -> None:
        self._receiver = receiver

    def resolutionBegan(self, resolutionInProgress: Any) -> None:
        self._receiver.resolutionBegan(resolutionInProgress)

    def addressResolved(self, address: Any) -> None:
        if is_public(address.host):
            self._receiver.addressResolved(address)

    def resolutionComplete(self) -> None:
        self._receiver.resolutionComplete()
