"""Training the ranker. `python -m training.ranker` cross-validates it, and makes the weights that ship."""

from training.ranker.boosting import Training
from training.ranker.train import train_ranker

__all__ = ["Training", "train_ranker"]
