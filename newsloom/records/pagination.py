"""The link to the next page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise, takewhile

from turbohtml import Element, Text

from newsloom.page import Page
from newsloom.page.lexicon import any_of, lower, words
from newsloom.records.links import host_of, own_url, path_of, resolve, without_fragment
from newsloom.selection.article import Kind

# No single cue is enough, except the words "next page".
_CUES = {
    "next page": 4.5,
    "rel": 2.5,
    "next": 2.0,
    "named next": 1.5,
    "arrow": 1.0,
    "next number": 2.5,
    "in pager": 1.2,
    "following address": 2.0,
    "paged address": 1.0,
    "next story": -3.0,
    "elsewhere": -1.5,
}
_ENOUGH = 3.0

_NEXT_PAGE, _NEXT_STORY = re.compile(any_of(words("next_page"))), re.compile(any_of(words("next_story")))
_NEXT = re.compile(rf"\W*{any_of(words('next'))}[\W\d]*(?:\w+\W*)?")
_PREVIOUS = re.compile(any_of(words("previous")))
_ARROW = re.compile(r"[>›»→▶►❯〉＞⟩▸⇒➔➜]|>>|-+>")
_ONWARD = re.compile(f"{any_of(words('next_page') + words('next'))}|^(?:{_ARROW.pattern})$")
_NAMED_NEXT = re.compile("next|nxt|older")
_PAGER = re.compile(r"pag(?:er|in|enav|es\b|enum|elink|ebar|enavi|e[-_](?:nav|num|link|list|bar))|\bpg\b|\bpage\b")
_CURRENT = re.compile(r"current|(?<!in)active|selected|this|\b(?:cur|on|now|sel)\b", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?:page\s)?[\[(]?\s?(\d{1,3}[,.]\d{3}|\d{1,5})\s?[\])]?,?")
_PAGED = re.compile(
    r"(?:(?<![a-z])(?:p|pg|pn|start|offset|from|skip|st)|pag[a-z_]{0,20}|seite)[-_=/]?\d{1,12}(?!.{0,200}\d{5})"
    r"|index[-_]?\d"
)
_NUMBERS = re.compile(r"(\d{1,12})")
_PAGE_SUFFIX = re.compile(
    r"(?:[?&;/,_-](?:page[a-z_]{0,20}|pagina|seite|pg|pn|p)[-_=/]?|[/,_-])(?P<number>\d{1,2})"
    r"(?=(?:\.[a-z]{3,5})?/?$|[?&])"
)
_TRIMMINGS = re.compile(r"(?:/index)?\.[a-z]{3,5}(?=$|\?)|/(?=$|\?)")
_PAGER_DEPTH = 4
_LONGEST_LABEL = 40
_LAST = -1


def find_next_url(page: Page, kind: Kind) -> str | None:
    """The next page of the same article, thread or listing; never the next story."""
    if kind in ("thread", "listing"):
        return _next_in_pager(page)
    return _next_of_article(page) if kind == "article" else None


def _next_of_article(page: Page) -> str | None:
    """The link whose address is the article's own with the next page number. Without an address, its words tell."""
    here = own_url(page)
    if not here:
        labelled = (
            b.holder.node.closest("a") for b in page.blocks if len(b.text) < 20 and _NEXT_PAGE.search(lower(b.text))
        )
        return next((resolve(page, link.attr("href")) for link in labelled if link), None)
    readings = _readings(here)
    name = re.findall(r"[\w-]*", readings[-1][0].rpartition("/")[2], re.ASCII)[0]
    selector = 'link[rel~="next"], a[rel~="next"], a[href^="?"], a[href*="page="]' + f', a[href*="{name}"]' * bool(name)
    for link in page.document.select(selector):
        href = link.attr("href") or ""
        if (
            _PAGE_SUFFIX.search(without_fragment(href))
            and (url := resolve(page, href))
            and host_of(url) == host_of(here)
        ):
            stem, number = _readings(url)[-1]
            # Story 7 is followed by story 8, and "ferry" by "ferry-2", so a bare number must be seen to be a page's.
            is_paged = _PAGED.search(href) or url.rstrip("/").endswith("/2") or _is_page_link(link, number)
            if (stem, number - 1) in readings and is_paged:
                return without_fragment(url)
    return None


def _readings(url: str) -> list[tuple[str, int]]:
    """An address as a first page, and as some stem's later page if it ends in a small number."""
    path = lower(path_of(url))
    readings = [(_TRIMMINGS.sub("", path), 1)]
    if found := list(_PAGE_SUFFIX.finditer(path)):
        rest = path[found[-1].end() :]
        stem = path[: found[-1].start()] + (f"?{rest[1:]}" if found[-1][0][0] == "?" and rest else rest)
        readings.append((_TRIMMINGS.sub("", stem), int(found[-1]["number"])))
    return readings


def _is_page_link(link: Element, number: int) -> bool:
    label = _label(link)
    is_first_turn = number == 2 and _is_onward(label) and not _NEXT_STORY.search(label)
    return _page_number(label) == number or is_first_turn or bool(_NEXT_PAGE.search(label))


