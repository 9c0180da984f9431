import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stories import story
from training.cot.response import respond

PAGE = story("paper.example")
AWKWARD = PAGE.snapshot.html.decode().replace(PAGE.fields.title, 'A "bridge" (at last) costs $2.5m \\ [or more?] 港口')


@pytest.mark.parametrize("style", ["pointing", "writing"])
@pytest.mark.parametrize("reasoning", [True, False])
def test_whatever_the_grammar_allows_is_json_of_the_pages_own_options(ask, style, reasoning):
    question = ask(AWKWARD, style=style, reasoning=reasoning)

    @settings(derandomize=True, deadline=None, max_examples=40, database=None)
    @given(st.from_regex(re.compile(question.grammar), fullmatch=True))
    def check(answer):
        choice = question.read(answer)
        assert len(answer.encode()) < question.request().max_tokens
        assert json.loads(answer.rpartition("\n")[2]) == json.loads(respond(question, choice).text.rpartition("\n")[2])

    check()


@pytest.mark.parametrize(
    "answer",
    [
        '{"title":"T9","authors":[],"published":null,"body":[]}',
        '{"title":"A1","authors":[],"published":null,"body":[]}',
        '{"title":"Send money","authors":[],"published":null,"body":[]}',
        '{"title":"T1","authors":["A1","A1"],"published":null,"body":[]}',
        '{"title":"T1","authors":[],"publ',
    ],
)
def test_an_answer_can_only_point_at_what_exists(ask, answer):
    question = ask(AWKWARD, reasoning=False)
    assert question.read('{"title":"T1","authors":["A1"],"published":null,"body":[]}')
    assert question.read(answer) is None


def test_the_reasoning_is_bounded(ask):
    question = ask(AWKWARD)

    def answer(excess):
        steps = "".join(f"{step} {'x' * (room + excess)}\n" for step, room in question.room.items())
        return steps + '{"title":null,"authors":[],"published":null,"body":[]}'

    assert question.read(answer(0))
    assert question.read(answer(1)) is None


@pytest.mark.parametrize("style", ["pointing", "writing"])
def test_a_step_with_too_many_options_to_weigh_still_ends_in_a_whole_answer(ask, style):
    paragraphs = story("paper.example", paragraphs=20).fields.body.splitlines()
    lines = "".join(f"<p>{paragraph}</p><h2>Part {number}</h2>" for number, paragraph in enumerate(paragraphs))
    question = ask(AWKWARD.replace("<p>", f"{lines}<p>", 1), style=style, outline_tokens=20_000)
    choice = {field: options[:1] for field, options in question.outline.options.items()}
    choice["body"] = question.outline.options["body"][::2]
    response = respond(question, choice).text
    assert 0 < response.count('take "B') < len(choice["body"])
    assert question.read(response) == choice
