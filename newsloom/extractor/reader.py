"""All of extraction that needs only a CPU: templates, the ranker, and the finder of repeating records."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Literal, get_args

from newsloom.errors import InputError
from newsloom.page import Page, parse_page
from newsloom.page.marks import MARKS
from newsloom.page.text import utf8_size
from newsloom.ranker import Ranker
from newsloom.records import Listing, Thread, find_next_url, read_comments, read_listing, read_thread, records_kind
from newsloom.records.kinds import is_of_forum
from newsloom.selection import FIELDS, Article, Selection, render_article
from newsloom.selection.article import Kind
from newsloom.selection.kind import FULL_STORY

if TYPE_CHECKING:
    from newsloom.templates import Templates

Result = Article | Thread | Listing
# What to read a page as.
Reading = Literal["auto", "article", "thread", "listing"]


@dataclass(frozen=True)
class RawPage:
    """A page with what is known about it."""

    html: str | bytes
    url: str | None = None
    fetched_at: datetime | None = None
    encoding: str | None = None

    def parse(self, *, fold_menus: bool = True) -> Page:
        return parse_page(self.html, self.url, self.fetched_at, self.encoding, fold_menus=fold_menus)


@dataclass(frozen=True)
class Reader:
    ranker: Ranker
    templates: Templates | None = None

    def for_kind(self, kind: Reading) -> Callable[[RawPage], Result]:
        if kind not in get_args(Reading):
            raise InputError(f"Unknown kind {kind!r}: use one of {', '.join(get_args(Reading))}.")
        return {"auto": self.whichever, "article": self.article, "thread": self.thread, "listing": self.listing}[kind]

    def article(self, raw: RawPage) -> Article:
        page = raw.parse()
        return finish_article(page, self.select(page))

    def thread(self, raw: RawPage) -> Thread:
        page = raw.parse(fold_menus=False)
        thread = self._thread(page)
        signed = sum(bool(post.author and post.date_text) for post in thread.posts)
        if (signed > 1 and not _has_comments(page)) or (
            any(post.author for post in thread.posts) and is_of_forum(page)
        ):
            return thread
        kind = self._kind(page)
        return replace(thread, kind=kind, posts=[] if kind == "blocked" else thread.posts)

    def listing(self, raw: RawPage) -> Listing:
        page = raw.parse(fold_menus=False)
        listing = self._listing(page)
        return listing if listing.entries and not _has_story(page) else replace(listing, kind=self._kind(page))

    def whichever(self, raw: RawPage) -> Result:
        return self.as_found(raw.parse())

    def as_found(self, page: Page) -> Result:
        """The page as what its site's template says it is, or else as what it appears to be."""
        by_template = self.templates.select(page) if self.templates else None
        may_be_records = self.templates if by_template is None else None
        if may_be_records and (found := may_be_records.thread(page) or may_be_records.listing(page)):
            return found
        article = finish_article(page, self._completed(page, by_template))
        if article.kind == "thread" and (thread := read_thread(page)).posts:
            return thread
        if article.kind == "listing" and (listing := read_listing(page)).entries:
            return listing
        return article

    def select(self, page: Page) -> Selection:
        return self._completed(page, self.templates.select(page) if self.templates else None)

    def _completed(self, page: Page, by_template: Selection | None) -> Selection:
        """The ranker answers whatever the template does not vouch for."""
        if by_template is None:
            return self.ranker.select(page)
        missing = [field for field in FIELDS if field not in by_template.confidence]
        return by_template.with_fields(self.ranker.select(page), missing) if missing else by_template

    def _thread(self, page: Page) -> Thread:
        return (self.templates.thread(page) if self.templates else None) or read_thread(page)

    def _listing(self, page: Page) -> Listing:
        return (self.templates.listing(page) if self.templates else None) or read_listing(page)

    def _kind(self, page: Page) -> Kind:
        """Reading the page as an article too doubles the time, so it is done only where the records leave a doubt."""
        return records_kind(page, render_article(page, self.select(page)))


def _has_story(page: Page) -> bool:
    """Whether one container holds a story's worth of prose, as no teaser does."""
    container = page.blocks[page.lead].container if page.lead >= 0 else None
    prose = (block.text for block in page.blocks if block.container == container and block.link_share < 0.5)
    return sum(map(utf8_size, prose)) > FULL_STORY


def _has_comments(page: Page) -> bool:
    """Whether a story stands above a section that is named as comments."""
    return _has_story(page) and any(block.box.context & MARKS["comments"] for block in page.blocks[page.lead :])


def finish_article(page: Page, selection: Selection) -> Article:
    """The article with what stands around it: its readers' comments, and the link to its next page."""
    article = render_article(page, selection)
    # A template that fits has said what the page is.
    kind = article.kind if selection.extractor == "template" else records_kind(page, article)
    comments = read_comments(page, selection) if kind == "article" else []
    return replace(article, kind=kind, comments=comments, next_url=find_next_url(page, kind))
