"""A sample site's pages and its site file, from the templates and rules in `layouts/`."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from orchestration.sample.sites import Language, SampleSite

_LAYOUTS = Path(__file__).with_name("layouts")
_FEED_PATH = "/feed.xml"
# The decoy update time falls on another day, so that choosing it counts as wrong.
_UPDATED_AFTER = timedelta(days=2, hours=3, minutes=17)

_templates = Environment(
    loader=FileSystemLoader(_LAYOUTS), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


@dataclass(frozen=True)
class Resource:
    content_type: str
    body: bytes


def render_site(language: Language, site: SampleSite, origin: str) -> dict[str, Resource]:
    """Everything that the site serves, by path. Only the feed holds `origin`, so pages are the same in every run."""

    def render(template: str, content_type: str = "text/html", **context: Any) -> Resource:
        text = _templates.get_template(template).render(language=language, words=language.words, site=site, **context)
        return Resource(f"{content_type}; charset={site.encoding}", text.encode(site.encoding, "xmlcharrefreplace"))

    resources = {"/": render("front.html"), "/robots.txt": render("robots.txt", "text/plain")}
    if site.feed:
        resources[_FEED_PATH] = render(f"{site.feed}.xml", f"application/{site.feed}+xml", origin=origin)
    for story in site.stories:
        others = [other for other in site.stories if other is not story]
        updated = story.published + _UPDATED_AFTER
        resources[story.path] = render(f"{site.layout}.html", story=story, others=others, updated=updated)
    return resources


def render_site_file(language: Language, site: SampleSite, origin: str) -> str:
    start = {"feeds": [origin + _FEED_PATH]} if site.feed else {"start_urls": [f"{origin}/"]}
    rules = yaml.safe_load((_LAYOUTS / f"{site.layout}.yaml").read_bytes())
    # A later run serves on other ports, so these addresses are never to be visited again.
    crawl = {"delay": 0.05, "revisit": []}
    fields = {"version": 1, "name": site.name, "language": language.code, **start, "crawl": crawl}
    return yaml.safe_dump({**fields, "article": rules}, sort_keys=False, width=120)
