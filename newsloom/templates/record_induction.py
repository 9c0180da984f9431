"""Writing down as rules what the record finder finds on some threads or listings of one layout."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from newsloom.page import Box, Page
from newsloom.records.entries import point_at_entries
from newsloom.records.headlines import Headlines
from newsloom.records.posts import point_at_posts, post_text
from newsloom.records.reading import find_posts
from newsloom.records.series import Record, outermost
from newsloom.records.subject import subject_line
from newsloom.records.tree import Tree, ancestors
from newsloom.records.weights import shipped_weights
from newsloom.selection import Span
from newsloom.templates.layouts import ListingLayout, ThreadLayout
from newsloom.templates.matches import Matcher, Region
from newsloom.templates.naming import own_rules, plainness, rules_for
from newsloom.templates.record_rules import find_field, find_records, find_times

_GOOD_ENOUGH = 0.9
_MOST_RULES = 40
_SAMPLE = 6


def induce_thread(pages: Sequence[Page]) -> ThreadLayout | None:
    weights = shipped_weights()
    records = {page: find_posts(Tree.of(page), weights) for page in pages}
    if not (text := _rule_for_all({page: [record.core for record in records[page]] for page in pages})):
        return None
    posts = {page: point_at_posts(Tree.of(page), records[page], weights) for page in pages}
    separator = _separator(records, text, as_links=False)
    cut = {page: find_records(page, text, separator, Region([])) for page in pages}
    rules = {
        "title": _rule_for_all({page: [line.box] for page in pages if (line := subject_line(page, records[page]))}),
        "post": separator,
        **{name: _field_rule(name, posts, cut) for name in ("author", "published", "level", "likes")},
    }
    drop = sorted({rule for page in pages for record in records[page] for rule in _furniture(page, record.core)})
    return ThreadLayout.model_validate({"text": text, "drop": drop} | {k: rule for k, rule in rules.items() if rule})


def induce_listing(pages: Sequence[Page]) -> ListingLayout | None:
    links = {page: Headlines(Tree.of(page)).find(shipped_weights()) for page in pages}
    if not (link := _rule_for_all(links)):
        return None
    entries = {page: point_at_entries(Tree.of(page), links[page]) for page in pages}
    separator = _separator({page: find_records(page, link, None, Region([]), True) for page in pages}, link, True)
    cut = {page: find_records(page, link, separator, Region([]), True) for page in pages}
    rules = {name: _field_rule(name, entries, cut) for name in ("author", "published", "modified", "replies", "views")}
    rules |= {"entry": separator, "link": link}
    return ListingLayout.model_validate({name: rule for name, rule in rules.items() if rule})


def _rule_for_all(wanted: dict[Page, list[Box]]) -> str | None:
    """A rule that matches these elements and no others, or two joined where one will not do."""

    def merit(rule: str) -> float:
        right = size = 0
        for page, boxes in wanted.items():
            found = _matched(page, rule)
            right, size = right + len(found.intersection(boxes)), size + len(found) + len(boxes)
        return 2 * right / size

    if not (best := max(_offers(box for boxes in wanted.values() for box in _spread(boxes)), key=merit, default=None)):
        return None
    found = {page: _matched(page, best) for page in wanted}
    missed = [box for page, boxes in wanted.items() for box in boxes if box not in found[page]]
    best = max([best, *(f"{rule}, {best}" for rule in _offers(_spread(missed)))], key=merit)
    return best if merit(best) >= _GOOD_ENOUGH else None


def _separator(records: dict[Page, list[Record]], core: str, as_links: bool) -> str | None:
    """The rule for each record's outermost element, if cutting by it loses no record and none of its lines."""
    # With one reply, the element around all replies looks just like the element around each.
    if max(map(len, records.values())) < 3:
        return None
    rule = _rule_for_all({page: [record.frame for record in found] for page, found in records.items()})
    for page, found in records.items():
        cut = find_records(page, core, rule, Region([]), as_links) if rule else []
        if [record.first for record in cut] != [record.first for record in found]:
            return None
    return rule


def _field_rule(name: str, fields: Mapping[Page, Sequence[object]], records: dict[Page, list[Record]]) -> str | None:
    """The rule that takes from each record what the finder took."""
    wanted = {page: [span for record in found if (span := getattr(record, name))] for page, found in fields.items()}
    find = find_times if name in ("published", "modified") else find_field

    def merit(rule: str) -> float:
        right = size = 0
        for page, spans in wanted.items():
            found = list(filter(None, find(page, records[page], rule)))
            same = _has_number_of if name in ("likes", "replies", "views") else Span.__eq__
            by_source = {span.source: span for span in found}
            right += sum(span.source in by_source and same(by_source[span.source], span) for span in spans)
            size += len(found) + len(spans)
        return 2 * right / size

    holders = (page.blocks[span.source].box_at(span.start) for page in wanted for span in _spread(wanted[page]))
    best = max(_offers(box for holder in holders for box in islice(ancestors(holder), 2)), key=merit, default=None)
    return best if best and merit(best) >= _GOOD_ENOUGH else None


def _has_number_of(found: Span, wanted: Span) -> bool:
    """A count is read from the start of its match, so a label before it would have to be free of digits."""
    return found.start <= wanted.start <= found.start + 12 and wanted.end <= found.end


def _furniture(page: Page, core: Box) -> Iterator[str]:
    """Rules for the elements in a post that the finder left out of its text, such as a signature."""
    tree = Tree.of(page)
    kept = {span.source for span in post_text(tree, core)}
    left_out = tuple(b for b in tree.inside(core) if tree.has_own_lines(b) and kept.isdisjoint(range(b.first, b.end)))
    for box in outermost(left_out) if left_out else ():
        yield from own_rules(box.node)[: box.tag != "a"]


def _offers(boxes: Iterable[Box]) -> list[str]:
    offered = Counter(rule for box in boxes for rule in rules_for(box.node))
    return sorted((rule for rule, _ in offered.most_common(_MOST_RULES)), key=plainness)


def _matched(page: Page, rule: str) -> set[Box]:
    matcher = Matcher.of(page)
    return set(filter(None, map(matcher.box, matcher.find(rule))))


def _spread[Item](items: Sequence[Item]) -> Sequence[Item]:
    return items[:: len(items) // _SAMPLE + 1]
