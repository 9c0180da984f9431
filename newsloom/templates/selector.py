"""One XPath or CSS rule, spelled as lxml, Scrapy or a browser's inspector would spell it."""

import re

import turbohtml
from turbohtml import Element, Node

Match = Element | str

STATED = "stated:"
"""Begins a rule that names a metadata value, such as one in JSON-LD, which neither XPath nor CSS can reach."""

_XPATH_START = re.compile(r"\.{0,2}/|\(|[a-z-]+(\(|::(?!text$|attr\())")
_CSS_ENDING = re.compile(r"::(?:text|attr\(\s*['\"]?(?P<attribute>[^\s'\")]+)['\"]?\s*\))$")
_LITERAL_OR_BARE_ROW = re.compile(r"""("[^"]*"|'[^']*')|(?<!/)(?<!tbody)(?<!thead)(?<!tfoot)/tr(?![\w-])""")


def select(rule: str, root: Node) -> list[Match]:
    """The elements, attribute values or text that `rule` finds. A rule that cannot run raises `ValueError`."""
    return _select_xpath(rule, root) if _XPATH_START.match(rule) else _select_css(rule, root)


def check_rule(rule: str) -> None:
    """Raise `ValueError` unless `rule` compiles."""
    if not rule.startswith(STATED):
        select(rule, turbohtml.parse(""))


def _select_css(rule: str, root: Node) -> list[Match]:
    # A rule pasted from a web page may have no-break spaces, which CSS would take as part of a name.
    rule = rule.replace("\xa0", " ")
    ending = _CSS_ENDING.search(rule)
    elements = root.select(rule[: ending.start()] if ending else rule)
    if ending and ending["attribute"]:
        # XPath's strings know their element, and so which post or entry they are in.
        own = f"@*[name() = '{ending['attribute'].lower()}'][. != '']"
        return [value for element in elements for value in _select_xpath(own, element)]
    return list(elements)


def _select_xpath(rule: str, root: Node) -> list[Match]:
    # Like a browser and unlike lxml, our parser puts a tbody between a table and its rows.
    with_tbody = _LITERAL_OR_BARE_ROW.sub(lambda match: match[1] or "/tbody/tr", rule)
    try:
        found = root.xpath(with_tbody, smart_strings=True)
        if not found and with_tbody != rule:
            found = root.xpath(rule, smart_strings=True)
    except TypeError as error:  # Such as a predicate on a string.
        raise ValueError(str(error)) from error
    if isinstance(found, str):
        return [found]
    if not isinstance(found, list):
        raise ValueError("it gives a number or a truth value, not text")
    return [match for match in found if isinstance(match, Match)]
