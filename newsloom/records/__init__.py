"""Repeating records: the posts of a thread, the entries of a listing, readers' comments, and the next page."""

from newsloom.records.joining import join_pages
from newsloom.records.kinds import records_kind
from newsloom.records.pagination import find_next_url
from newsloom.records.reading import read_comments, read_listing, read_thread
from newsloom.records.results import Entry, Listing, Thread
from newsloom.selection.post import Post

__all__ = [
    "Entry",
    "Listing",
    "Post",
    "Thread",
    "find_next_url",
    "join_pages",
    "read_comments",
    "read_listing",
    "read_thread",
    "records_kind",
]
