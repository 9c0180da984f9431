"""From what a rule matches in the DOM to spans of the page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from turbohtml import Element, Node, XPathString

from newsloom.errors import InputError
from newsloom.page import Block, Box, Page, Source
from newsloom.page.marks import MARKS
from newsloom.records.tree import whole
from newsloom.selection import Span
from newsloom.templates.selector import STATED, Match, select


class Matcher:
    """Runs rules on one page.

    A rule may find text that is no source yet, such as any attribute, or a paragraph less its junk. That text is then
    added to the page's sources, so that a template points like any other extractor.
    """

    def __init__(self, page: Page) -> None:
        self.page = page
        self._added: dict[tuple[str, Element | None], Source] = {}

    @classmethod
    def of(cls, page: Page) -> Matcher:
        if "matcher" not in page.memo:
            page.memo["matcher"] = cls(page)
        return page.memo["matcher"]

    def find(self, rule: str | None, root: Node | None = None) -> list[Match]:
        if not rule:
            return []
        if rule.startswith(STATED):
            name = rule.removeprefix(STATED).lower()
            return [source.text for source in self.page.metadata if source.name.lower() == name]
        try:
            return select(rule, root or self.page.document)
        except ValueError as error:
            # An unknown function inside a predicate shows only on a page that reaches it.
            raise InputError(f"the rule {rule!r} cannot run: {error}") from error

    def find_all(self, rules: Iterable[str]) -> list[Match]:
        return [match for rule in rules for match in self.find(rule)]

    def box(self, match: Match) -> Box | None:
        """The element that a match is, or is in, if that shows any text."""
        node = match.getparent() if isinstance(match, XPathString) else match
        return self._boxes.get(node) if isinstance(node, Element) else None

    def span(self, match: Match) -> Span | None:
        """All the text of one match, as one line."""
        if isinstance(match, Element) and match.tag in ("meta", "title"):
            return self.value(match.attr("content") or match.text, match)
        if _is_loose(match):
            return self.value(str(match), match.getparent() if isinstance(match, XPathString) else None)
        lines = self.lines([match])
        if not lines and isinstance(match, Element) and self._is_folded_away(match):
            return self.value(match.text, match)
        if len(lines) != 1:
            return self.value(" ".join(line.text for line in lines), lines[0].node) if lines else None
        line = lines[0]
        start = self.page.blocks[line.place].text.find(line.text)
        return Span(line.place, start, start + len(line.text)) if start >= 0 else whole(line)

    def value(self, text: str, node: Element | None) -> Span | None:
        """A value from outside the visible text."""
        if not (text := _squeeze(text)):
            return None
        stated = self._stated.get((text, node))
        return whole(stated or self._add(Source(0, "attribute", text, node.tag if node else "rule", node, -1)))

    def lines(self, matches: Sequence[Match], junk: Region | None = None) -> list[Source]:
        """The text that the matches cover, in page order, a block to a line."""
        wanted, junk, blocks = Region(matches), junk or Region([]), self.page.blocks
        boxes = filter(None, map(self.box, (match for match in matches if not _is_loose(match))))
        lines: list[Source] = []
        for number in sorted({n for box in boxes for n in range(box.first, min(box.end, len(blocks)))}):
            block = blocks[number]
            kept = [(raw, box) for raw, box in block.runs if wanted.holds(box, raw) and not junk.holds(box, raw)]
            if len(kept) == len(block.runs):
                lines.append(block)
            elif text := _squeeze("".join(raw for raw, _ in kept)):
                lines.append(self._add(replace(block, text=text, runs=kept)))
        # An attribute or a computed string is in no block, and brings its own line breaks.
        loose = (self.value(line, None) for match in matches if _is_loose(match) for line in str(match).splitlines())
        return lines + [self.page.sources[span.source] for span in loose if span]

    def _is_folded_away(self, node: Element) -> bool:
        """Whether it is inside a list of links that the page keeps as one block."""
        around = next(filter(None, map(self.box, (near for near in node.ancestors if isinstance(near, Element)))), None)
        return around is not None and bool(around.marks & MARKS["menu"])

    @cached_property
    def _boxes(self) -> dict[Element, Box]:
        return {box.node: box for box in self.page.boxes}

    @cached_property
    def _stated(self) -> dict[tuple[str, Element | None], Source]:
        """The first metadata with each text: in a given element, and in any."""
        return {(source.text, node): source for source in reversed(self.page.metadata) for node in (source.node, None)}

    def _add(self, source: Source | Block) -> Source:
        if (key := (source.text, source.node)) not in self._added:
            source.index = len(self.page.sources)
            self.page.sources.append(source)
            self._added[key] = source
        return self._added[key]


class Region:
    """The text that some matches cover: all that is inside an element, and each text node matched by itself."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self._elements: set[Element] = set()
        self._texts: set[tuple[Element, str]] = set()
        for match in matches:
            if isinstance(match, XPathString) and match.is_text:
                self._texts.add((match.getparent(), str(match)))
            elif isinstance(match, Element) and match not in self._elements:
                self._elements.update(match.iter_elements(include_self=True))

    def holds(self, box: Box, text: str = "") -> bool:
        return box.node in self._elements or (box.node, text) in self._texts


def without_phrases(lines: Sequence[Source], phrases: Sequence[str]) -> list[Source]:
    """Leave out the lines that have any of some phrases, in any case."""
    kept = list(lines)
    for phrase in (_squeeze(phrase).casefold() for phrase in phrases):
        kept = [line for line in kept if phrase not in line.text.casefold()]
    return kept


def _is_loose(match: Match) -> bool:
    return match.is_attribute if isinstance(match, XPathString) else isinstance(match, str)


def _squeeze(text: str) -> str:
    return " ".join(text.split())
