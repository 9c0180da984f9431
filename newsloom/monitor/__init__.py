"""Keeping stored records right: re-extraction, corrections, site health and the review queue."""
