"""Whether a page that was read as an article is really a thread or a listing.

Nearly every page is an article, so a glance comes first, and the finder runs only where that leaves a doubt.
"""

import re
from functools import partial
from itertools import islice

from newsloom.page import Page
from newsloom.page.lexicon import lower, words
from newsloom.page.marks import MARKS, marks, name_words
from newsloom.page.text import utf8_size
from newsloom.records.bodies import best_series
from newsloom.records.full_page import in_full, is_veiled
from newsloom.records.headlines import Headlines
from newsloom.records.links import own_url, path_of
from newsloom.records.pointers import PostFields
from newsloom.records.posts import point_at_posts
from newsloom.records.reading import find_posts
from newsloom.records.series import Record, cut_records
from newsloom.records.subject import FORUM_WORD
from newsloom.records.tree import Tree, scale
from newsloom.records.weights import Features, Option, Weights, shipped_weights
from newsloom.selection import Article
from newsloom.selection.article import Kind
from newsloom.selection.candidates import time_candidates
from newsloom.selection.kind import notice_kind

DOUBT = -0.75
"""The log odds of "not an article", at a glance, above which the finder looks."""

_BARE_LINES, _BARE_LINKS = 50, 30
_ADDRESSES = {
    "forum address": re.compile(r"forum|communit|discuss|bbs|board|club\.|tieba"),
    "thread address": re.compile(r"thread|topic|/t/|/questions?/|/comments/|[?&]tid="),
    "index address": re.compile(r"categor|/tags?/|/page/\d|[?&]paged?=|forumdisplay|viewforum|list|index[-_]?\d"),
    "dated address": re.compile(r"20[0-4]\d[-/]?[01]\d"),
    "story address": re.compile(r"article|story|news|blog|content"),
}
_FORUM_SOFTWARE = re.compile("vbulletin|phpbb|discourse|discuz|xenforo|mybb|vanilla|nodebb|flarum|invision|woltlab")
_BUTTONS = frozenset(words("post_controls"))
_BODY_CLASSES = frozenset(
    ["single", "archive", "home", "category", "blog", "paged", "article", "forum", "topic", "thread"]
)
_DISCUSSION = '[itemtype*="DiscussionForum"], [itemtype*="QAPage"]'
_HEADLINE, _ASIDE = marks("heading", "title"), marks("sidebar", "related", "footer", "navigation")


def records_kind(page: Page, article: Article, weights: Weights | None = None) -> Kind:
    weights = weights or shipped_weights()
    if _is_bare_thread(page, weights):
        return "thread"
    seen = glance(page, article)
    if weights.score("doubt", seen) < DOUBT:
        return article.kind
    signs = seen | closer_look(page, article, weights)
    kind = weights.best("kind", kind_options(signs)) or article.kind
    # "This thread does not exist" stands at a thread's address, among a forum's furniture.
    has_records = signs.get("entries") if kind == "listing" else signs.get("posts signed") or article.published
    return kind if has_records or kind == article.kind else notice_kind(article.title, article.body) or kind


def _is_bare_thread(page: Page, weights: Weights) -> bool:
    """A page with hardly anything but signed and dated posts has too few of the signs that the weights go by."""
    further_links = islice(page.document.iter_elements("a"), _BARE_LINKS, None)
    if len(page.blocks) > _BARE_LINES or next(further_links, None) is not None:
        return False
    tree = Tree.of(in_full(page))
    if tree.dates.total < 2 or len(tree.blocks) > _BARE_LINES:
        return False
    records = find_posts(tree, weights)
    if len(records) < 2 or sum([tree.prose(record.core) for record in records]) < 0.8 * tree.prose.total:
        return False
    posts = point_at_posts(tree, records, weights)
    if not all(post.author and post.published for post in posts):
        return False
    # Teasers and the stories of an endless page are signed and dated too, but each has a headline of its own.
    return 2 * sum(map(partial(_has_headline, tree.page), records[1:], posts[1:], strict=False)) < len(records)


def _has_headline(page: Page, record: Record, post: PostFields) -> bool:
    """A post's heading only repeats the subject, or is its byline."""
    subject = page.blocks[page.headline].text if page.headline >= 0 else None
    byline = {span.source for span in (post.author, post.published) if span}
    headings = (line for line in page.blocks[record.first : record.core.end] if line.box.marks & _HEADLINE)
    return any(
        line.link_share > 0.8 or not (line.index in byline or (subject and subject in line.text)) for line in headings
    )


def glance(page: Page, article: Article) -> Features:
    return _shown(page, article) | stated_signs(page)


