"""Finding the rules that give some articles' known values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from newsloom.page import Block, Page, Source
from newsloom.page.dates import read_time
from newsloom.page.text import fingerprint
from newsloom.records.tree import ancestors
from newsloom.selection import FIELDS, FieldName
from newsloom.selection.candidates import time_candidates
from newsloom.templates.agreement import agrees
from newsloom.templates.body_induction import induce_body
from newsloom.templates.doubts import find_doubts
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.naming import plainness, rules_for
from newsloom.templates.rules import RuleValues, point, read_values
from newsloom.templates.selector import STATED

_MOST_RULES = 60
_MOST_PLACES = 6
# A rule that is wrong on more of the pages than this leaves its field to the ranker.
_TOLERATED = 0.2


@dataclass(frozen=True, eq=False)
class Example:
    page: Page
    values: RuleValues


def induce_article(examples: Sequence[Example]) -> ArticleLayout | None:
    """None if no rules tell these articles from the site's other pages."""
    rules: dict[str, Any] = {"may_lack": [], "strict": True}
    for field in ("title", "authors", "published"):
        labelled = [example for example in examples if example.values[field] is not None]
        if rule := _best_rule(field, labelled):
            rules[field] = rule
        lacking = [example for example in labelled if not example.values[field]]
        # One page without a byline says little about the next.
        if field != "title" and lacking and (rule or len(lacking) == len(labelled) > 2):
            rules["may_lack"].append(field)
    if body := induce_body([(e.page, text) for e in examples if (text := e.values["body"])]):
        rules["body"], rules["drop"], rules["drop_text"] = body
    elif "title" in rules and (telling := rules.get("published") or rules.get("authors")):
        rules["when"] = telling  # A front page has a heading too.
    else:
        return None
    return ArticleLayout(**rules, trust=_wrongly_doubted(ArticleLayout(**rules), examples))


def _best_rule(field: FieldName, examples: Sequence[Example]) -> str | None:
    offered = Counter(rule for example in examples if example.values[field] for rule in _offers(field, example))
    best, best_merit = None, (0.0, 0)
    for rule in sorted((rule for rule, _ in offered.most_common(_MOST_RULES)), key=plainness):
        layout = ArticleLayout.model_construct().model_copy(update={field: rule})
        found = [(read_values(e.page, point(layout, e.page))[field], e.values[field]) for e in examples]
        right = [answer for answer, wanted in found if answer and agrees(field, answer, wanted)]
        wrong = sum(bool(answer) for answer, _ in found) - len(right)
        missed = sum(bool(wanted) and not answer for answer, wanted in found)
        # Of two rules for the time, the better has the clock too.
        merit = (len(right) - wrong, sum(map(len, right)) if field == "published" else 0)
        if merit > best_merit and wrong + missed <= _TOLERATED * len(examples):
            best, best_merit = rule, merit
    return best


def _offers(field: FieldName, example: Example) -> dict[str, None]:
    rules: dict[str, None] = {}
    for source, offset in islice(_places(field, example), _MOST_PLACES):
        if isinstance(source, Block):
            near = takewhile(lambda box: box.end - box.first <= 2, ancestors(source.box_at(offset)))
            rules |= dict.fromkeys(rule for box in islice(near, 3) for rule in rules_for(box.node))
        elif source.kind == "json-ld":
            rules[STATED + source.name] = None
        elif source.node and source.kind in ("meta", "attribute"):
            rules |= dict.fromkeys(rules_for(source.node))
    return rules


def _places(field: FieldName, example: Example) -> Iterator[tuple[Source, int]]:
    """Where the page has a field's value: the source, and a character of it."""
    page, values = example.page, example.values
    if field == "published":
        for time in time_candidates(page):
            if agrees(field, read_time(time.text, page), values[field]):
                yield page.sources[time.span.source], time.span.start
        return
    for wanted in (values["authors"] or [])[:2] if field == "authors" else [values["title"] or ""]:
        letters = fingerprint(wanted)
        nearest = sorted(page.blocks, key=lambda block: abs(block.index - page.headline))
        for source in (*nearest, *page.metadata):
            if len(wanted) // 2 <= len(source.text) < len(wanted) + 100 and letters in fingerprint(source.text):
                yield source, max(source.text.casefold().find(wanted[:8].casefold()), 0)


def _wrongly_doubted(layout: ArticleLayout, examples: Sequence[Example]) -> tuple[FieldName, ...]:
    """The fields where the checks would throw away a right answer on this site."""
    doubted = Counter[str]()
    for example in examples:
        selection = point(layout, example.page)
        values, doubts = read_values(example.page, selection), find_doubts(layout, example.page, selection)
        doubted.update(f for f in FIELDS if f in doubts and agrees(f, values[f], example.values[f]))
    return tuple(field for field in FIELDS if doubted[field] * 2 > len(examples))
