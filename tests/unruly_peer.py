"""An extractor that misbehaves as its page's site says. Workers import it by name."""

import os
import time

from newsloom import RawPage
from newsloom.store.labels import Fields
from newsloom.store.snapshot import Snapshot
from tests.stories import story


def load_unruly(name):
    """A loader of pages that misbehaves as their name says."""
    unruly("", Snapshot(b"", name))
    return RawPage(story(name).snapshot.html)


def unruly(html, snapshot):
    match snapshot.site:
        case "hangs":
            time.sleep(60)
        case "raises":
            raise ValueError
        case "dies":
            os._exit(1)
    return Fields(title=snapshot.site)
