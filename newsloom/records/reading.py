"""From a page to its thread, its listing or its readers' comments."""

from collections.abc import Sequence

from newsloom.page import Box, Page
from newsloom.page.blocks import common_box
from newsloom.page.marks import MARKS, marks
from newsloom.records.bodies import best_series, opening_options
from newsloom.records.entries import point_at_entries
from newsloom.records.full_page import in_full
from newsloom.records.headlines import Headlines
from newsloom.records.pagination import find_next_url
from newsloom.records.pointers import PostFields
from newsloom.records.posts import cut_posts, point_at_posts
from newsloom.records.render import render_entries, render_posts
from newsloom.records.results import Listing, Thread
from newsloom.records.series import Record
from newsloom.records.subject import thread_title
from newsloom.records.tree import Tree, ancestors
from newsloom.records.weights import Weights, shipped_weights
from newsloom.selection import Selection
from newsloom.selection.article import Kind
from newsloom.selection.post import Post

EXTRACTOR = "records"

_COMMENTS = MARKS["comments"]
_LONGEST_NAME, _FEWEST_UNDATED = 4, 4
_NOT_A_COMMENT = marks("hidden", "control", "heading", "sidebar", "navigation")


def read_thread(page: Page, weights: Weights | None = None) -> Thread:
    page, weights = in_full(page), weights or shipped_weights()
    tree = Tree.of(page)
    records = find_posts(tree, weights)
    posts = render_posts(page, point_at_posts(tree, records, weights))
    kind: Kind = "thread" if posts else "other"
    title = thread_title(page, records)
    return Thread(kind, page.url, title, posts, page.language, find_next_url(page, "thread"), EXTRACTOR)


def read_listing(page: Page, weights: Weights | None = None) -> Listing:
    page = in_full(page)
    tree = Tree.of(page)
    entries = render_entries(page, point_at_entries(tree, Headlines.of(tree).find(weights or shipped_weights())))
    kind: Kind = "listing" if entries else "other"
    return Listing(kind, page.url, entries, page.language, find_next_url(page, "listing"), EXTRACTOR)


def read_comments(page: Page, selection: Selection, weights: Weights | None = None) -> list[Post]:
    """The readers' comments below the body that `selection` chose."""
    below = max(
        (stretch.stop for stretch in selection.body if stretch.stop <= len(page.blocks)), default=page.headline + 1
    )
    section = _comment_section(page, below)
    if section is None:
        return []
    tree, weights = Tree(page, section), weights or shipped_weights()
    if not tree.dates.total and tree.people.total < _FEWEST_UNDATED:
        return []
    found = best_series(tree, weights)
    bodies = [body for body in found.value if body.first >= below and not body.node.closest("form")] if found else []
    posts = point_at_posts(tree, cut_posts(tree, bodies, None), weights) if bodies else []
    return render_posts(page, posts) if _are_signed(page, posts) else []


def _are_signed(page: Page, posts: Sequence[PostFields]) -> bool:
    """A notice about commenting has no time, and a list of other stories has no names."""
    names = [post.author.text(page) for post in posts if post.author]
    named = sum(len(name.split()) <= _LONGEST_NAME for name in names)
    dated = sum(bool(post.published or post.stamp) for post in posts)
    return 2 * named > len(posts) and (2 * dated > len(posts) or len(posts) >= _FEWEST_UNDATED)


def find_posts(tree: Tree, weights: Weights) -> list[Record]:
    if (found := best_series(tree, weights)) is None:
        return []
    return cut_posts(tree, found.value, weights.best("opening", opening_options(tree, found.value)))


def _comment_section(page: Page, below: int) -> Box | None:
    """The element around all lines below the story that are named as comments, if there are enough for one."""
    lines = [
        block
        for block in page.blocks[below:]
        if (context := block.holder.context) & _COMMENTS and not context & _NOT_A_COMMENT
    ]
    if len(lines) < 2 or all(line.link_share > 0.5 for line in lines):
        return None
    inner = common_box(lines[0].box, lines[-1].box)
    return next((box for box in ancestors(inner) if not (box.parent and box.parent.context & _COMMENTS)), inner)
