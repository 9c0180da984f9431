"""The name and the time in each record. What holds the same place in every record is judged once, for all of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from operator import gt, lt

from newsloom.page import Block, Box
from newsloom.page.lexicon import any_of, lower, words
from newsloom.page.marks import MARKS, marks
from newsloom.records.series import BYLINE_LINES, Record
from newsloom.records.stamps import find_stamps, looks_dated, sortable_time
from newsloom.records.tree import Tree, ancestors, box_words, is_profile_link, look, mark_features, scale
from newsloom.records.weights import Choice, Features, Option, Weights
from newsloom.selection import Span

_LONGEST_NAME, _LONGEST_LINE = 40, 160
_MOST_LINES = 30
_SAMPLE = 8
_LINK = MARKS["link"]
_OUT_OF_SIGHT = marks("hidden", "concealed", "overlay", "navigation")
_AROUND_NAME = re.compile(
    rf"(?:\W*{any_of(words('before_poster'))}\s?[:：]?\s*)?[\s,|·•»:@—–-]*(?P<name>.*?)"
    rf"(?:\s*{any_of(words('after_poster'))})?[\s,|·•»:：(—–-]*"
)
OTHER_TIME = re.compile(any_of(words("not_posting_time")))
_OTHER_LABEL = re.compile(rf"{OTHER_TIME.pattern}\W*$")
BY = re.compile(rf"{any_of(words('before_poster'))}\W*$")
_FURNITURE = re.compile(any_of([*words("post_controls"), *words("ranks")]))
_CONTROL = re.compile(any_of([*words("post_controls"), *words("before_poster")]))
_DETAIL = re.compile(r"location|rank|level|badge|status|group|role|count|reputation|flair|subject|user ?title|avatar")
_TALLY = re.compile(r"[^\d:：#]{2,20}[:：]\s?(?:\d[\d.,\s]*)?")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(slots=True, eq=False)
class Piece:
    """Some text in a record, and the element that it is in."""

    span: Span
    text: str
    box: Box
    block: Block
    record: Record


Slot = Option[list[Piece]]
"""The pieces that hold one place, at most one from each record."""


def choose(records: Sequence[Record], slots: list[Slot], choice: Choice, weights: Weights) -> list[Span | None]:
    """For each record, the piece from the best slot that it has."""
    chosen: dict[Record, Span] = {}
    scores = {slot: weights.score(choice, slot.features) for slot in slots}
    for slot in sorted(slots, key=scores.__getitem__):
        if scores[slot] > 0:
            chosen |= {piece.record: piece.span for piece in slot.value}
    return [chosen.get(record) for record in records]


def author_slots(tree: Tree, records: Sequence[Record]) -> list[Slot]:
    slots = _slots(tree, records, names_in, _name_features)
    # The same word before a colon in every record is a label.
    return [slot for slot in slots if not (slot.features["always the same"] and slot.features["colon"] == 1)]


def date_slots(tree: Tree, records: Sequence[Record]) -> list[Slot]:
    return _slots(tree, records, _posting_times_in, _stamp_features)


def margin(tree: Tree, record: Record) -> list[Block]:
    """The lines of a record around its core, and those at the core's edges, which may be its byline."""
    core, blocks = record.core, tree.page.blocks
    is_dated = tree.dates.between(record.first, record.end) > tree.dates(core)
    head, tail = min(core.first + BYLINE_LINES, core.end), 1 if is_dated else 2
    if is_dated and not tree.dates.between(core.first, head):
        head = core.first + 1
    before = blocks[max(record.first, core.first - _MOST_LINES) : head]
    return before + blocks[max(core.end - tail, head) : min(record.end, core.end + _MOST_LINES)]


