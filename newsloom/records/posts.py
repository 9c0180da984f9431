"""Pointing at each post's fields."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from newsloom.page import Block, Box
from newsloom.page.lexicon import any_of, lower, words
from newsloom.page.marks import MARKS, marks
from newsloom.records.bylines import OTHER_TIME, author_slots, choose, date_slots, margin
from newsloom.records.pointers import PostFields
from newsloom.records.series import BYLINE_LINES, Record, Series, cut_records, outermost
from newsloom.records.tallies import find_counts
from newsloom.records.tree import Tree, ancestors, box_words, is_profile_link, look
from newsloom.records.weights import Weights
from newsloom.selection import Span

_NOT_TEXT = re.compile(
    r"signat|\bsig\b|\bsigs?$|last ?edit|\bedited\b|edit ?(?:note|reason|info)|expand link|\bmodified\b"
)
_LEVEL = re.compile(r"rank|\blevel|user ?title|user ?group|member ?(?:title|group)|post ?group|\brole|custom title")
_RANK = re.compile(any_of(words("ranks")))
_DIGIT = re.compile(r"\d")
_ANCHOR = re.compile(r"\D{0,24}\d+")
_POST_ANCHOR = re.compile(r"(?:p|pid|post|msg|message|comment|answer|entry)[-_]?\d", re.IGNORECASE)
_PROFILE_BOX = re.compile(r"profile|user ?(?:info|details|stats|extras)|author ?(?:info|pane|stats)")
_SIGNATURE_RULE = re.compile(r"_{10,}|--")
_POST_NUMBER = re.compile(r"#\s?\d+|\d+\s?[#楼樓]")
_CONTROL = re.compile(rf"(?:\W*+{any_of(words('post_controls'))})+\W*")
_BUTTONS = marks("social", "control")
_LONGEST_SIGNATURE = 8
_LONGEST_LEVEL = 40


def cut_posts(tree: Tree, bodies: Sequence[Box], opening: Box | None) -> list[Record]:
    records = cut_records(tree, bodies)
    if opening is None:
        return records
    # Laid out unlike the replies, it has no frame to go by: it is all that lies between the headline and them.
    headline = tree.page.headline
    first = max(headline - 3 if 0 <= headline <= opening.first else opening.first - 10, tree.root.first)
    frame = next(box for box in ancestors(opening) if not box.parent or tree.holds(box.parent, bodies[0]))
    return [Record(opening, frame, min(first, opening.first), max(records[0].first, opening.end)), *records]


def point_at_posts(tree: Tree, records: Sequence[Record], weights: Weights) -> list[PostFields]:
    authors = choose(records, author_slots(tree, records), "author", weights)
    times = choose(records, date_slots(tree, records), "date", weights)
    texts = [post_text(tree, record.core, byline) for record, *byline in zip(records, authors, times, strict=True)]
    posts = [
        (record, describe_post(tree, record, text, author, time))
        for record, text, author, time in zip(records, _unsigned(tree, texts, authors), authors, times, strict=True)
        if text
    ]
    return link_posts(tree, posts)


def describe_post(
    tree: Tree, record: Record, text: Sequence[Span], author: Span | None, time: Span | None
) -> PostFields:
    """Add the lesser fields, which plain rules find the same way whoever chose the text, author and time."""
    core = record.core
    lines = [block for block in margin(tree, record) if not core.first <= block.index < core.end]
    # A profile box counts the likes of the poster, not of the post.
    numbered = [block for block in lines if block.index < core.first and _DIGIT.search(block.text)]
    tallies = {block for block in numbered if _is_in_profile(block, record)}
    own = [block for block in lines if block not in tallies]
    kept = set(text)
    return PostFields(
        tuple(text),
        author,
        time,
        level=_level(lines, author.text(tree.page) if author else None, record),
        likes=find_counts(tree.page, own).get("likes"),
        stamp=None if time else _undisplayed_time(record),
        permalink=_permalink(tree, record, lines, time),
        quotes=tuple(spans for box in _quotes(tree, core) if (spans := tuple(s for s in tree.spans(box) if s in kept))),
    )


def link_posts(tree: Tree, posts: Sequence[tuple[Record, PostFields]]) -> list[PostFields]:
    """Give each post the earlier one that it is nested under, or that its first such link points to."""
    anchors: dict[str, int] = {}
    around: list[tuple[Box, int]] = []
    linked = []
    for index, (record, post) in enumerate(posts):
        while around and not tree.holds(around[-1][0], record.core):
            around.pop()
        # A bare arrow outside the text leads to the post before, and answers nothing.
        links = [link for link in record.frame.node.select('a[href*="#"]') if link.text.strip()]
        fragments = (_fragment(link.attr("href")) for link in (*record.core.node.select('a[href*="#"]'), *links))
        parent = around[-1][1] if around else next((anchors[name] for name in fragments if name in anchors), None)
        linked.append(replace(post, parent=parent))
        if name := _fragment(post.permalink):
            anchors.setdefault(name, index)
        if index + 1 < len(posts) and (wrapper := _wrapper(tree, record, posts[index + 1][0])):
            around.append((wrapper, index))
    return linked


def _wrapper(tree: Tree, record: Record, following: Record) -> Box | None:
    """The element around a post and its replies. The next post is a reply if it lies deeper, in a like element."""
    outer = record.frame.parent
    if outer is None or following.core.depth <= record.core.depth or not tree.holds(outer, following.core):
        return None
    inner = next(islice(ancestors(following.core), record.core.depth - outer.depth, None))
    return outer if look(inner) == look(outer) and outer is not tree.root else None


def post_text(tree: Tree, core: Box, byline: Sequence[Span | None] = ()) -> list[Span]:
    """The core's text without what its template put there: signature, buttons, an edit note, the byline."""
    blocks = tree.page.blocks
    unwanted = byline_lines(tree, core, byline)
    for box in tree.inside(core):
        if _is_furniture(box) and tree.has_own_lines(box):
            unwanted.update(range(box.first, box.end))
    spans = [span for span in tree.spans(core) if span.source not in unwanted]
    for place in range(max(len(spans) - _LONGEST_SIGNATURE, 1), len(spans)):
        if _SIGNATURE_RULE.fullmatch(blocks[spans[place].source].text):
            return spans[:place]
    while len(spans) > 1 and _is_closing_furniture(tree, core, blocks[spans[-1].source]):
        spans.pop()
    if len(spans) > 2 and blocks[spans[-1].source].text.isdigit() and _is_edit_note(tree, blocks[spans[-2].source]):
        del spans[-2:]
    return spans or list(tree.spans(core))


