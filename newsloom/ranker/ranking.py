"""The ranker's chances for everything that it considered, for the language model's outline."""

from newsloom.page import Page
from newsloom.ranker.choices import choose
from newsloom.ranker.ranker import Ranker
from newsloom.ranker.reading import Reading
from newsloom.selection import propose
from newsloom.selection.ranking import Ranking


def rank(ranker: Ranker, page: Page) -> Ranking:
    reading = Reading.of(page)
    reading.score_all(ranker.forests)
    selection, candidates, chances = choose(reading).unfolded(page), propose(page), reading.chances
    if selection.body and selection.body[0][0] >= len(page.blocks):
        body = [(source, selection.confidence["body"]) for source in page.embedded_body]
    else:
        body = [
            (page.blocks[page.unfolded_numbers[row]], chance)
            for row, chance in zip(reading.story.hopeful, chances["body"].tolist(), strict=True)
        ]
    return Ranking(
        list(zip(candidates.title, chances["title"].tolist(), strict=True)),
        list(zip(candidates.authors, chances["name"].tolist(), strict=True)),
        list(zip(candidates.published, chances["day"].tolist(), strict=True)),
        body,
    )
