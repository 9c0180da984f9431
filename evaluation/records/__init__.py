"""Scoring threads, listings and pagination."""

from evaluation.records.corpus import CorpusKind, corpus_kind
from evaluation.records.scores import RecordScores, score_corpus

__all__ = ["CorpusKind", "RecordScores", "corpus_kind", "score_corpus"]
