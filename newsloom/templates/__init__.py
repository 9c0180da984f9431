"""Site files, and the templates in them: applying them, learning them, and clustering pages by layout."""

from newsloom.templates.templates import Templates

__all__ = ["Templates"]