def _slots(
    tree: Tree,
    records: Sequence[Record],
    find: Callable[[Tree, Block], Iterator[tuple[Span, Box]]],
    describe: Callable[[Tree, list[Piece]], Features],
) -> list[Slot]:
    slots: dict[Hashable, list[Piece]] = defaultdict(list)
    for record in records:
        seen: dict[Hashable, int] = defaultdict(int)
        for block in margin(tree, record):
            if len(block.text) <= _LONGEST_LINE:
                for span, box in find(tree, block):
                    # Whoever edited a post is shown in the same markup as its writer.
                    is_edit = block.index >= record.core.end and _is_below_other_time(tree, block)
                    place = (look(box), look(box.parent), block.index < record.core.first, is_edit)
                    seen[place] += 1
                    slots[place, seen[place]].append(Piece(span, block.text[span.start : span.end], box, block, record))
    return [
        Option(pieces, _place_features(tree, pieces, len(records)) | describe(tree, pieces[:_SAMPLE]))
        for pieces in slots.values()
    ]


def names_in(tree: Tree, block: Block) -> Iterator[tuple[Span, Box]]:
    text = block.text
    if not block.link_share and text[-1].isdigit() and _TALLY.fullmatch(text):
        return
    for start, end, box in block.pieces() if len(block.runs) > 1 else [(0, len(text), block.holder)]:
        if end - start > 7 and tree.dates.between(block.index, block.index + 1):
            # A name may share its text node with the time.
            stamp = next((s for s in find_stamps(tree.page, block) if s.start < end and start < s.end), None)
            if stamp:
                start, end = (start, stamp.start) if stamp.start - start > end - stamp.end else (stamp.end, end)
        if 0 < end - start < 2 * _LONGEST_NAME and (name := _name_in(text[start:end], bool(box.context & _LINK))):
            # "De Niro" has no "by" in it.
            if name[0] and text[start].isupper() and is_profile_link(box) and not text.startswith("By ", start):
                name = 0, name[1]
            yield Span(block.index, start + name[0], start + name[1]), box


@lru_cache(maxsize=1 << 10)
def _name_in(text: str, is_link: bool) -> tuple[int, int] | None:
    """Where a name may be, without "by" and "wrote". Most of a record's texts are the same in every record."""
    found = _AROUND_NAME.fullmatch(lower(text))
    if found is None or _CONTROL.fullmatch(found["name"]) or not (is_link or _LETTER.search(found["name"])):
        return None
    first, last = (0, len(text)) if is_link and " " not in text else found.span("name")
    return (first, last) if 0 < last - first <= _LONGEST_NAME else None


def stamps_in(tree: Tree, block: Block) -> Iterator[tuple[Span, Box]]:
    if tree.dates.between(block.index, block.index + 1) or (len(block.text) >= 100 and looks_dated(block.text)):
        marked = tree.time_boxes.get(block.index)
        for span in find_stamps(tree.page, block) or (tree.spans(marked) if marked else ()):
            yield span, block.box_at(span.start)


def _posting_times_in(tree: Tree, block: Block) -> Iterator[tuple[Span, Box]]:
    """Not those that are labelled as the day that the poster joined, or as the last edit."""
    for span, box in stamps_in(tree, block):
        before, above = block.text[: span.start], tree.page.blocks[block.index - 1].text
        if not (_OTHER_LABEL.search(lower(before)) if before else _OTHER_LABEL.match(lower(above[:40]))):
            yield span, box


