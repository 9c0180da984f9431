"""What a record becomes when its story is fetched again. Nothing that was stored is lost."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from newsloom.processing.assembly import overruling
from newsloom.selection.post import Post
from newsloom.store.record import Record, StoredPost

_YEAR = re.compile(r"\d{4}|\d+[-./]\d+[-./]\d+")


def merge(previous: Record, fresh: Record) -> Record:
    record = replace(
        fresh, first_fetched_at=previous.first_fetched_at, story=previous.story, revision=previous.revision
    )
    if fresh.kind != previous.kind:
        return record
    record = replace(record, posts=merge_posts(previous.posts, fresh.posts))
    if fresh.kind == "thread":
        record = replace(
            record,
            title=fresh.title or previous.title,
            snapshots=list(dict.fromkeys(post.snapshot for post in record.posts)),
            last_page=fresh.last_page or previous.last_page,
        )
    # A correction holds for as long as the extractor makes the mistake that it corrected.
    is_same_page = fresh.snapshots == previous.snapshots
    kept = [name for name, wrong in previous.overruled.items() if is_same_page or getattr(fresh, name) == wrong]
    values = {name: getattr(previous, name) for name in kept if name not in fresh.overruled}
    return overruling(record, values)


def merge_posts(known: Sequence[StoredPost], fresh: Sequence[StoredPost]) -> list[StoredPost]:
    """A new post goes before the next known one, or else at the end. A post that is gone keeps its place."""
    if not known:
        return list(fresh)
    partners = match_posts(known, fresh)
    updated: dict[int, int] = {}
    before: dict[int, list[int]] = {}
    new: list[int] = []
    for place in range(len(fresh)):
        if place in partners:
            updated[partners[place]], before[partners[place]], new = place, new, []
        else:
            new.append(place)
    # Each post as its place among the known ones, among the fresh ones, or both.
    order: list[tuple[int | None, int | None]] = []
    for old in range(len(known)):
        order += [*((None, place) for place in before.get(old, ())), (old, updated.get(old))]
    order += [(None, place) for place in new]

    known_at: dict[int | None, int] = {}
    fresh_at: dict[int | None, int] = {}
    for position, (was, now) in enumerate(order, start=1):
        if was is not None:
            known_at[known[was].position] = position
        if now is not None:
            fresh_at[fresh[now].position] = position

    def merged(position: int, was: int | None, now: int | None) -> StoredPost:
        old, post = None if was is None else known[was], None if now is None else fresh[now]
        latest = post or old
        assert latest
        return replace(
            latest,
            position=position,
            # "2 hours ago" was more exact when it was first read.
            published=(old and not _shows_year(latest) and old.published) or latest.published,
            reply_to=(fresh_at.get(post.reply_to) if post else None) or (known_at.get(old.reply_to) if old else None),
        )

    return [merged(position, *places) for position, places in enumerate(order, start=1)]


def match_posts(known: Sequence[Post], fresh: Sequence[Post]) -> dict[int, int]:
    """For the place of each fresh post that is known, edited or not, its place among the known ones."""
    partners: dict[int, int] = {}
    for identity, applies_to in _IDENTITIES:
        taken = set(partners.values())
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, post in enumerate(known):
            if place not in taken and applies_to(post):
                free[identity(post)].append(place)
        for place, post in enumerate(fresh):
            if place not in partners and (places := free.get(identity(post))):
                partners[place] = places.popleft()
    return partners


def _anchor(post: Post) -> str | None:
    return post.permalink and (post.permalink.partition("#")[2] or post.permalink)


def _shows_year(post: Post) -> bool:
    return bool(_YEAR.search(post.date_text or ""))


def _is_pinpointed(post: Post) -> bool:
    return bool(_anchor(post) or ("T" in (post.published or "") and ":" in (post.date_text or "")))


# What a post can be known by, the surest first, and which known posts that holds for.
_IDENTITIES: list[tuple[Callable[[Post], Hashable], Callable[[Post], bool]]] = [
    (lambda post: (post.author, post.text, post.published, _anchor(post)), lambda post: True),
    # Its time was shown as "5 minutes ago", and has moved.
    (lambda post: (post.author, post.text, _anchor(post)), lambda post: not _shows_year(post)),
    # Its text was edited.
    (lambda post: (post.author, post.published, _anchor(post)), _is_pinpointed),
]
