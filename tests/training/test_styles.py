from newsloom.llm.model import Engine
from newsloom.ranker import Ranker
from tests.stories import story
from training.scoring.styles import style_costs


def test_only_writing_costs_more_as_the_body_grows(tiny_recipe):
    pointing = tiny_recipe.dialect.model_copy(update={"reasoning": False})
    writing = pointing.model_copy(update={"style": "writing"})
    backend = Engine("transformers").start(pointing, None)

    def written(dialect, paragraphs):
        pages = [story("paper.example", paragraphs=paragraphs)]
        return style_costs(pages, 1, Ranker.shipped(), dialect, backend)["output_tokens"]

    assert written(pointing, 2) == written(pointing, 4) < written(writing, 2) < written(writing, 4)
