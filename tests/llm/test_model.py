import json
import shutil

import pytest

from newsloom.errors import InputError
from newsloom.llm.adapter import CARD, Adapter
from newsloom.llm.model import Engine, LanguageModel
from tests.llm.model_server import model_server
from tests.stories import story

PAGES = [story("paper.example", number, paragraphs=1 + number).snapshot.html for number in range(3)] + ["<p>港口</p>"]


@pytest.fixture
def adapter(trained):
    return Adapter.load(trained[0].input("lora_adapter"))


@pytest.fixture
def served(ask, adapter):
    return lambda url: LanguageModel(adapter.card.dialect, adapter, Engine(url)).answer([ask(PAGES[0])])[0]


@pytest.mark.parametrize("dialect", [{}, {"reasoning": False}, {"style": "writing", "reasoning": False}], ids=str)
def test_even_a_random_model_finishes_with_an_answer_of_each_pages_own_grammar(ask, dialect):
    questions = [ask(html, **dialect) for html in PAGES]
    replies = LanguageModel(questions[0].dialect, engine=Engine("transformers", batch_size=3)).answer(questions)
    assert all(question.read(reply.text) for question, reply in zip(questions, replies, strict=True))
    assert all(reply.selection.extractor == "llm" for reply in replies)


def test_a_server_is_given_the_adapter_and_answers_as_this_process_does(ask, adapter, served, tiny_model):
    local = Engine("transformers")
    [tuned], [untuned] = (
        LanguageModel(adapter.card.dialect, one, local).answer([ask(PAGES[0])]) for one in (adapter, None)
    )
    with model_server(tiny_model) as server:
        assert served(server.url) == tuned != untuned
        assert adapter.name in server.models


def test_a_server_that_ignores_the_grammar_gives_no_answer(served, tiny_model):
    with model_server(tiny_model, obeys_grammar=False) as server:
        assert served(server.url).selection is None


@pytest.mark.parametrize("part", ["prompt", "outline"])
def test_an_adapter_of_another_version_is_refused(adapter, tmp_path, part):
    folder = shutil.copytree(adapter.folder, tmp_path / "adapter")
    (folder / CARD).write_text(json.dumps(adapter.card.model_dump() | {f"{part}_version": 0}))
    with pytest.raises(InputError, match=f"trained on {part} version 0"):
        Adapter.load(folder)


def test_an_adapter_on_another_base_is_refused(adapter):
    with pytest.raises(InputError, match="other/model"):
        LanguageModel(adapter.card.dialect.model_copy(update={"base_model": "other/model"}), adapter)