def byline_lines(tree: Tree, core: Box, byline: Sequence[Span | None]) -> set[int]:
    """The lines that hold the poster's name and the time, and the short ones above them in the core."""
    blocks = tree.page.blocks
    signs = [span for span in byline if span and span.source < len(blocks)]
    lines = {span.source for span in signs if len(blocks[span.source].text) < span.end - span.start + 40}
    # A layout for small screens may show the time again.
    if len(top := blocks[core.first].text) < _LONGEST_LEVEL and _DIGIT.search(top):
        lines.update(core.first for span in signs[-1:] if span.text(tree.page) in top)
    head = [line for line in lines if core.first <= line < min(core.first + BYLINE_LINES, core.end - 1)]
    return lines | {line for line in range(core.first, max(head, default=0)) if len(blocks[line].text) < _LONGEST_LEVEL}


def _unsigned(tree: Tree, texts: list[list[Span]], authors: list[Span | None]) -> list[list[Span]]:
    """Without the closing element that is the same in all posts of one writer: a signature that no name gives away."""
    by_author = defaultdict(list)
    for text, author in zip(texts, authors, strict=True):
        if author:
            by_author[author.text(tree.page)].append(text)
    for own in by_author.values():
        endings = [_ending(tree, text) for text in own] if len(own) > 1 else []
        if len({tuple(span.text(tree.page) for span in ending) for ending in endings}) == 1:
            for text, ending in zip(own, endings, strict=True):
                del text[len(text) - len(ending) :]
    return texts


