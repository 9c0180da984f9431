"""Invented news sites, served on loopback, so that the whole pipeline can run without the web."""

from orchestration.sample.server import serve_sample

__all__ = ["serve_sample"]
