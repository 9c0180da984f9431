"""From a few pages of a site to the layouts that its site file lacks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from newsloom.page import Page
from newsloom.ranker import Ranker
from newsloom.records import records_kind
from newsloom.records.full_page import in_full
from newsloom.selection import FIELDS, render_article
from newsloom.selection.article import Kind
from newsloom.templates.agreement import agrees
from newsloom.templates.article_induction import Example, induce_article
from newsloom.templates.clustering import cluster_pages
from newsloom.templates.layouts import Layout
from newsloom.templates.matches import Matcher
from newsloom.templates.naming import own_rules
from newsloom.templates.record_induction import induce_listing, induce_thread
from newsloom.templates.record_rules import read_listing_by, read_thread_by
from newsloom.templates.rules import RuleValues, read_values
from newsloom.templates.site_file import Site
from newsloom.templates.templates import fit_article

_MOST_EXAMPLES = 20


@dataclass(frozen=True)
class Proposal:
    """A group of pages that share a layout, and the rules for it if any could be found."""

    kind: Kind
    pages: list[Page]
    layout: Layout | None


def learn_layouts(
    site: Site,
    pages: Sequence[Page],
    labels: Mapping[Page, RuleValues] | None = None,
    kind: Kind | None = None,
    ranker: Ranker | None = None,
) -> list[Proposal]:
    """Proposals for the pages that none of the site's layouts fits.

    What has no label is learned from what the ranker or the record finder makes of it.
    """
    by_kind: dict[Kind, list[Example]] = defaultdict(list)
    for page in pages:
        selection, known = (ranker or Ranker.shipped()).select(page), (labels or {}).get(page)
        found = "article" if known else kind or records_kind(page, render_article(page, selection))
        if not fits(site, found, page):
            by_kind[found].append(Example(page, _completed(known, read_values(page, selection))))
    return [proposal for found, examples in by_kind.items() for proposal in _propose(site, found, examples)]


def _completed(known: RuleValues | None, ranked: RuleValues) -> RuleValues:
    """Beside labels, the ranker's finding nothing does not say that the page lacks a field."""
    if known is None:
        return ranked
    return cast(RuleValues, {name: ranked[name] or None if known[name] is None else known[name] for name in FIELDS})


def _propose(site: Site, kind: Kind, examples: list[Example]) -> Iterator[Proposal]:
    """Rules for the largest group, which also takes the other groups that they get right; then for the next."""
    clusters = [[examples[number] for number in cluster] for cluster in cluster_pages([e.page for e in examples])]
    while clusters:
        own, *clusters = clusters
        if layout := _induce(kind, own[:_MOST_EXAMPLES]):
            alone = site.model_copy(update={kind: (layout,)})
            served = [cluster for cluster in clusters if all(_serves(alone, kind, example) for example in cluster)]
            own += [example for cluster in served for example in cluster]
            clusters = [cluster for cluster in clusters if cluster not in served]
            misread = [e.page for cluster in clusters for e in cluster if fits(alone, kind, e.page)]
            layout = _with_filters(layout, getattr(site, kind))
            layout = layout.model_copy(update={"when": _landmark([e.page for e in own], misread) or layout.when})
        # Rules that the file has already, and that are doubted on these pages, would be doubted again.
        is_new = layout is not None and layout not in getattr(site, kind)
        yield Proposal(kind, [example.page for example in own], layout if is_new else None)


def _serves(site: Site, kind: Kind, example: Example) -> bool:
    if kind != "article" or not (fit := fit_article(site, example.page)):
        return fits(site, kind, example.page)
    found, wanted = read_values(example.page, fit[1]), example.values
    return all(wanted[field] is None or agrees(field, found[field], wanted[field]) for field in FIELDS)


def fits(site: Site, kind: Kind, page: Page) -> bool:
    if kind == "thread":
        return any(read_thread_by(layout, in_full(page)) for layout in site.thread)
    if kind == "listing":
        return any(read_listing_by(layout, in_full(page)) for layout in site.listing)
    fit = fit_article(site, page) if kind == "article" else None
    return fit is not None and not {"title", "body"} & fit[2].keys()


def _induce(kind: Kind, examples: list[Example]) -> Layout | None:
    pages = [example.page for example in examples]
    if kind == "thread":
        return induce_thread(list(map(in_full, pages)))
    if kind == "listing":
        return induce_listing(list(map(in_full, pages)))
    return induce_article(examples) if kind == "article" else None


def _with_filters(layout: Layout, forerunners: Sequence[Layout]) -> Layout:
    """A site's junk outlives a redesign, so a new layout starts with the filters of the old ones."""
    layouts = (*forerunners, layout)
    return layout.model_copy(
        update={
            "drop": tuple(dict.fromkeys(rule for each in layouts for rule in each.drop)),
            "drop_text": tuple(dict.fromkeys(phrase for each in layouts for phrase in each.drop_text)),
        }
    )


def _landmark(pages: list[Page], others: list[Page]) -> str | None:
    """A rule for a large element that all of `pages` have, and none of `others`."""
    if not others:
        return None
    largest = sorted(pages[0].boxes[2:], key=lambda box: box.first - box.end)[:50]
    for rule in (rule for box in largest for rule in own_rules(box.node)):
        if all(Matcher.of(page).find(rule) for page in pages) and not any(Matcher.of(p).find(rule) for p in others):
            return rule
    return None
