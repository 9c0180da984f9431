"""Joining the pages of one thread or article."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from newsloom.records.results import Thread
from newsloom.selection import Article
from newsloom.selection.post import Post


def join_pages[Paged: (Thread, Article)](results: Sequence[Paged]) -> Paged:
    """The pages, in order, as one result. What an earlier page had, such as a pinned opening post, is left out."""
    if not results:
        raise ValueError("there are no pages to join")
    join: Callable[..., Any] = _join_threads if isinstance(results[0], Thread) else _join_articles
    return join(results)


def _join_threads(results: Sequence[Thread]) -> Thread:
    return replace(results[0], posts=_join_posts(thread.posts for thread in results), next_url=results[-1].next_url)


def _join_articles(results: Sequence[Article]) -> Article:
    paragraphs, seen = [], set[str]()
    for article in results:
        paragraphs += [paragraph for paragraph in article.paragraphs if paragraph.text not in seen]
        seen.update(paragraph.text for paragraph in article.paragraphs)
    return replace(
        results[0],
        paragraphs=paragraphs,
        # A closing credit is on the last page only.
        authors=next((article.authors for article in results if article.authors), []),
        published=next((article.published for article in results if article.published), None),
        comments=_join_posts(article.comments for article in results),
        next_url=results[-1].next_url,
    )


def _join_posts(pages: Iterable[Sequence[Post]]) -> list[Post]:
    joined: list[Post] = []
    earlier: dict[tuple[str | None, ...], int] = {}
    for posts in pages:
        positions: dict[int | None, int] = {}
        for post in posts:
            if (key := _identity(post)) in earlier:
                positions[post.position] = earlier[key]
            else:
                positions[post.position] = len(joined) + 1
                joined.append(replace(post, position=len(joined) + 1, reply_to=positions.get(post.reply_to)))
        earlier |= {_identity(post): positions[post.position] for post in posts}
    return joined


def _identity(post: Post) -> tuple[str | None, ...]:
    """A displayed time such as "5 minutes ago" changes between fetches, so a post's anchor is asked first."""
    anchor = (post.permalink or "").partition("#")[2]
    return post.author, post.text, anchor or post.permalink or post.date_text
