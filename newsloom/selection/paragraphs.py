"""A body with its structure, as plain text or Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from newsloom.page import Block, Box, Source
from newsloom.page.marks import MARKS, marks

Style = Literal["paragraph", "heading", "bullet", "numbered", "quote", "code", "row"]

_STRUCTURE = marks("heading", "item", "quote", "code")
_LONGEST_CELL = 200
_MARKUP = re.compile(r"[\\`*_\[\]<|]|~(?=~)|&(?=#?\w+;)|^[#>+=~-]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)]\s)")
_BACKTICKS = re.compile("`{3,}")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    """A table row has tabs between its cells."""
    style: Style = "paragraph"
    level: int = 0
    """A heading's rank, or how deep a list item is nested."""


def read_paragraphs(sources: Iterable[Source]) -> Iterator[Paragraph]:
    for row, grouped in groupby(sources, key=_table_row):
        members = list(grouped)
        if row and len(members) > 1:
            yield Paragraph("\t".join(cell.text for cell in members), "row")
        else:
            yield from map(_paragraph, members)


def _table_row(source: Source) -> Box | None:
    """The row that a block is a whole cell of. The cells of a layout table hold many blocks each."""
    if isinstance(source, Block) and len(source.text) <= _LONGEST_CELL and source.group.tag == "tr":
        return source.group
    return None


def _paragraph(source: Source) -> Paragraph:
    if not isinstance(source, Block) or not source.box.context & _STRUCTURE:
        return Paragraph(source.text)
    if source.box.marks & MARKS["heading"]:
        return Paragraph(source.text, "heading", int(source.name[1]))
    lists: list[str] = []
    box: Box | None = source.box
    while box and box.context & _STRUCTURE:
        if box.tag in ("pre", "blockquote") and not lists:
            return Paragraph(source.text, "code" if box.tag == "pre" else "quote")
        if box.tag == "li" and box.parent:
            lists.append(box.parent.tag)
        box = box.parent
    if lists:
        return Paragraph(source.text, "numbered" if lists[0] == "ol" else "bullet", len(lists) - 1)
    return Paragraph(source.text)


def escape_markdown(text: str) -> str:
    """On one line, since the next could open a list or a heading."""
    return _LIST_NUMBER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()).strip()))


def to_markdown(paragraphs: Iterable[Paragraph]) -> str:
    parts = []
    for before, paragraph in pairwise([Paragraph(""), *paragraphs]):
        continues = before.style == paragraph.style and paragraph.style in ("bullet", "numbered", "row")
        parts += ["\n" if continues else "\n\n", _markdown(paragraph, continues)]
    return "".join(parts[1:])


def _markdown(paragraph: Paragraph, continues: bool) -> str:
    text = escape_markdown(paragraph.text)
    match paragraph.style:
        case "heading":
            return f"{'#' * max(paragraph.level, 2)} {text}"
        case "bullet" | "numbered":
            return f"{'    ' * paragraph.level}{'-' if paragraph.style == 'bullet' else '1.'} {text}"
        case "quote":
            return f"> {text}"
        case "code":
            # After a list, code that is only indented would be read as markup.
            fence = "`" + max(_BACKTICKS.findall(paragraph.text), key=len, default="``")
            return f"{fence}\n{paragraph.text}\n{fence}"
        case "row":
            cells = text.split("\t")
            row = f"| {' | '.join(cells)} |"
            return row if continues else f"{row}\n|{' --- |' * len(cells)}"
    return text
