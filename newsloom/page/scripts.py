"""The values that a page keeps in JSON-LD and in its scripts' data."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from turbohtml import Document, Element, parse_fragment, unescape

from newsloom.page.blocks import lay_out
from newsloom.page.metadata import Statement, tidy, well_formed

BODY_KEY = "articleBody"

_STORY_TYPE = re.compile("Article|Posting|Report|Review|Blog|News(?!Media)|Recipe")
_PLAIN_KEYS = ("headline", "name", "datePublished", "dateCreated", "dateModified", "uploadDate", "description")
_TELLING_KEYS = ("datePublished", "uploadDate", "headline")
_PEOPLE_KEYS = ("author", "creator", "editor", "translator", "publisher")
_MOST_NODES = 200
_MOST_VALUES = 6
_TRAILING_COMMA = re.compile(r",\s*(?=[}\]])")
_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
# Each starts with a literal, which lets the regex engine skip through megabytes of script.
_ASSIGNED = r"""\w{0,16}\\?["']?\s?[:=]\s?\[?\\?["']?((?<=["'])[^"'<>{}\n]{2,80}(?=["'])|\d{10,13}\b)"""
_SCRIPT_VALUES = {
    "published": re.compile(r"ub(?:lish|lication|_?[dD]ate|_?[tT]ime)" + _ASSIGNED),
    "author": re.compile(r"uthor(?:s|_?[nN]ames?)?\b" + _ASSIGNED),
}
_DESCRIBED_BY = {"published": "article.datePublished", "author": "article.author"}
_SEARCHED_SCRIPT = 60_000
_LONG_TEXT = re.compile(rf"""(?:[cC]ontent|[bB]ody|[tT]ext|[hH]tml|HTML)["']?\s?[:=]\s?({_STRING})""")
_PARAGRAPH_END = re.compile(r"[.!?。！？؟।…][\"'”’»」)]?$")


def read_scripts(document: Document, *, with_text: bool) -> Iterator[Statement]:
    """`with_text` also looks for the story itself in the scripts' data, which is slow."""
    data = []
    described: list[Statement] = []
    for script in document.select("script"):
        if "ld+json" in (script.attr("type") or "").lower():
            described += _read_json_ld(script)
        elif len(script):
            data.append(script)
    yield from described
    # Scripts also hold other stories' values, so they are searched only for what JSON-LD leaves out.
    known = {statement.name for statement in described}
    wanted = {name: pattern for name, pattern in _SCRIPT_VALUES.items() if _DESCRIBED_BY[name] not in known}
    codes = [(script, script.text) for script in data] if wanted or with_text else []
    for name, pattern in wanted.items():
        values = ((script, found[1]) for script, code in codes for found in pattern.finditer(code, 0, _SEARCHED_SCRIPT))
        for script, value in islice(values, _MOST_VALUES):
            yield Statement("json", tidy(_load_string('"' + value.rstrip("\\") + '"')), name, script)
    if with_text:
        yield from max((_read_text(script, code) for script, code in codes), key=_length, default=[])


def _length(statements: list[Statement]) -> int:
    return sum(len(statement.text) for statement in statements)


def _read_json_ld(script: Element) -> Iterator[Statement]:
    nodes = list(islice(_nodes(_load_sloppy(script.text)), _MOST_NODES))
    named = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and "name" in node}
    has_story = any(_STORY_TYPE.search(str(node.get("@type"))) for node in nodes)
    for node in nodes:
        types = str(node.get("@type"))
        if _STORY_TYPE.search(types):
            owner = "article"
        elif "Page" in types:
            owner = "page"
        elif not has_story and "Site" not in types and not node.keys().isdisjoint(_TELLING_KEYS):
            owner = "other"
        else:
            continue
        for key in _PLAIN_KEYS:
            if isinstance(value := node.get(key), str) and (text := tidy(value)):
                yield Statement("json-ld", text, f"{owner}.{key}", script)
        for key in _PEOPLE_KEYS:
            for person in _listed(node.get(key)):
                yield from _read_person(person, named, f"{owner}.{key}", script)
        for keyword in _listed(node.get("keywords")):
            if isinstance(keyword, str):
                yield Statement("json-ld", tidy(keyword), f"{owner}.keywords", script)
        for image in _listed(node.get("image"))[:1]:
            if isinstance(address := image.get("url") if isinstance(image, dict) else image, str):
                yield Statement("json-ld", tidy(address), f"{owner}.image", script)
        if isinstance(body := node.get(BODY_KEY), str):
            yield from (Statement("json-ld", paragraph, BODY_KEY, script) for paragraph in _paragraphs(body))


def _read_person(person: Any, named: dict[str, dict], key: str, script: Element) -> Iterator[Statement]:
    if isinstance(person, dict):
        person = person if "name" in person else named.get(str(person.get("@id")), {})
        if "Organization" in str(person.get("@type")):
            key += ".organization"
        person = person.get("name")
    for name in _listed(person):
        if isinstance(name, str) and (text := tidy(name)):
            yield Statement("json-ld", text, key, script)


def _listed(value: Any) -> list[Any]:
    return [] if value is None else value[:50] if isinstance(value, list) else [value]


def _nodes(value: Any, depth: int = 0) -> Iterator[dict]:
    """The things that a JSON-LD value describes, leaving out those it only mentions, such as related stories."""
    if depth > 4:
        return
    if isinstance(value, list):
        for item in value:
            yield from _nodes(item, depth + 1)
    elif isinstance(value, dict):
        yield value
        for key in ("@graph", "mainEntity"):
            yield from _nodes(value.get(key), depth + 1)


def _load_sloppy(source: str) -> Any:
    """JSON as templates write it, with raw newlines, trailing commas and comment wrappers; None if beyond repair."""
    opening = re.search(r"\{|\[(?=\s*\{)", source)
    decoder = json.JSONDecoder(strict=False)
    for repair in (str, lambda text: _TRAILING_COMMA.sub("", text)):
        try:
            return decoder.raw_decode(repair(source[opening.start() :]))[0] if opening else None
        except ValueError, RecursionError:
            continue
    return None


def _load_string(literal: str) -> str:
    try:
        return json.loads(literal, strict=False)
    except ValueError:  # JavaScript has escapes that JSON lacks.
        return ""


def _read_text(script: Element, code: str) -> list[Statement]:
    """The prose in a script's data: its longest value if that is a story, else all that read as paragraphs."""
    literals = dict.fromkeys(islice((found[1] for found in _LONG_TEXT.finditer(code) if len(found[1]) > 40), 2_000))
    values = [_paragraphs(_load_string(literal)) for literal in literals]
    prose = [value for value in values if any(_PARAGRAPH_END.search(paragraph) for paragraph in value)]
    longest = max(prose, key=lambda value: sum(map(len, value)), default=[])
    paragraphs = longest if len(longest) > 2 else [paragraph for value in prose for paragraph in value]
    return [Statement("json", paragraph, BODY_KEY, script) for paragraph in dict.fromkeys(paragraphs)]


def _paragraphs(value: str) -> list[str]:
    value = well_formed(value)
    if "</" in value or "<br" in value:
        if value.count("<") > 10_000:
            return []
        return [block.text for block in lay_out(parse_fragment(value)).blocks]
    return [" ".join(line.split()) for line in unescape(value).splitlines() if line and not line.isspace()]
