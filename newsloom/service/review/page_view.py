"""A page as the browser gets it: lines of text, and nothing of its markup."""

from dataclasses import asdict
from typing import Any

from newsloom.extractor.reader import RawPage, Reader, Result
from newsloom.page import Block, Page, Source
from newsloom.records.links import own_url
from newsloom.selection import Article, FieldName, propose
from newsloom.selection.paragraphs import read_paragraphs
from newsloom.service.review.answers import Answer, corrected_answers, extracted_answers
from newsloom.store.labels import Fields

_MOSTLY_LINKS = 0.8
# So near to the headline, a link is as likely a byline as a menu's entry.
_NEAR_HEADLINE = 4


def view_of(raw: RawPage, result: Result, label: Fields | None, _: Reader) -> dict[str, Any]:
    """The page is unfolded, since a byline can look like a menu."""
    page = raw.parse().unfolded
    answers: dict[FieldName, Answer] = {}
    if isinstance(result, Article):
        answers = extracted_answers(page, result)
        answers = corrected_answers(page, label, answers) if label else answers
    return {
        "url": own_url(page),
        "record": result.to_dict(),
        "answers": {field: asdict(answer) for field, answer in answers.items()},
        "lines": [_line(page, source) for source in (*_telling_metadata(page, answers), *page.blocks)],
    }


def _telling_metadata(page: Page, answers: dict[FieldName, Answer]) -> list[Source]:
    """What gives a field, or could."""
    numbers = {span.source for answer in answers.values() for span in answer.spans}
    numbers |= {found.span.source for listed in vars(propose(page)).values() for found in listed}
    numbers |= {source.index for source in page.embedded_body}
    return [source for source in page.metadata if source.index in numbers]


def _line(page: Page, source: Source) -> dict[str, Any]:
    """A line with an `aside` is folded away unless it gives a field."""
    line = {"number": source.index, "text": source.text}
    if not isinstance(source, Block):
        return line | {"style": "metadata", "name": source.name, "aside": "metadata"}
    is_link = source.link_share > _MOSTLY_LINKS and abs(source.index - page.headline) > _NEAR_HEADLINE
    [paragraph] = read_paragraphs([source])
    return line | {"style": paragraph.style, "aside": source.noise or ("links" if is_link else None)}
