import pytest

from newsloom.llm.dialect import Dialect
from newsloom.llm.question import Question
from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.ranker.ranking import rank


@pytest.fixture
def ask(tiny_model):
    def question_about(html, **dialect):
        page = parse_page(html)
        return Question.about(
            page, rank(Ranker.shipped(), page), Dialect(**{"base_model": tiny_model, "outline_tokens": 1000} | dialect)
        )

    return question_about
