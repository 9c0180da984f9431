import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.llm.dialect import Dialect
from newsloom.llm.options import Option
from newsloom.llm.outline import LETTERS, Outline
from newsloom.llm.question import Question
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


def written_out(tiny_model, **values):
    options = {field: [Option(field, value, [], 0.5) for value in values.get(field, [])] for field in LETTERS}
    return Question(Dialect(base_model=tiny_model, style="writing", reasoning=False), "", Outline("", options))


def test_a_text_is_read_just_if_the_grammar_allows_it(tiny_model):
    pieces = st.sampled_from(["a", "\n", '"', "\\", ",", "\0", "]", "null", '","', "港", "\ud83d", "<|im_end|>"])
    values = st.lists(st.lists(pieces, min_size=1, max_size=3).map("".join), max_size=4)

    @settings(derandomize=True, deadline=None, max_examples=150, database=None)
    @given(st.fixed_dictionaries(dict.fromkeys(LETTERS, values)), st.data())
    def check(values, data):
        question = written_out(tiny_model, **values)
        choice = {
            field: [option for option in options if data.draw(st.booleans())]
            for field, options in question.outline.options.items()
        }
        answer = respond(question, choice).text
        assert respond(question, question.read(answer)).text == answer
        start = data.draw(st.integers(0, len(answer)))
        damaged = answer[:start] + data.draw(pieces | st.just("")) + answer[start + data.draw(st.integers(0, 3)) :]
        assert bool(question.read(damaged)) == bool(re.fullmatch(question.grammar, damaged))

    check()


def test_a_paragraph_is_not_taken_for_the_start_of_another(tiny_model):
    question = written_out(tiny_model, body=["Ferry times", "Ferry times\n06:00"])
    choice = question.read(r'{"title":null,"authors":[],"published":null,"body":"Ferry times\n06:00\n"}')
    assert [option.value for option in choice["body"]] == ["Ferry times\n06:00"]


def test_an_answer_that_is_cut_off_among_repeated_paragraphs_is_refused_without_trying_every_way(tiny_model):
    question = written_out(tiny_model, body=["Pass."] * 200)
    assert question.read('{"title":null,"authors":[],"published":null,"body":"' + r"Pass.\n" * 100) is None


@pytest.mark.parametrize("style", ["pointing", "writing"])
def test_half_of_a_surrogate_pair_can_be_asked_about(ask, style):
    cut_short = r'<script type="application/ld+json">{"@type": "NewsArticle", "headline": "Ferry \ud83d"}</script>'
    question = ask(f"{cut_short}<h1>Ferry \ud83d</h1><p>It is late.", style=style)
    assert "Ferry" in question.outline.text
    assert question.request().grammar.encode()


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
