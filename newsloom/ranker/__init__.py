"""Gradient-boosted models that choose among a page's blocks and candidates."""

from newsloom.ranker.ranker import SHIPPED, Ranker

__all__ = ["SHIPPED", "Ranker"]