def _next_in_pager(page: Page) -> str | None:
    here = own_url(page)
    cues: dict[str, set[str]] = defaultdict(set)
    current: dict[Element, int | None] = {}
    for link in page.document.select('a[href], link[rel~="next"]'):
        found = set(_link_cues(link, current))
        href = without_fragment(link.attr("href") or "") if found else ""
        if href and (url := resolve(page, href)) and path_of(url) != path_of(here):
            cues[url] |= found
    if any(number == _LAST for number in current.values()):
        # Some sites name a next page in their head even on the last.
        cues = {url: found for url, found in cues.items() if found != {"rel"}}
    scores = {url: sum(_CUES[cue] for cue in found | set(_address_cues(here, url))) for url, found in cues.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _ENOUGH else None


def _link_cues(link: Element, current: dict[Element, int | None]) -> Iterator[str]:
    if "next" in (link.attr("rel") or "").lower():
        yield "rel"
    label = _label(link)
    if len(label) > _LONGEST_LABEL or link.tag != "a":
        return
    if number := _page_number(label):
        if number > 1 and _current_page(link, current) == number - 1:
            yield "next number"
            yield from ["in pager"] * _is_in_pager(link)
        return
    parent = link.parent if isinstance(link.parent, Element) else link
    named = f"{link.attr('class')} {link.attr('id')} {parent.attr('class')} {'' if label else link.inner_html[:300]}"
    hint = link.attr("title") or link.attr("aria-label") or ""
    # Few links say anything of the kind, and one search shows that.
    if not (_NAMED_NEXT.search(named := named.lower()) or _is_onward(label) or (hint and _is_onward(lower(hint)))):
        return
    hint = lower(hint)
    found = {
        "next page": _NEXT_PAGE.search(f"{label}\n{hint}"),
        "next": _NEXT.fullmatch(label) or _NEXT.fullmatch(hint),
        "named next": _NAMED_NEXT.search(named) and "prev" not in named and not _PREVIOUS.search(label),
        "arrow": _ARROW.fullmatch(label) and not _PREVIOUS.search(hint) and "last" not in named,
    }
    if any(found.values()):
        yield from (cue for cue, holds in found.items() if holds)
        yield from ["in pager"] * _is_in_pager(link)
        yield from ["next story"] * bool(_NEXT_STORY.search(f"{label}\n{hint}"))


@lru_cache(maxsize=1 << 12)
def _is_onward(label: str) -> bool:
    return len(label) <= 2 * _LONGEST_LABEL and bool(_ONWARD.search(label))


def _address_cues(here: str, url: str) -> Iterator[str]:
    path, own = lower(path_of(url)), lower(path_of(here))
    if _PAGED.search(path):
        yield "paged address"
    if not here:
        return
    stem, number = _readings(url)[-1]
    parts, own_parts = _NUMBERS.split(path), _NUMBERS.split(own)
    changed = [pair for pair in zip(own_parts, parts, strict=False) if pair[0] != pair[1]]
    counts_on = len(parts) == len(own_parts) and len(changed) == 1 and changed[0][0].isdecimal()
    if (stem, number - 1) in _readings(here) or (counts_on and int(changed[0][1]) == int(changed[0][0]) + 1 < 1000):
        yield "following address"
    elif host_of(url) != host_of(here) or 2 * _shared(path, own) < len(_readings(here)[-1][0].partition("?")[0]):
        yield "elsewhere"


def _shared(one: str, other: str) -> int:
    """The length of the start that two addresses have in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other, strict=False)))


def _label(link: Element) -> str:
    text = lower(" ".join(link.text[:400].split()))
    return text or (lower(image.attr("alt") or image.attr("title") or "") if (image := link.select_one("img")) else "")


def _page_number(label: str) -> int | None:
    found = _PAGE_NUMBER.fullmatch(label)
    return int(re.sub("[,.]", "", found[1])) if found else None


def _around(link: Element) -> Iterator[Element]:
    return (node for node in islice(link.ancestors, _PAGER_DEPTH) if isinstance(node, Element))


def _is_in_pager(link: Element) -> bool:
    names = (f"{node.attr('class')} {node.attr('id')}" for node in (link, *_around(link)) if node.tag != "body")
    return any(_PAGER.search(lower(name)) for name in names)


def _current_page(link: Element, known: dict[Element, int | None]) -> int | None:
    """In the row of numbers that a link stands in, the one that is no link, or is marked as the current one.

    `_LAST` if no number follows that one.
    """
    for row in islice(_around(link), 3):
        if row not in known:
            known[row] = _current_in(row)
        if known[row]:
            return known[row]
    return None


def _current_in(row: Element) -> int | None:
    if len(row) > 100 or len(row.text.split()) > 60:
        return None
    numbers = [
        (number, _is_current(node.parent))
        for node in row.descendants
        if isinstance(node, Text) and isinstance(node.parent, Element)
        if (number := _page_number(node.data.strip(" \t\r\n\xa0|,")))
    ]
    if len(numbers) > 2 and numbers[-2:] == [(numbers[-1][0] - 1, False), (numbers[-1][0], True)]:
        return _LAST
    return next(
        (number for (number, marked), after in pairwise(numbers) if marked and after == (number + 1, False)), None
    )


def _is_current(holder: Element) -> bool:
    link = holder.closest("a[href]")
    if link is None or link.attr("href") == "#" or link.attr("aria-current") is not None:
        return True
    return any(_CURRENT.search(near.attr("class") or "") for near in (link, *islice(_around(link), 1)))
