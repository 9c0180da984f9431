"""Training the ranker. `python -m training.ranker CORPUS` cross-validates it and retrains the shipped weights."""

from training.ranker.boosting import Training
from training.ranker.train import train_ranker

__all__ = ["Training", "train_ranker"]
