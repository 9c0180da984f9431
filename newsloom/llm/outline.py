"""Fitting a page of any length into a budget of tokens.

The ranker decides what is worth showing. The outline keeps the page's order, and shows no score and no choice.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from newsloom.llm.dialect import Dialect
from newsloom.llm.folding import Passage, fold
from newsloom.llm.lines import html_line, outline_line
from newsloom.llm.options import Option, author_options, passage_option, time_options, title_options
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.page import Page, Source
from newsloom.selection import FieldName
from newsloom.selection.ranking import Ranking

# Adapters record it. Raise it with any change to what a model reads or may write.
OUTLINE_VERSION = 1

LETTERS: dict[FieldName, str] = {"title": "T", "authors": "A", "published": "D", "body": "B"}

# Of the budget, for each short field. The body has the rest.
_SHARE = 0.2
# A larger budget has room for longer odds: the least score shown is this over the budget.
_ODDS = {"title": 2.0, "authors": 4.0, "published": 2.0, "body": 20.0}
# A lone option would give the ranker's choice away.
_FEWEST_OPTIONS = 2
_SNIPPET_TOKENS = (8, 40)
_TOKENS_BEFORE_A_SNIPPET = 14
# Fewer passages than would fit, since each is a decision that a small model can get wrong.
_BUDGET_FOR_A_PASSAGE = 65
_MOST_PASSAGES = 60


@dataclass(frozen=True)
class Outline:
    text: str
    options: dict[FieldName, list[Option]]
    """In page order."""


def build_outline(page: Page, ranking: Ranking, dialect: Dialect) -> Outline:
    tokenizer, budget = load_tokenizer(dialect.base_model), dialect.outline_tokens
    snippet = min(max(_SNIPPET_TOKENS[0], budget // 50), _SNIPPET_TOKENS[1])
    show: Callable[[Option], str] = partial(html_line, tokenizer=tokenizer)
    if dialect.style == "pointing":
        show = partial(outline_line, tokenizer=tokenizer, snippet_tokens=snippet)
    room = budget

    def shortlist(field: FieldName, best_first: list[Option], allowance: float) -> list[Option]:
        nonlocal room
        taken: list[Option] = []
        for option in best_first:
            if allowance < _TOKENS_BEFORE_A_SNIPPET or (
                len(taken) >= _FEWEST_OPTIONS and option.score < _ODDS[field] / budget
            ):
                break
            cost = tokenizer.count(show(replace(option, id=f"{LETTERS[field]}{len(best_first)}")) + "\n")
            if cost <= allowance:
                taken.append(option)
                allowance -= cost
                room -= cost
        taken.sort(key=lambda option: option.place)
        return [replace(option, id=f"{LETTERS[field]}{number}") for number, option in enumerate(taken, start=1)]

    options: dict[FieldName, list[Option]] = {
        "title": shortlist("title", title_options(page, ranking.title), _SHARE * budget),
        "authors": shortlist("authors", author_options(page, ranking.authors), _SHARE * budget),
        "published": shortlist("published", time_options(page, ranking.published), _SHARE * budget),
    }
    blocks = _possible_body(ranking, _ODDS["body"] / budget)
    if dialect.style == "pointing":
        that_fit = max(1, room // (snippet + _TOKENS_BEFORE_A_SNIPPET))
        passages = fold(blocks, most=min(that_fit, budget // _BUDGET_FOR_A_PASSAGE, _MOST_PASSAGES))
    else:
        passages = [Passage([source], len(source.text), score) for source, score in blocks]
    options["body"] = shortlist("body", sorted(map(passage_option, passages), key=lambda option: -option.score), room)
    in_page_order = sorted((option for field in options.values() for option in field), key=lambda option: option.place)
    return Outline("\n".join(map(show, in_page_order)), options)


def _possible_body(ranking: Ranking, least_score: float) -> list[tuple[Source, float]]:
    """What plain rules call noise is cut, unless the ranker holds it likelier than not to be the story."""
    return [
        (source, score)
        for source, score in ranking.body
        if score >= 0.5 or (score >= least_score and not getattr(source, "noise", None))
    ]