def _ending(tree: Tree, text: list[Span]) -> list[Span]:
    """The lines of the element that closes a text, unless it is a plain paragraph, as a typed "Regards, Ann" is."""
    if len(text) < 2:
        return []
    apart = [box for box in ancestors(tree.page.blocks[text[-1].source].box) if box.first > text[0].source]
    return [span for span in text if span.source >= apart[-1].first] if apart and apart[-1].tag == "div" else []


def _is_closing_furniture(tree: Tree, core: Box, line: Block) -> bool:
    is_button = line.holder.context & ~core.context & _BUTTONS
    is_control = line.link_share > 0.5 and (is_button or _CONTROL.fullmatch(lower(line.text)))
    return bool(is_control) or _is_edit_note(tree, line)


def _is_edit_note(tree: Tree, line: Block) -> bool:
    return bool(tree.dates.between(line.index, line.index + 1) and OTHER_TIME.search(lower(line.text[:24])))


def _is_furniture(box: Box) -> bool:
    return box.tag == "button" or (not box.marks & MARKS["quote"] and bool(_NOT_TEXT.search(" ".join(box_words(box)))))


def _quotes(tree: Tree, core: Box) -> Series:
    quoted = tuple(box for box in tree.inside(core) if box.marks & MARKS["quote"] and box.tag != "a")
    return outermost(quoted) if quoted else ()


def _is_in_profile(block: Block, record: Record) -> bool:
    near = takewhile(lambda box: box.first > record.core.first or box.end <= record.core.first, ancestors(block.holder))
    return any(_PROFILE_BOX.search(" ".join(box_words(box))) for box in near)


def _level(lines: Sequence[Block], author: str | None, record: Record) -> Span | None:
    """A short text above the post that is named as a rank, or else has a rank's word in it."""
    worded = None
    for block in lines:
        if block.index < record.core.first and len(block.text) <= 2 * _LONGEST_LEVEL and ":" not in block.text:
            is_shared = bool(author and author in block.text)
            for start, end, box in block.pieces() if is_shared else [(0, len(block.text), block.holder)]:
                if (text := block.text[start:end]) == author or len(text) > _LONGEST_LEVEL or "：" in text:
                    continue
                if _LEVEL.search(" ".join(box_words(box) + (() if is_shared else box_words(block.box)))):
                    return Span(block.index, start, end)
                if not (worded or is_shared) and _RANK.search(lower(text)) and not OTHER_TIME.search(lower(text)):
                    worded = Span(block.index, start, end)
    return worded


def _permalink(tree: Tree, record: Record, lines: Sequence[Block], time: Span | None) -> str | None:
    """A link on the post's number or time, else one to an anchor in the post, else the post's own anchor."""
    boxes = [block.holder for block in lines if _POST_NUMBER.fullmatch(block.text)]
    if time and isinstance(line := tree.page.sources[time.source], Block):  # A template may point at an attribute.
        boxes.append(line.box_at(time.start))
    for box in boxes:
        link = next((near for near in islice(ancestors(box), 3) if near.tag == "a"), None)
        if link and len(href := link.node.attr("href") or "") > 1 and not is_profile_link(link):
            return href
    frame = record.frame.node
    nodes = [frame, *frame.select("[id], a[name]")]
    anchors = [name for node in nodes if _ANCHOR.fullmatch(name := node.attr("id") or node.attr("name") or "")]
    if not anchors:
        return None
    own, hrefs = set(anchors), (link.attr("href") for link in frame.select('a[href*="#"]'))
    linked = next((href for href in hrefs if _fragment(href) in own), None)
    return linked or f"#{next(filter(_POST_ANCHOR.match, anchors), anchors[0])}"


def _undisplayed_time(record: Record) -> str | None:
    """Some forums leave the time in an attribute, for a script to show."""
    node = record.frame.node.select_one('time[datetime], [class*="timeago"][title], [itemprop^="date"][content]')
    return node.attr("datetime") or node.attr("content") or node.attr("title") if node else None


def _fragment(href: str | None) -> str:
    return (href or "").partition("#")[2]
