"""From a few pages of a site to the layouts that its site file lacks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from newsloom.page import Page
from newsloom.ranker import Ranker
from newsloom.records import records_kind
from newsloom.records.full_page import in_full
from newsloom.selection import render_article
from newsloom.selection.article import Kind
from newsloom.templates.agreement import ARTICLE_FIELDS, agrees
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

    A page without labels is learned from what the ranker or the record finder makes of it.
    """
    by_kind: dict[Kind, list[Example]] = defaultdict(list)
    for page in pages:
        found: Kind = "article"
        if labels and page in labels:
            example = Example(page, labels[page])
        else:
            selection = (ranker or Ranker.shipped()).select(page)
            found = kind or records_kind(page, render_article(page, selection))
            example = Example(page if found == "article" else in_full(page), read_values(page, selection))
        if not fits(site, found, example.page):
            by_kind[found].append(example)
    return [proposal for found, examples in by_kind.items() for proposal in _propose(site, found, examples)]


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
        yield Proposal(kind, [example.page for example in own], layout)


def _serves(site: Site, kind: Kind, example: Example) -> bool:
    if kind != "article" or not (fit := fit_article(site, example.page)):
        return fits(site, kind, example.page)
    found, wanted = read_values(example.page, fit[1]), example.values
    return all(wanted[field] is None or agrees(field, found[field], wanted[field]) for field in ARTICLE_FIELDS)


def fits(site: Site, kind: Kind, page: Page) -> bool:
    if kind == "thread":
        return any(read_thread_by(layout, page) for layout in site.thread)
    if kind == "listing":
        return any(read_listing_by(layout, page) for layout in site.listing)
    fit = fit_article(site, page) if kind == "article" else None
    return fit is not None and not {"title", "body"} & fit[2].keys()


def _induce(kind: Kind, examples: list[Example]) -> Layout | None:
    pages = [example.page for example in examples]
    if kind == "thread":
        return induce_thread(pages)
    if kind == "listing":
        return induce_listing(pages)
    return induce_article(examples) if kind == "article" else None


def _with_filters(layout: Layout, forerunners: Sequence[Layout]) -> Layout:
    """A site's junk outlives a redesign, so a new layout starts with the filters of the old ones."""
    return layout.model_copy(
        update={
            "drop": tuple(dict.fromkeys(rule for each in (*forerunners, layout) for rule in each.drop)),
            "drop_text": tuple(dict.fromkeys(phrase for each in forerunners for phrase in each.drop_text)),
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
