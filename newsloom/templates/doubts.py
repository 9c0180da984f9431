"""Noticing that a rule still matches, but no longer matches the right thing.

A person's rule is doubted only where its answer cannot be right. A strict layout, as every learned one is, is also
doubted where the page merely speaks against it.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from newsloom.page import Block, Page, Source
from newsloom.page.dates import read_time
from newsloom.page.marks import marks
from newsloom.page.names import is_outlet, is_place, name_likeness, split_names
from newsloom.page.text import tokens
from newsloom.selection import Selection, Span
from newsloom.templates.agreement import agrees
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.matches import Matcher, without_phrases

_ELSEWHERE = marks("comments", "navigation", "overlay")
_JUNK = marks(
    "caption", "related", "social", "promotion", "advert", "control", "sidebar", "tags", "biography", "hidden"
)
_OUT_OF_PLACE = "it lies in the comments, the navigation or a pop-up"
_PUBLICATION_KEYS = ("article:published_time", "article.datePublished", "datepublished")
_AUTHOR_KEY = "article.author"
_MOST_BYLINES = 8
_LONGEST_TITLE = 300
_PARAGRAPH, _SHORT_BODY = 80, 200
_NEAR_HEADLINE = 8
_NOTICEABLE = 0.08


def find_doubts(layout: ArticleLayout, page: Page, selection: Selection) -> dict[str, str]:
    """For each field that should go to the next extractor, the reason."""
    lines = [line for stretch in selection.body for n in stretch if isinstance(line := page.sources[n], Block)]
    doubts = {
        "title": selection.title and _doubt_title(page, selection.title, layout),
        "authors": selection.authors and _doubt_authors(page, selection.authors, layout.strict),
        "published": selection.published and _doubt_time(page, selection.published, layout.strict),
        "body": lines and _doubt_body(page, lines, layout),
    }
    return {name: reason for name, reason in doubts.items() if isinstance(reason, str) and name not in layout.trust}


def _doubt_title(page: Page, title: Span, layout: ArticleLayout) -> str | None:
    text, source = title.text(page), page.sources[title.source]
    if len(text) > _LONGEST_TITLE:
        return "it is too long for a headline"
    if text == page.site_name or (isinstance(source, Block) and source.holder.context & marks("logo")):
        return "it is the site's name"
    if page.headline < 0 or title.source == page.headline:
        return None
    stated, headline = "\n".join(source.text for source in page.titles), page.blocks[page.headline].text
    if layout.strict and text == page.stated("title") and text != headline and text.startswith(headline):
        return "it has the site's name after the headline"
    is_contradicted = headline in stated and headline not in text
    if is_contradicted and (len(text) * 2 < len(headline) or text[:12] not in stated):
        is_one_of_many = len(Matcher.of(page).find(layout.title)) > 1
        if layout.strict or is_one_of_many or text in stated:
            return "the page's own title names another headline"
    return _doubt_place(page, source)


def _doubt_authors(page: Page, authors: tuple[Span, ...], strict: bool) -> str | None:
    if len({span.text(page) for span in authors}) > _MOST_BYLINES:
        return f"it matches more than {_MOST_BYLINES} bylines"
    if strict:
        names = [name for span in authors for name in split_names(span.text(page))]
        stated = [name for s in page.metadata if s.name == _AUTHOR_KEY for name in split_names(s.text)]
        if stated and not agrees("authors", names, stated):
            return "the page's metadata names other authors"
        if _leaves_out_a_writer(page, names):
            return "the byline names a further writer"
    return next(filter(None, (_doubt_place(page, page.sources[span.source]) for span in authors)), None)


def _leaves_out_a_writer(page: Page, names: list[str]) -> bool:
    """A rule learned from stories with one writer may take only the first, as metadata often does."""
    taken = set(tokens(" ".join(names)))
    near = page.blocks[max(page.headline - _NEAR_HEADLINE, 0) : page.headline + _NEAR_HEADLINE + 1]
    for block in near:
        if len(block.text) <= 2 * _PARAGRAPH and any(name in block.text for name in names):
            others = (name for name in split_names(block.text) if not taken.issuperset(tokens(name)))
            if any(name_likeness(name) and not (is_outlet(name) or is_place(name)) for name in others):
                return True
    return False


def _doubt_time(page: Page, published: Span, strict: bool) -> str | None:
    if strict and (stated := page.stated(*_PUBLICATION_KEYS)):
        ours, theirs = read_time(published.text(page), page), read_time(stated, page)
        # A zone can make a day's difference.
        if ours and theirs and abs((date.fromisoformat(ours[:10]) - date.fromisoformat(theirs[:10])).days) > 1:
            return "the page's metadata gives another day"
    return _doubt_place(page, page.sources[published.source])


def _doubt_place(page: Page, source: Source) -> str | None:
    is_far = source.place >= 0 and abs(source.place - page.headline) > _NEAR_HEADLINE
    return _OUT_OF_PLACE if is_far and page.blocks[source.place].holder.context & _ELSEWHERE else None


def _doubt_body(page: Page, lines: list[Block], layout: ArticleLayout) -> str | None:
    size = _size(lines)
    if sum([len(line.text) * line.link_share for line in lines]) * 2 > size:
        return "it is mostly links"
    if _size([line for line in lines if line.holder.context & _ELSEWHERE]) * 2 > size:
        return _OUT_OF_PLACE
    if size > _SHORT_BODY and not layout.strict:
        return None
    # A story's paragraphs are siblings, so a much larger family of them is more likely the story.
    taken, families = {line.place for line in lines}, Counter[int]()
    for block in page.blocks:
        if len(block.text) > _PARAGRAPH and block.index not in taken and block.link_share < 0.3 and not block.noise:
            families[block.container] += len(block.text)
    if max(families.values(), default=0) > 3 * size or (layout.strict and families.total() > 20 * size):
        return "it leaves out a much longer text"
    return _doubt_cut(page, lines, layout) if layout.strict else None


def _doubt_cut(page: Page, lines: list[Block], layout: ArticleLayout) -> str | None:
    """A story may hold a kind of box that the pages it was learned from did not."""
    noticeable, junk = _NOTICEABLE * _size(lines), _JUNK & ~max(lines, key=lambda line: len(line.text)).box.context
    if _size([line for line in lines if line.holder.context & junk or line.link_share > 0.8]) > noticeable:
        return "it takes in captions, links or the like that no `drop` rule covers"
    matcher, taken = Matcher.of(page), {line.place for line in lines}
    between = page.blocks[lines[0].place : lines[-1].place]
    skipped = [b for b in between if b.index not in taken and b.link_share < 0.5 and not b.holder.context & junk]
    if _size(skipped) <= noticeable:
        return None
    dropped = filter(None, map(matcher.box, matcher.find_all(layout.drop)))
    taken.update(line for box in dropped for line in range(box.first, box.end))
    kept = without_phrases([line for line in skipped if line.index not in taken], layout.drop_text)
    return "it skips text between its paragraphs" if _size(kept) > noticeable else None


def _size(lines: Sequence[Source]) -> int:
    return sum([len(line.text) for line in lines])