def _place_features(tree: Tree, pieces: list[Piece], records: int) -> Features:
    piece = pieces[len(pieces) // 2]
    record, line = piece.record, piece.block.index
    core = record.core
    near = [box for box in islice(ancestors(piece.box), 3) if not tree.holds(box, core)]
    nearby_marks = 0
    for box in near[1:]:
        nearby_marks |= box.marks
    features = {
        "bias": 1.0,
        "coverage": len(pieces) / records,
        "once": len(pieces) == 1 and records > 2,
        "variety": (len({piece.text for piece in pieces}) - 1) / len(pieces),
        "always the same": len(pieces) > 2 and len({piece.text for piece in pieces}) == 1,
        "in core": tree.holds(core, piece.box),
        "out of sight": bool(piece.box.context & ~core.context & _OUT_OF_SIGHT),
        "after core": line >= core.end,
        "from start": scale(line - record.first),
        "from core": scale(max(core.first - line, line - core.end)),
        "line length": scale(len(piece.block.text) - len(piece.text)),
        "dates above": scale(tree.dates.between(record.first, line)),
        "people above": scale(tree.people.between(record.first, line)),
        "line has date": tree.dates.between(line, line + 1),
        "line has person": tree.people.between(line, line + 1),
        "other time": bool(OTHER_TIME.search(lower(_lead_in(tree, piece)))),
        f"tag:{piece.box.tag}": 1.0,
    }
    features |= {f"word:{word}": 1.0 for box in near[:2] for word in box_words(box)}
    context = piece.box.context & ~core.context
    return (
        features
        | mark_features("is", piece.box.marks)
        | mark_features("near", nearby_marks)
        | mark_features("in", context)
    )


def _lead_in(tree: Tree, piece: Piece) -> str:
    """The words before a piece, which may have a line of their own."""
    if piece.span.start > 5 or piece.block.index <= piece.record.first:
        return piece.block.text[max(piece.span.start - 40, 0) : piece.span.start]
    above = tree.page.blocks[piece.block.index - 1].text
    return above if len(above) < 20 and not any(map(str.isdigit, above)) else ""


def _name_features(tree: Tree, pieces: list[Piece]) -> Features:
    piece = pieces[len(pieces) // 2]
    link = next((box for box in islice(ancestors(piece.box), 3) if box.tag == "a"), None)
    href = lower(link.node.attr("href") or "") if link else ""
    texts = [piece.text for piece in pieces]
    count, called = len(texts), " ".join(box_words(piece.box) + box_words(piece.box.parent or piece.box))
    return {
        "profile link": bool(link and is_profile_link(link)),
        "name in link": lower(piece.text).split()[0] in href,
        "link to post": "#" in href,
        "after by": bool(BY.search(lower(piece.block.text[: piece.span.start]))),
        "length": scale(sum(map(len, texts)) / count),
        "words": scale(sum([text.count(" ") for text in texts]) / count),
        "letters": sum([bool(_LETTER.search(text)) for text in texts]) / count,
        "number apart": sum([any(word.strip("#,.").isdigit() for word in text.split()) for text in texts]) / count,
        "colon": sum([":" in piece.block.text[piece.span.start : piece.span.end + 1] for piece in pieces]) / count,
        "is headline": piece.block.index == tree.page.headline,
        "below other time": _is_below_other_time(tree, piece.block),
        "named as a detail": bool(_DETAIL.search(called)),
        "named again": sum([_is_named_again(tree, piece) for piece in pieces]) / count,
        "common word": sum([bool(_FURNITURE.search(lower(text))) for text in texts]) / count,
    }


def _is_below_other_time(tree: Tree, line: Block) -> bool:
    return bool(OTHER_TIME.search(lower(tree.page.blocks[line.index - 1].text[:40])))


def _is_named_again(tree: Tree, piece: Piece) -> bool:
    """A poster's name is often on the avatar too, or in the address of the profile."""
    image = piece.record.frame.node.select_one("img[alt]")
    return image is not None and piece.text in (image.attr("alt") or "")


def _is_beside_tally(tree: Tree, line: Block) -> bool:
    """The day of joining stands beside the number of posts, whatever the language."""
    beside = tree.page.blocks[max(line.index - 1, 0) : line.index + 3]
    return any(_TALLY.fullmatch(other.text) for other in beside if other is not line)


def _stamp_features(tree: Tree, pieces: list[Piece]) -> Features:
    texts = [piece.text for piece in pieces]
    times = list(filter(None, (sortable_time(tree.page, text) for text in texts)))
    rises, falls = (sum(map(compare, times, times[1:], strict=False)) for compare in (lt, gt))
    return {
        # Posts are in order of time, and the days on which their writers joined are not.
        "out of order": min(rises, falls) / len(texts),
        "in order": (rises - falls) / len(texts),
        "beside a tally": sum([_is_beside_tally(tree, piece.block) for piece in pieces]) / len(pieces),
        "clock": sum([":" in text for text in texts]) / len(texts),
        "length": scale(sum(map(len, texts)) / len(texts)),
        "numbers": scale(len(re.findall(r"\d+", texts[0]))),
    }
