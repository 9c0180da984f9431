"""Many news sites on loopback, each with a home page, a feed, and real pages from a corpus as its stories."""

import asyncio
import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from newsloom.store.corpus import read_corpus

_HOME = b'<title>News</title><link rel="alternate" type="application/rss+xml" href="/feed.xml"><h1>News</h1>'


@contextmanager
def serving(corpus: Path, sites: int, stories: int) -> Iterator[list[str]]:
    """Yields the home pages' URLs. The server is a process of its own, and light, since it shares the cores."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    server = context.Process(target=_serve, args=(corpus, sites, stories, theirs), daemon=True)
    server.start()
    theirs.close()
    try:
        yield [f"http://127.0.0.1:{port}/" for port in ours.recv()]
    finally:
        server.kill()


def _serve(corpus: Path, sites: int, stories: int, parent: Connection) -> None:
    pages = [page.snapshot.html for page in read_corpus(corpus)]
    items = "".join(f"<item><link>/story/{number}.html</link></item>" for number in range(stories))
    indexes = {b"/": _HOME, b"/feed.xml": f'<rss version="2.0"><channel>{items}</channel></rss>'.encode()}
    numbers = {f"/story/{number}.html".encode(): number for number in range(stories)}

    def body_at(site: int, path: bytes) -> bytes | None:
        if path not in numbers:
            return indexes.get(path)
        return pages[(site + sites * numbers[path]) % len(pages)] + b"<!-- %d %s -->" % (site, path)

    async def answer(site: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                body = body_at(site, request.split()[1])
                head = b"HTTP/1.1 %s\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n"
                writer.write(head % (b"200 OK" if body else b"404 Not Found", len(body or b"")) + (body or b""))
                await writer.drain()
        writer.close()

    async def listen() -> None:
        servers = [await asyncio.start_server(partial(answer, site), "127.0.0.1", 0) for site in range(sites)]
        parent.send([server.sockets[0].getsockname()[1] for server in servers])
        await asyncio.Event().wait()

    asyncio.run(listen())
