"""The name and the time in each record. What holds the same place in every record is judged once, for all of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from operator import gt, lt

from newsloom.page import Block, Box
from newsloom.page.lexicon import any_of, lower, words
from newsloom.records.series import Record, names
from newsloom.records.stamps import find_stamps, looks_dated, sortable_time
from newsloom.records.tree import PROFILE_LINK, Tree, ancestors, box_words, mark_features, scale
from newsloom.records.weights import Choice, Features, Option, Weights
from newsloom.selection import Span

_LONGEST_NAME, _LONGEST_LINE = 40, 160
_MOST_LINES = 30
_SAMPLE = 8
_AROUND_NAME = re.compile(
    rf"(?:\W*{any_of(words('before_poster'))}\s?[:：]?\s*)?[\s,|·•»:@—–-]*(?P<name>.*?)"
    rf"(?:\s*{any_of(words('after_poster'))})?[\s,|·•»:：(—–-]*"
)
_OTHER_TIME = re.compile(any_of(words("not_posting_time")))
BY = re.compile(rf"{any_of(words('before_poster'))}\W*$")
_FURNITURE = re.compile(any_of([*words("post_controls"), *words("ranks")]))
_CONTROL = re.compile(any_of([*words("post_controls"), *words("before_poster")]))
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
    return _slots(tree, records, names_in, _name_features)


def date_slots(tree: Tree, records: Sequence[Record]) -> list[Slot]:
    return _slots(tree, records, stamps_in, _stamp_features)


def margin(tree: Tree, record: Record) -> list[Block]:
    """The lines of a record around its core, and the core's own first and last."""
    core, blocks = record.core, tree.page.blocks
    before = blocks[max(record.first, core.first - _MOST_LINES) : core.first + 1]
    return before + blocks[max(core.end - 1, core.first + 1) : min(record.end, core.end + _MOST_LINES)]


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
                    parent = box.parent or box
                    place = (box.tag, names(box)[:1], parent.tag, names(parent)[:1], block.index < record.core.first)
                    seen[place] += 1
                    slots[place, seen[place]].append(Piece(span, block.text[span.start : span.end], box, block, record))
    return [
        Option(pieces, _place_features(tree, pieces, len(records)) | describe(tree, pieces[:_SAMPLE]))
        for pieces in slots.values()
    ]


def names_in(tree: Tree, block: Block) -> Iterator[tuple[Span, Box]]:
    text = block.text
    for start, end, box in block.pieces() if len(block.runs) > 1 else [(0, len(text), block.holder)]:
        if end - start > 7 and tree.dates.between(block.index, block.index + 1):
            # A name may share its text node with the time.
            stamp = next((s for s in find_stamps(tree.page, block) if s.start < end and start < s.end), None)
            if stamp:
                start, end = (start, stamp.start) if stamp.start - start > end - stamp.end else (stamp.end, end)
        if 0 < end - start < 2 * _LONGEST_NAME and (found := _AROUND_NAME.fullmatch(lower(text[start:end]))):
            first, last = (0, end - start) if box.tag == "a" and " " not in found[0] else found.span("name")
            if _CONTROL.fullmatch(found["name"]):
                continue
            if 0 < last - first <= _LONGEST_NAME and (box.tag == "a" or _LETTER.search(found["name"])):
                yield Span(block.index, start + first, start + last), box


def stamps_in(tree: Tree, block: Block) -> Iterator[tuple[Span, Box]]:
    if tree.dates.between(block.index, block.index + 1) or (len(block.text) >= 100 and looks_dated(block.text)):
        for span in find_stamps(tree.page, block):
            yield span, block.box_at(span.start)


def _place_features(tree: Tree, pieces: list[Piece], records: int) -> Features:
    piece = pieces[len(pieces) // 2]
    record, line = piece.record, piece.block.index
    core = record.core
    near = [box for box, _ in zip(ancestors(piece.box), range(3), strict=False) if not tree.holds(box, core)]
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
        "after core": line >= core.end,
        "from start": scale(line - record.first),
        "from core": scale(max(core.first - line, line - core.end)),
        "line length": scale(len(piece.block.text) - len(piece.text)),
        "dates above": scale(tree.dates.between(record.first, line)),
        "people above": scale(tree.people.between(record.first, line)),
        "line has date": tree.dates.between(line, line + 1),
        "line has person": tree.people.between(line, line + 1),
        "other time": bool(_OTHER_TIME.search(lower(_lead_in(tree, piece)))),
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
    link = next((box for box, _ in zip(ancestors(piece.box), range(3), strict=False) if box.tag == "a"), None)
    href = lower(link.node.attr("href") or "") if link else ""
    texts = [piece.text for piece in pieces]
    count = len(texts)
    return {
        "profile link": bool(PROFILE_LINK.search(href)),
        "name in link": lower(piece.text).split()[0] in href,
        "link to post": "#" in href,
        "after by": bool(BY.search(lower(piece.block.text[: piece.span.start]))),
        "length": scale(sum(map(len, texts)) / count),
        "words": scale(sum([text.count(" ") for text in texts]) / count),
        "letters": sum([bool(_LETTER.search(text)) for text in texts]) / count,
        "number apart": sum([any(word.strip("#,.").isdigit() for word in text.split()) for text in texts]) / count,
        "colon": sum([":" in piece.block.text[piece.span.start : piece.span.end + 1] for piece in pieces]) / count,
        "is headline": piece.block.index == tree.page.headline,
        "below other time": bool(_OTHER_TIME.search(lower(tree.page.blocks[piece.block.index - 1].text[:40]))),
        "named again": sum([_is_named_again(tree, piece) for piece in pieces]) / count,
        "common word": sum([bool(_FURNITURE.search(lower(text))) for text in texts]) / count,
    }


def _is_named_again(tree: Tree, piece: Piece) -> bool:
    """A poster's name is often on the avatar too, or in the address of the profile."""
    frame = piece.record.frame.node
    return any(piece.text in (image.attr("alt") or "") for image in frame.select("img[alt]")[:3])


def _stamp_features(tree: Tree, pieces: list[Piece]) -> Features:
    texts = [piece.text for piece in pieces]
    times = list(filter(None, (sortable_time(tree.page, text) for text in texts)))
    rises, falls = (sum(map(compare, times, times[1:])) for compare in (lt, gt))
    return {
        # Posts are in order of time, and the days on which their writers joined are not.
        "out of order": min(rises, falls) / len(texts),
        "in order": (rises - falls) / len(texts),
        "clock": sum([":" in text for text in texts]) / len(texts),
        "length": scale(sum(map(len, texts)) / len(texts)),
        "numbers": scale(len(re.findall(r"\d+", texts[0]))),
    }
