"""Which site a URL belongs to. The split, and so every unseen-site figure, rests on this."""

from urllib.parse import urlsplit

from tldextract import TLDExtract

# The packaged suffix list only: a downloaded one could move a site to the other side of the split.
_split_host = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def site_of(url: str) -> str:
    """The registered domain (`bbc.co.uk`), or the host and port where there is none (`127.0.0.1:8001`)."""
    return _split_host(url).top_domain_under_public_suffix.lower() or urlsplit(url).netloc.rpartition("@")[2].lower()
