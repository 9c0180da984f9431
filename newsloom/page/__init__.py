"""Bytes to a `Page`: numbered sources of text, each tied to its DOM node."""

from newsloom.page.document import decode
from newsloom.page.errors import NotHtmlError, PageError, PageLimitError
from newsloom.page.page import Page, parse_page
from newsloom.page.sources import Block, Box, Source

__all__ = ["Block", "Box", "NotHtmlError", "Page", "PageError", "PageLimitError", "Source", "decode", "parse_page"]
