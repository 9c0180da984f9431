"""CSS rules that could name an element, from the names that a site keeps from page to page and release to release."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from turbohtml import Element

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_PLAIN_VALUE = re.compile(r"[\w:. -]+", re.ASCII)
# A build tool's hash, or a record's number.
_GENERATED = re.compile(
    r"\d{3}|\d.*[A-Z]|\d[A-Za-z]+\d|[a-z]\d[A-Za-z]|^(?:css|sc|jsx|jss|svelte|emotion|styled)-|(?:[A-Z][a-z]{0,2}){3}$|[A-Z]{2}[a-z]{1,2}[A-Z]"
)
_MODULE = re.compile(r"([A-Za-z-]{3,}_{1,2}[A-Za-z-]{3,})_{2,3}(?=[\w-]*[\dA-Z])[\w-]{5}")
# Such a class tells how an element looks or what state it is in, and not what it is.
_INCIDENTAL = re.compile(
    r"(?:col|[mp][tblrxy]?|[whd]|bg|font|fs|fw|flex|grid|gap|is|has|tag|category|author|status|format|pull|float)-"
    r"(?!(?:name|info|link|box|bio|date|meta))|(?:clearfix|clear|cf|row|left|right|flex|odd|even|alt\d?|bg\d|first|last|active)$|h[1-6]$"
    r"|text-(?:xs|sm|base|lg|\d?xl|center|left|right|muted|break)"
)
_SAYS_NOTHING = re.compile(r"\d{3}|nofollow|noopener|noreferrer|\bugc\b")
_NAMING_ATTRIBUTES = ("itemprop", "property", "data-testid", "data-component", "rel")
_TELLING_TAGS = (
    *("article", "main", "header", "aside", "figure", "figcaption"),
    *("h1", "h2", "h3", "h4", "time", "address"),
)
_MOST_CLASSES = 3
_REACH = 6


def own_rules(node: Element) -> list[str]:
    """The rules that go by the element's own names, the most telling first."""
    tag = node.tag if _PLAIN.fullmatch(node.tag) else ""
    attributes = (*_NAMING_ATTRIBUTES, "name") if tag == "meta" else _NAMING_ATTRIBUTES
    rules = [
        f'{tag}[{name}="{value}"]'
        for name in attributes
        if (value := node.attr(name)) and _PLAIN_VALUE.fullmatch(value) and not _SAYS_NOTHING.search(value)
    ]
    if _is_stable(identifier := node.attr("id") or ""):
        rules.append(f"{tag}#{identifier}")
    rules += [tag + part for part in class_parts(node.attr("class") or "")]
    if stem := re.fullmatch(r"([A-Za-z][A-Za-z_-]{3,})\d+", identifier):
        rules.append(f'{tag}[id^="{stem[1]}"]')
    return list(dict.fromkeys(rules))


@lru_cache(maxsize=1 << 13)
def class_parts(classes: str) -> tuple[str, ...]:
    parts = [
        f'[class*="{module[1]}"]' if (module := _MODULE.fullmatch(name)) else f".{name}"
        for name in classes.split()
        if _MODULE.fullmatch(name) or (_is_stable(name) and not _INCIDENTAL.match(name))
    ]
    return tuple(parts[:_MOST_CLASSES])


def rules_for(node: Element) -> Iterator[str]:
    """Rules that match an element: by its own names, and by those of the nearest elements around it."""
    own, tag = own_rules(node), node.tag if _PLAIN.fullmatch(node.tag) else "*"
    yield from own
    if tag in _TELLING_TAGS:
        yield tag
    if tag == "meta":
        return
    path, named = tag, 0
    for depth, around in enumerate(islice(node.ancestors, _REACH)):
        if not isinstance(around, Element) or around.tag in ("body", "html") or named == 3:
            return
        names = own_rules(around)[:2] or [around.tag] * (around.tag in _TELLING_TAGS)
        named += bool(names)
        for name in names:
            yield from (f"{name} {rule}" for rule in own[:2] or [tag])
            if not own and depth < 3:
                yield f"{name} > {path}"
        path = f"{around.tag if _PLAIN.fullmatch(around.tag) else '*'} > {path}"


def plainness(rule: str) -> tuple[bool, int]:
    """Sorts rules that do equally well. A bare tag is the first to match something else on another page."""
    return rule.isalnum() and rule != "h1", rule.count(" ")


def _is_stable(name: str) -> bool:
    return len(name) <= 40 and bool(_PLAIN.fullmatch(name)) and not _GENERATED.search(name)
