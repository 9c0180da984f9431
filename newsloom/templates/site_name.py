"""Which site a URL belongs to. The split, and so every unseen-site figure, rests on this."""

from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from tldextract import TLDExtract


def site_of(url: str) -> str:
    """The registered domain (`bbc.co.uk`), or the host and port where there is none (`127.0.0.1:8001`)."""
    domain = _host_splitter()(url).top_domain_under_public_suffix
    return (domain or urlsplit(url).netloc.rpartition("@")[2]).lower()


@cache
def _host_splitter() -> TLDExtract:
    from tldextract import TLDExtract  # It brings in an HTTP client, which extraction without templates need not load.

    # The packaged suffix list only: a downloaded one could move a site to the other side of the split.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
