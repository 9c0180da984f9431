"""Reading one snapshot in a worker: its result, and the signs by which a site's health is followed."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from typing import Any, NotRequired, TypedDict

from newsloom.extractor.pool import Pool
from newsloom.extractor.reader import RawPage, Reader, Result
from newsloom.extractor.workers import Failure
from newsloom.page import Page
from newsloom.records import Thread
from newsloom.selection import FIELDS, Article, render_article
from newsloom.store.snapshot import Snapshot
from newsloom.templates.agreement import agrees
from newsloom.templates.clustering import Fingerprint


class Signs(TypedDict):
    missing: list[str]
    confidence: NotRequired[float]
    """An article's, in its least sure field."""
    by_template: list[str]
    """The fields that a template gave. A thread's posts count as its body."""
    agrees: NotRequired[bool]
    """Whether the ranker finds what the template found."""
    upheld: NotRequired[bool]
    """Whether the extractor's answer is the one that a person gave, if anyone has."""
    layout: NotRequired[list[str]]


@dataclass(frozen=True)
class Reading:
    result: Result | None = None
    """None for an error page, or one that cannot be read."""
    signs: Signs | None = None
    problem: str | None = None
    found: Any = field(default=None, repr=False)
    """What the caller's `also` found on the page."""


Also = Callable[[Snapshot, Page, Result, Reader], Any]


async def read_snapshot(
    pool: Pool, snapshot: Snapshot, *, read_as: str | None = None, probe: bool = False, also: Also | None = None
) -> Reading:
    """`read_as` is the kind of story that the page is known to be part of. A `probe` adds the signs that cost time."""
    if snapshot.status != HTTPStatus.OK:
        return Reading()
    reading = await pool.run(partial(_read, snapshot, read_as, probe, also))
    if isinstance(reading, Failure):
        return Reading(problem=reading.message)
    assert reading.result
    return replace(reading, result=await pool.reconsidered(_raw(snapshot), reading.result))


def layout_of(signs: Signs) -> Fingerprint | None:
    if "layout" not in signs:
        return None
    parts, spine, url_shape = signs["layout"]
    return Fingerprint(frozenset(parts.split()), frozenset(spine.split()), url_shape)


def _raw(snapshot: Snapshot) -> RawPage:
    return RawPage(snapshot.html, snapshot.url, snapshot.fetched_at)


def _read(snapshot: Snapshot, read_as: str | None, probe: bool, also: Also | None, reader: Reader) -> Reading:
    if read_as:
        # A thread's last page may hold one post, and would not look like a thread.
        return Reading(reader.thread(_raw(snapshot)) if read_as == "thread" else reader.article(_raw(snapshot)))
    page = snapshot.parse()
    result = reader.as_found(page)
    return Reading(result, signs_of(page, result, reader, probe), found=also and also(snapshot, page, result, reader))


def signs_of(page: Page, result: Result, reader: Reader, probe: bool) -> Signs | None:
    if isinstance(result, Thread):
        posts = result.posts
        has = [result.title, any(post.author for post in posts), any(post.date_text for post in posts), posts]
        missing = [str(name) for name, value in zip(FIELDS, has, strict=True) if not value]
        signs = Signs(missing=missing, by_template=["body"] if result.extractor == "template" else [])
    elif isinstance(result, Article) and result.kind == "article":
        by_template = [name for name in FIELDS if result.evidence[name].extractor == "template"]
        missing = [str(name) for name in FIELDS if not getattr(result, name)]
        signs = Signs(missing=missing, by_template=list(by_template), confidence=min(result.confidence.values()))
        if probe and by_template:
            ranked = render_article(page, reader.ranker.select(page))
            signs["agrees"] = all(agrees(name, getattr(result, name), getattr(ranked, name)) for name in by_template)
    else:
        return None
    if probe:
        layout = Fingerprint.of(page)
        signs["layout"] = [_hashed(layout.parts), _hashed(layout.spine), layout.url_shape]
    return signs


def _hashed(parts: frozenset[str]) -> str:
    return " ".join(sorted(f"{zlib.crc32(part.encode(errors='replace')) & 0xFFFFF:x}" for part in parts))
