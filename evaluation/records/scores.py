"""From a corpus to figures. Counts are pooled over pages, and each figure is a percentage."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from evaluation.records.corpus import CorpusKind, Example, LabelledPost, corpus_kind, read_examples
from evaluation.records.matching import match_posts, same_author, same_date
from newsloom.page import Page, PageError, parse_page
from newsloom.records import Post, find_next_url, read_listing, read_thread
from newsloom.records.links import resolve, without_fragment
from newsloom.records.weights import Weights, shipped_weights

Counts = Counter[str]

_RESAMPLES = 1000
# Each figure is the sum of some counts over the sum of others.
_RATES = {
    "post/f1": (("matched posts", "matched posts"), ("posts", "labelled posts")),
    "post/precision": (("matched posts",), ("posts",)),
    "post/recall": (("matched posts",), ("labelled posts",)),
    "post/author": (("right authors",), ("labelled authors",)),
    "post/date": (("right dates",), ("labelled dates",)),
    "entry/f1": (("matched entries", "matched entries"), ("entries", "labelled entries")),
    "entry/precision": (("matched entries",), ("entries",)),
    "entry/recall": (("matched entries",), ("labelled entries",)),
    "next_page": (("right next pages",), ("labelled next pages",)),
}


@dataclass(frozen=True)
class RecordScores:
    kind: CorpusKind
    figures: dict[str, float]
    """The rates, and the counts `pages`, `sites` and `pages_seen_in_training`."""
    intervals: dict[str, tuple[float, float]]
    """95%, from resampling whole sites."""

    @property
    def caveat(self) -> str | None:
        if not (seen := int(self.figures["pages_seen_in_training"])):
            return None
        return f"The weights were trained on {seen} of these pages, so the figures are not those of unseen sites."


def score_corpus(path: Path, weights_for: Callable[[str], Weights] = lambda site: shipped_weights()) -> RecordScores:
    """Score a corpus of threads, listings or pagination, each site with its own weights."""
    kind = corpus_kind(path)
    by_site: dict[str, Counts] = defaultdict(Counter)
    for example in read_examples(path):
        weights = weights_for(example.snapshot.site)
        try:
            page = example.parse()
        except PageError:
            page = parse_page("<html>", example.snapshot.url)  # A page that cannot be read is an empty answer.
        by_site[example.snapshot.site].update(count_page(kind, page, example, weights))
        by_site[example.snapshot.site].update(
            pages=1, seen=kind != "pagination" and weights.has_seen(example.snapshot.digest)
        )
    return summarise(kind, by_site)


def count_page(kind: CorpusKind, page: Page, example: Example, weights: Weights) -> Counts:
    if kind == "threads":
        return count_posts(read_thread(page, weights).posts, example.posts or [])
    if kind == "listings":
        return count_entries(page, (entry.url for entry in read_listing(page, weights).entries), example)
    right = addresses(page, [find_next_url(page, "listing")]) == addresses(page, [example.next_href])
    return Counter({"labelled next pages": 1, "right next pages": right})


def count_posts(posts: Sequence[Post], labels: Sequence[LabelledPost]) -> Counts:
    matched = match_posts([post.text for post in posts], [label.text for label in labels])
    counts = Counter({"posts": len(posts), "labelled posts": len(labels), "matched posts": len(matched)})
    for number, label in enumerate(labels):
        post = posts[matched[number]] if number in matched else Post("")
        if label.author:
            counts.update({"labelled authors": 1, "right authors": same_author(post.author, label.author)})
        if label.date_text:
            counts.update({"labelled dates": 1, "right dates": same_date(post.date_text, label.date_text)})
    return counts


def count_entries(page: Page, hrefs: Iterable[str], example: Example) -> Counts:
    ours, theirs = addresses(page, hrefs), addresses(page, (entry.href for entry in example.entries or []))
    return Counter({"entries": len(ours), "labelled entries": len(theirs), "matched entries": len(ours & theirs)})


def addresses(page: Page, hrefs: Iterable[str | None]) -> set[str]:
    return {without_fragment(resolve(page, href) or href) for href in hrefs if href}


def summarise(kind: CorpusKind, by_site: Mapping[str, Counts]) -> RecordScores:
    sites = list(by_site.values())
    figures = {
        "pages": float(sum(site["pages"] for site in sites)),
        "sites": float(len(sites)),
        "pages_seen_in_training": float(sum(site["seen"] for site in sites)),
    }
    intervals = {}
    for name, sums in _RATES.items():
        part, whole = (np.array([sum(site[count] for count in counts) for site in sites]) for counts in sums)
        if whole.sum():
            figures[name] = float(100 * part.sum() / whole.sum())
            if len(sites) > 1:
                draws = np.random.default_rng(0).integers(len(sites), size=(_RESAMPLES, len(sites)))
                wholes = whole[draws].sum(axis=1)
                low, high = np.percentile(100 * part[draws].sum(axis=1)[wholes > 0] / wholes[wholes > 0], [2.5, 97.5])
                intervals[name] = (float(low), float(high))
    return RecordScores(kind, figures, intervals)
