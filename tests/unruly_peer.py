"""An extractor that misbehaves as its page's site says. Workers import it by name."""

import os
import time

from newsloom.store.labels import Fields


def unruly(html, snapshot):
    match snapshot.site:
        case "hangs":
            time.sleep(60)
        case "raises":
            raise ValueError
        case "dies":
            os._exit(1)
    return Fields(title=snapshot.site)
