"""Which pages train, which judge, and which must stay out so that the figures are honest."""

from training.split.sides import SIDES, Side, shortage, side_of, site_fraction

__all__ = ["SIDES", "Side", "shortage", "side_of", "site_fraction"]