def stated_signs(page: Page) -> Features:
    """What the page's address and metadata say, which a saved or a plain page lacks."""
    url = lower(own_url(page))
    path = path_of(url)
    top = page.boxes[min(1, len(page.boxes) - 1)].node
    types = {source.name.partition(".")[0] for source in page.metadata if source.kind == "json-ld"}
    features: Features = {
        "has address": bool(url),
        "stated time": any(
            time.role == "published" and time.span.source >= len(page.blocks) for time in time_candidates(page)
        ),
        "stated article": "article" in types,
        "typed article": page.stated("og:type") == "article",
        "marked discussion": _is_marked_discussion(page),
        "forum software": bool(_FORUM_SOFTWARE.search(lower(page.stated("generator", "application-name") or ""))),
        "forum in title": bool(FORUM_WORD.search(lower(f"{page.stated('title')} {page.site_name}"))),
        "short address": bool(url) and len(path) < 20 and not re.search(r"\d{4}", path),
    }
    features |= {name: bool(pattern.search(url)) for name, pattern in _ADDRESSES.items()}
    classes = _BODY_CLASSES.intersection(name_words((top.attr("class") or "")[:300]))
    return features | {f"class {word}": 1.0 for word in classes}


def is_of_forum(page: Page) -> bool:
    """Whether the page's address or markup says in so many words that it is a forum's thread."""
    url = lower(own_url(page))
    is_addressed = _ADDRESSES["thread address"].search(url) and _ADDRESSES["forum address"].search(url)
    return bool(is_addressed) or _is_marked_discussion(page)


def _is_marked_discussion(page: Page) -> bool:
    return page.document.select_one(_DISCUSSION) is not None


def _shown(page: Page, article: Article) -> Features:
    body = _body(page, article)
    first, end = (body[0].start, body[-1].stop) if body else (0, 0)
    lines = page.blocks[first:end][:400]
    dated = {time.span.source for time in time_candidates(page)}
    headlines = [line for line in lines if line.link_share > 0.8 and line.box.marks & _HEADLINE]
    buttons = sum([len(line.text) < 12 and line.text.lower() in _BUTTONS for line in page.blocks[first:]])
    return {
        "bias": 1.0,
        f"read as {article.kind}": 1.0,
        "no headline": page.headline < 0,
        "no time": not article.published,
        "no author": not article.authors,
        "post buttons": scale(buttons - 1),
        "short title": utf8_size(article.title or "") < 25,
        "body size": scale(sum([len(paragraph.text) for paragraph in article.paragraphs]) / 100),
        "body pieces": scale(len(body) - 1),
        "body gaps": 1 - sum(map(len, body)) / (end - first) if body else 0,
        "dates in body": scale(sum([first < source < end for source in dated])),
        "dates": scale(sum([source < len(page.blocks) for source in dated])),
        "headlines in body": scale(sum([not line.box.context & _ASIDE for line in headlines])),
    }


def closer_look(page: Page, article: Article, weights: Weights) -> Features:
    tree, paragraphs = Tree.of(in_full(page)), {paragraph.text for paragraph in article.paragraphs}
    body = [block.index for block in tree.blocks if block.text in paragraphs]
    return {**_as_thread(tree, body, weights), **_as_listing(tree, body, weights), "veiled": is_veiled(page)}


def kind_options(signs: Features) -> list[Option[Kind]]:
    kinds: tuple[Kind, ...] = ("thread", "listing")
    return [Option(kind, {f"{kind}, {name}": value for name, value in signs.items()}) for kind in kinds]


def _as_thread(tree: Tree, body: list[int], weights: Weights) -> Features:
    """Comments follow a story, but a thread's posts are the story."""
    best = best_series(tree, weights)
    if best is None:
        return {}
    posts, signed = best.value, best.features.get("date between", 0) * best.features.get("person between", 0)
    in_body = set(body)
    covered = [post for post in posts if not in_body.isdisjoint(range(post.first, post.end))]
    return {
        "post score": weights.score("posts", best.features) / 10,
        "one post": len(posts) == 1,
        "posts signed": signed,
        "signed posts are the body": signed * bool(covered),
        "signed posts come first": signed * (best.features["prose above"] < 0.05),
        "posts in body": scale(len(covered) - 1),
        "prose above posts": best.features["prose above"],
        "posts are comments": bool(posts[-1].context & MARKS["comments"]),
    }


def _as_listing(tree: Tree, body: list[int], weights: Weights) -> Features:
    """Teasers stand beside a story, but a listing's entries are the page."""
    options = Headlines.of(tree).main_options
    best = max(options, key=lambda option: weights.score("entries", option.features), default=None)
    if best is None:
        return {}
    records = cut_records(tree, best.value)
    inside = {line for record in records for line in range(record.first, record.end)}
    outside = tree.prose.total - sum([tree.prose.between(record.first, record.end) for record in records])
    return {
        "entry score": weights.score("entries", best.features) / 10,
        "entries": scale(len(records)),
        "entries dated": best.features["dated"],
        "entries' share": best.features["page share"],
        "prose above entries": best.features["prose above"],
        "prose outside entries": scale(outside / 100),
        "body in entries": sum([line in inside for line in body]) / (len(body) or 1),
        "entries aside": bool(best.value[-1].context & _ASIDE),
    }


def _body(page: Page, article: Article) -> list[range]:
    ends = (location.sources for location in article.evidence["body"].locations)
    return [range(first, last + 1) for first, last in ends if last < len(page.blocks)]
