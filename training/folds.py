"""For every page, a ranker that has not seen its site.

A ranker is too sure of the sites that it learnt from, and their outlines would be easier than any in service.
"""

from pathlib import Path

from training.split import Side, site_fraction
from training.workspace import Workspace

CHALLENGER = "challenger"
FOLDS = ("without-fold-1", "without-fold-2")


def unseen_ranker(site: str, side: Side) -> str:
    """The name of its folder in `ranker_model`."""
    return FOLDS[int(site_fraction(f"fold of {site}") * len(FOLDS))] if side == "train" else CHALLENGER


def challenger_ranker(workspace: Workspace) -> Path:
    return workspace.input("ranker_model") / CHALLENGER
