import pytest

from tests.stories import row_of, stories, write_corpus
from training.cleaning import clean_pages
from training.importing import import_corpus
from training.labelling import label_pages


@pytest.fixture
def label(workspace, tmp_path):
    """Takes corpus rows as far as labelled pages."""

    def run(rows=None):
        import_corpus(write_corpus(tmp_path / "corpus.jsonl", rows or map(row_of, stories())), workspace)
        clean_pages(workspace)
        return label_pages(workspace, [])

    return run
