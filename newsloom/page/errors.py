"""Why an input could not become a page."""

from newsloom.errors import NewsloomError


class PageError(NewsloomError):
    """The input cannot be read as a page. The message names the cause."""


class NotHtmlError(PageError):
    """The input is empty, or some other format."""


class PageLimitError(PageError):
    """The page is past the limit of bytes, nodes or nesting."""
