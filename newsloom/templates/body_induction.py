"""Finding the rule for some articles' known bodies, and the rules for what to drop from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean

from newsloom.page import Box, Page
from newsloom.page.text import fingerprint, utf8_size
from newsloom.records.tree import Tree, ancestors
from newsloom.templates.agreement import shingles
from newsloom.templates.matches import Matcher
from newsloom.templates.naming import own_rules, plainness, rules_for

_MOST_RULES, _FINALISTS, _MOST_DROPS = 60, 12, 8
_DROPPABLE_TAGS = ("figure", "figcaption", "aside", "h1", "header", "footer", "nav", "form", "button", "table")
_GOOD_ENOUGH = 0.9
_PHRASE, _SHORTEST_PHRASE = 50, 20
# What a further rule must add to the mean F1, to be worth its line.
_WORTH_A_RULE = 0.002


class _Body:
    """One page, with each block known to be in its body or not."""

    def __init__(self, page: Page, text: str) -> None:
        self.page = page
        self._covered: dict[str, set[int]] = {}
        self._ignored: set[int] = set()
        self._sizes = [len(block.text) for block in page.blocks]
        wanted, lines = shingles(text), set(map(fingerprint, text.splitlines()))
        self.lines = {
            block.index
            for block in page.blocks
            if (own := shingles(block.text))
            and (2 * sum(map(wanted.__contains__, own)) > len(own) or fingerprint(block.text) in lines)
        }
        self._size = min(self.size(self.lines), len(text)) or len(text)

    def size(self, lines: set[int]) -> int:
        return sum([self._sizes[line] for line in lines])

    def covered(self, rule: str) -> set[int]:
        if rule not in self._covered:
            matcher, tree = Matcher.of(self.page), Tree.of(self.page)
            boxes = filter(tree.has_own_lines, filter(None, map(matcher.box, matcher.find(rule))))
            self._covered[rule] = {line for box in boxes for line in range(box.first, box.end)}
        return self._covered[rule]

    def cuts_into_lines(self, rule: str) -> bool:
        """Whether dropping by a rule would take words out of the body's sentences, as dropping links would."""
        matcher, tree = Matcher.of(self.page), Tree.of(self.page)
        boxes = filter(None, map(matcher.box, matcher.find(rule)))
        return any(box.first in self.lines and not tree.has_own_lines(box) for box in boxes)

    def taken(self, rule: str, drops: Sequence[str]) -> set[int]:
        return self.covered(rule).difference(self._ignored, *map(self.covered, drops))

    def ignore(self, phrases: Sequence[str]) -> None:
        self._ignored = {block.index for block in self.page.blocks if block.text.startswith(tuple(phrases))}

    def f1(self, rule: str, drops: Sequence[str]) -> float:
        taken = self.taken(rule, drops)
        return 2 * min(self.size(taken & self.lines), self._size) / (self.size(taken) + self._size)

    def offers(self) -> Iterator[str]:
        """Rules for the elements that hold most of the body, for those around them, and for their paragraphs."""
        homes = Counter[Box]()
        for line in self.lines:
            block = self.page.blocks[line]
            homes[block.box if block.name not in ("p", "li") else block.box.parent or block.box] += len(block.text)
        for home, _ in homes.most_common(2):
            for depth, box in enumerate(islice(ancestors(home), 4)):
                for rule in islice(rules_for(box.node), 4):
                    yield from (rule, f"{rule} > p", f"{rule} p") if depth == 0 else (rule,)

    def junk(self, rule: str, drops: Sequence[str]) -> Iterator[str]:
        """Rules for the elements that were taken and hold nothing of the body."""
        for line in self.taken(rule, drops) - self.lines:
            for box in ancestors(self.page.blocks[line].holder):
                if not self.lines.isdisjoint(range(box.first, box.end)):
                    break
                if box.tag == "a":
                    continue
                yield from own_rules(box.node)[:2] + [box.tag] * (box.tag in _DROPPABLE_TAGS)

    def lead(self, rule: str) -> Iterator[str]:
        """Rules for the longest line that was missed, which is often a standfirst outside the story's element."""
        if missed := self.lines - self.covered(rule):
            for box in islice(ancestors(self.page.blocks[max(missed, key=self._sizes.__getitem__)].box), 2):
                yield from islice(rules_for(box.node), 3)


def induce_body(examples: Sequence[tuple[Page, str]]) -> tuple[str, list[str], list[str]] | None:
    """The rule for the body, the rules for what to drop from it, and the phrases that mark lines to drop."""
    bodies = [_Body(page, text) for page, text in examples]
    offered = Counter(rule for body in bodies for rule in dict.fromkeys(body.offers()))
    rules = sorted((rule for rule, _ in offered.most_common(_MOST_RULES)), key=plainness)
    finalists = sorted(rules, key=lambda rule: -_merit(bodies, rule, []))[:_FINALISTS]
    refined = (_refine(bodies, rule) for rule in finalists)
    # Taking only paragraphs loses the next story's list or subheading, so it has to be clearly better.
    best = max(refined, key=lambda found: _merit(bodies, *found) - 0.005 * (" p" in found[0]), default=None)
    if best is None:
        return None
    phrases = _stock_phrases(bodies, *best)
    for body in bodies:
        body.ignore(phrases)
    return (*best, phrases) if fmean(body.f1(*best) >= _GOOD_ENOUGH for body in bodies) > 0.7 else None


def _stock_phrases(bodies: Sequence[_Body], rule: str, drops: Sequence[str]) -> list[str]:
    """How the lines start that no rule sets apart, and that several pages have outside their bodies."""
    starts = Counter(
        start
        for body in bodies
        for start in dict.fromkeys(
            body.page.blocks[line].text[:_PHRASE].strip() for line in sorted(body.taken(rule, drops) - body.lines)
        )
    )
    wanted = "\n".join(body.page.blocks[line].text for body in bodies for line in body.lines).casefold()
    # A short phrase would also be found in some later story's own sentences.
    stock = (start for start, pages in starts.most_common() if pages > 1 and utf8_size(start) >= _SHORTEST_PHRASE)
    return [start for start in stock if start.casefold() not in wanted][:_MOST_DROPS]


def _refine(bodies: Sequence[_Body], rule: str) -> tuple[str, list[str]]:
    leads = dict.fromkeys(f"{lead}, {rule}" for body in bodies for lead in body.lead(rule))
    rule = max([rule, *leads], key=lambda wider: _merit(bodies, wider, []))
    drops: list[str] = []
    while len(drops) < _MOST_DROPS:
        offered = sorted({junk for body in bodies for junk in body.junk(rule, drops)})
        offered = [junk for junk in offered if not any(body.cuts_into_lines(junk) for body in bodies)]
        wider = max([drops, *([*drops, junk] for junk in offered)], key=lambda option: _merit(bodies, rule, option))
        if wider is drops:
            break
        drops = wider
    return rule, drops


def _merit(bodies: Sequence[_Body], rule: str, drops: Sequence[str]) -> float:
    return fmean(body.f1(rule, drops) for body in bodies) - _WORTH_A_RULE * (len(drops) + 3 * rule.count(","))
