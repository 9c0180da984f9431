"""Which of the files in a folder are pages."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from newsloom.cluster.jobs import ARCHIVE_SUFFIXES

_HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
PAGE_SUFFIXES = (*_HTML_SUFFIXES, ".html.gz", ".htm.gz", ".mhtml", ".mht", ".webarchive")
SUFFIXES = PAGE_SUFFIXES + ARCHIVE_SUFFIXES

# What browsers add to a page's name, in their own language, for the folder of its frames and pictures.
_RESOURCES = re.compile(
    r"(.+)[-_.](?:files?|filer|fails|failid|archivos|arquivos|bestanden|bylos|dateien|datoteke|dosyalar|elemei|fajlovi"
    r"|ficheiros|fichiers|fitxategiak|fitxers|pliki|soubory|tiedostot)",
    re.IGNORECASE,
)


def page_files(folder: Path, on_error: Callable[[OSError], object]) -> Iterator[Path]:
    """Its pages and archives at any depth, leaving out what is hidden and the frames of saved pages."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = [name for name in folders if name[0] != "." and not holds_resources(Path(parent, name))]
        paths = (Path(parent, name) for name in names if name[0] != "." and name.lower().endswith(SUFFIXES))
        yield from filter(Path.is_file, paths)


def holds_resources(folder: Path) -> bool:
    """Whether it is the `story_files` that a browser saves beside `story.html`."""
    named = _RESOURCES.fullmatch(folder.name)
    suffixes = (*_HTML_SUFFIXES, *map(str.upper, _HTML_SUFFIXES))
    return named is not None and any(folder.with_name(named[1] + suffix).exists() for suffix in suffixes)
