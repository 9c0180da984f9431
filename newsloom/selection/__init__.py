"""Candidates to choose among, the `Selection` that an extractor makes, and its rendering as a result."""

from newsloom.selection.article import Article, Credit, Evidence, Location
from newsloom.selection.candidates import Candidates, propose
from newsloom.selection.paragraphs import Paragraph
from newsloom.selection.render import render_article
from newsloom.selection.spans import FIELDS, Candidate, FieldName, Selection, Span, as_ranges

__all__ = [
    "FIELDS",
    "Article",
    "Candidate",
    "Candidates",
    "Credit",
    "Evidence",
    "FieldName",
    "Location",
    "Paragraph",
    "Selection",
    "Span",
    "as_ranges",
    "propose",
    "render_article",
]
