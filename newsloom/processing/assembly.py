"""One visit's pages, joined and corrected, as a record."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from http import HTTPStatus
from typing import Any

from newsloom.extractor.reader import Result
from newsloom.page.text import tokens
from newsloom.records import Listing, Thread, join_pages
from newsloom.selection import FIELDS, Article
from newsloom.selection.paragraphs import Paragraph
from newsloom.selection.post import Post
from newsloom.store.labels import Fields
from newsloom.store.record import Record, StoredPost
from newsloom.store.snapshot import Snapshot

CORRECTION = "correction"
# A later page's title may add "Page 2", or the site's name.
_SAME_TITLE = 0.7


@dataclass(frozen=True)
class Sheet:
    """One page of a visit, without its HTML."""

    url: str
    digest: str
    fetched_at: datetime
    status: int
    language: str | None
    result: Result | None

    @classmethod
    def of(cls, snapshot: Snapshot, result: Result | None) -> Sheet:
        assert snapshot.url and snapshot.fetched_at
        return cls(snapshot.url, snapshot.digest, snapshot.fetched_at, snapshot.status, snapshot.language, result)


def continues(first: Result | None, later: Result | None) -> bool:
    """Whether a "next" link led to more of the same story, and not to the next story or a wall."""
    if isinstance(first, Listing | None) or isinstance(later, Listing | None) or type(first) is not type(later):
        return False
    if later.kind == "blocked" or not (later.posts if isinstance(later, Thread) else later.body):
        return False
    if isinstance(first, Article) and isinstance(later, Article) and first.published and later.published:
        # "Harbour diary, part 2" has the title of part 1, but its own time.
        shown = min(len(first.published), len(later.published), len("2026-03-04T18:05"))
        if first.published[:shown] != later.published[:shown]:
            return False
    ours, theirs = set(tokens(first.title or "")), set(tokens(later.title or ""))
    return len(ours & theirs) >= _SAME_TITLE * min(len(ours), len(theirs))


def assemble(
    site: str, url: str, sheets: Sequence[Sheet], bundle: str, correction: Fields | None = None, *, listed: bool = False
) -> Record:
    """`correction` holds a person's values for the first page."""
    first = sheets[0]
    sheets = [first, *(sheet for sheet in sheets[1:] if continues(first.result, sheet.result))]
    results: list[Any] = [sheet.result for sheet in sheets]
    record = Record(
        site=site,
        url=url,
        kind=first.result.kind if first.result else "other" if first.status == HTTPStatus.OK else "error",
        status=first.status,
        listed=listed,
        first_fetched_at=first.fetched_at,
        fetched_at=first.fetched_at,
        bundle=bundle,
        snapshots=[sheet.digest for sheet in sheets],
        last_page=sheets[-1].url if len(sheets) > 1 else None,
        language=(first.result and first.result.language) or first.language,
    )
    if isinstance(first.result, Thread):
        posts = _stored_posts(join_pages(results).posts, sheets)
        record = replace(record, title=first.result.title, posts=posts, extractors={"posts": first.result.extractor})
        return overruling(record, {"title": correction.title}) if correction and correction.title else record
    if not isinstance(first.result, Article):
        return record
    record = _with_article(record, join_pages(results), sheets)
    return _corrected(record, correction, results) if correction and correction.labelled() else record


def _with_article(record: Record, article: Article, sheets: Sequence[Sheet]) -> Record:
    details = {name: getattr(article, name) for name in ("site_name", "description", "tags", "image")}
    return replace(
        record,
        **{name: getattr(article, name) for name in (*FIELDS, "modified", "canonical_url", "confidence")},
        posts=_stored_posts(article.comments, sheets),
        details={"credits": list(map(asdict, article.credits))} | details,
        extractors={name: evidence.extractor for name, evidence in article.evidence.items()},
    )


def _corrected(record: Record, correction: Fields, articles: list[Article]) -> Record:
    values = {str(name): getattr(correction, name) for name in correction.labelled()}
    if correction.body is not None:
        first = replace(articles[0], paragraphs=list(map(Paragraph, correction.body.splitlines())))
        values["body"] = join_pages([first, *articles[1:]]).body
    values |= {name: None for name in ("title", "published") if values.get(name) == ""}
    return overruling(replace(record, kind="article"), values)


def overruling(record: Record, values: dict[str, Any]) -> Record:
    """With a person's values in place of the extractor's."""
    return replace(
        record,
        **values,
        overruled={name: getattr(record, name) for name in values} | record.overruled,
        confidence=record.confidence | dict.fromkeys(values, 1.0),
        extractors=record.extractors | dict.fromkeys(values, CORRECTION),
    )


def posts_of(result: Result | None) -> list[Post]:
    return result.posts if isinstance(result, Thread) else result.comments if isinstance(result, Article) else []


def _stored_posts(joined: Sequence[Post], sheets: Sequence[Sheet]) -> list[StoredPost]:
    pages = {
        (post.author, post.text, post.permalink): sheet.digest
        for sheet in reversed(sheets)
        for post in posts_of(sheet.result)
    }
    return [StoredPost(**vars(post), snapshot=pages[post.author, post.text, post.permalink]) for post in joined]
