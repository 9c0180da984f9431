"""Fetching the named sites, and the WARC files that keep what was fetched."""
