"""One ranker from the home's labelled pages. It has a process of its own, so this module keeps clear of MLflow."""

from newsloom.ranker import Ranker
from training.folds import CHALLENGER, unseen_ranker
from training.labelling import labelled_pages
from training.ranker import Training, train_ranker
from training.workspace import Workspace


def train_named(name: str, workspace: Workspace, start_from: Ranker | None) -> Training:
    """The challenger, or the ranker that leaves out one fold."""
    pages = (page for page in labelled_pages(workspace, "train") if unseen_ranker(page.snapshot.site, "train") != name)
    return train_ranker(pages, labelled_pages(workspace, "validation") if name == CHALLENGER else (), start_from)
