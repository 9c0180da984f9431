"""Generated training pages, for what real corpora are thin in. They train the ranker and appear in no figure.

Corpora rarely label a page that has no date or no author, and have few relative dates, brief items, second stories, or
pages in Arabic, Japanese, Korean and Turkish.
"""

from collections.abc import Iterator
from random import Random

from newsloom.store.labels import LabelledPage
from training.ranker.written.layout import write_page
from training.ranker.written.writer import Writer, languages

_PAGES_FOR_EACH_LANGUAGE = 70


def written_pages() -> Iterator[LabelledPage]:
    """The same pages every time."""
    for language in languages():
        for number in range(_PAGES_FOR_EACH_LANGUAGE):
            yield write_page(Writer(language, Random(f"{language} {number}")))
