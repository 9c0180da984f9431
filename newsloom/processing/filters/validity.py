"""Keeping walls, error pages and what is left of a deleted story out of the store."""

import re
from http import HTTPStatus
from urllib.parse import unquote

from newsloom.processing.filters.interface import Context, Drop
from newsloom.processing.headlines import is_headline
from newsloom.records.links import is_home_page, path_of
from newsloom.store.record import Record
from newsloom.templates.agreement import agrees

REASONS = ("blocked", "cut short", "deleted", "error page", "list page", "not a story", "not found")

_GONE = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}
_WALLED = {
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.PAYMENT_REQUIRED,
    HTTPStatus.FORBIDDEN,
    HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS,
}
# A teaser in front of a new pay wall reads as an article too.
_LEAST_SHARE_LEFT = 0.5
# With a single teaser on it, such a page reads as an article.
_OF_A_LIST = re.compile(r"/(?:tags?|category|author)/[^/]+/?$|/page/\d+/$")
_STANDING_WORDS = (
    "about|advertise|conditions|contacts?|cookies?|datenschutz|faq|impressum|imprint|kontakty?|privacy|terms"
)
_LINKING_WORDS = "and|notice|of|policy|service|us|use|with"
_OF_A_STANDING_PAGE = re.compile(
    rf"/(?:{_STANDING_WORDS})(?:[-_]?(?:{_STANDING_WORDS}|{_LINKING_WORDS}))*(?:/|\.\w{{3,5}})?$", re.IGNORECASE
)


class Validity:
    def apply(self, record: Record, context: Context) -> Record | Drop:
        reason = _not_a_story(record) or (context.previous and _not_the_story(record, context.previous))
        if context.previous and reason in ("not found", "not a story"):
            return Drop("deleted")
        if not reason and not context.previous and record.kind == "article" and not record.overruled:
            reason = _never_news(record)
        return Drop(reason) if reason else record


def _not_a_story(record: Record) -> str | None:
    if record.status in _GONE:
        return "not found"
    if record.status in _WALLED or record.kind == "blocked":
        return "blocked"
    if record.kind == "error":
        return "error page"
    if record.kind == "listing" or is_home_page(record.url):
        return "list page"
    has_text = record.posts if record.kind == "thread" else record.body
    return None if record.kind != "other" and has_text else "not a story"


def _never_news(article: Record) -> str | None:
    """Why a page that reads as an article is part of the site itself, as "About" is. One sign of a story saves it."""
    path = path_of(article.url)
    if _OF_A_LIST.search(path) and not article.listed:
        return "list page"
    if _OF_A_STANDING_PAGE.search(path):
        # Such a page may state when it was made, and a feed of comments may name it.
        return None if article.listed and article.published else "not a story"
    is_numbered = any(map(str.isdigit, unquote(path)))
    signs = (article.listed, article.published, article.authors, is_headline(article.title or ""), is_numbered)
    return None if any(signs) else "not a story"


def _not_the_story(record: Record, previous: Record) -> str | None:
    """Why a page that passes for a story is not the one that stood at its address."""
    if previous.kind == "thread":
        # A notice in words that we do not know reads as a post, but unlike the thread's own it has no time.
        fresh = [post for post in record.posts if post.snapshot not in previous.snapshots]
        is_notice = len(fresh) == 1 and not fresh[0].date_text and all(post.date_text for post in previous.posts)
        return "deleted" if record.kind != "thread" or is_notice else None
    if record.kind == "thread":
        return None
    if previous.published and not record.published and not agrees("title", record.title, previous.title):
        return "deleted"
    is_vouched_for = record.extractors.get("body") == "correction"
    return "cut short" if len(record.body) < _LEAST_SHARE_LEFT * len(previous.body) and not is_vouched_for else None
