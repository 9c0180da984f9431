"""Templates against the ranker: learned from some pages of each site, and scored on the others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from time import process_time
from typing import cast

from evaluation.scores import judge
from newsloom.extractor.reader import RawPage, Reader
from newsloom.page import Page, decode, parse_page
from newsloom.ranker import Ranker
from newsloom.selection import FIELDS
from newsloom.store.labels import Fields, LabelledPage
from newsloom.templates import Templates
from newsloom.templates.learning import learn_layouts
from newsloom.templates.rules import RuleValues
from newsloom.templates.site_file import Site

Figures = dict[str, dict[str, float]]

_FEWEST_PAGES, _MOST_LEARNED = 5, 5
_REPEATS = 3


class OneSite(Templates):
    """A corpus says which site a page is of, whatever its URL."""

    def site(self, page: Page) -> Site:
        return self._sites[0]


def sites_with_several(pages: Iterable[LabelledPage]) -> dict[str, list[LabelledPage]]:
    by_site = defaultdict(list)
    for page in pages:
        if page.fields.title and page.fields.body:
            by_site[page.snapshot.site].append(page)
    # In order of digest, which has nothing to do with a page's age or section.
    return {
        site: sorted(own, key=lambda page: page.snapshot.digest)
        for site, own in by_site.items()
        if len(own) >= _FEWEST_PAGES
    }


def compare_templates(sites: Mapping[str, Sequence[LabelledPage]], ranker: Ranker) -> Figures:
    """Each extractor's figures, pooled over pages. `ranker` must not have been trained on these sites."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for pages in sites.values():
        cut = min((len(pages) + 1) // 2, _MOST_LEARNED)
        readers = {
            "ranker": Reader(ranker),
            "template from labels": Reader(ranker, learn_site(pages[:cut], ranker, with_labels=True)),
            "template without labels": Reader(ranker, learn_site(pages[:cut], ranker, with_labels=False)),
        }
        for labelled in pages[cut:]:
            for name, reader in readers.items():
                counts[name].update(_count(reader, labelled))
    return {name: _figures(own) for name, own in counts.items()}


def learn_site(pages: Sequence[LabelledPage], ranker: Ranker, with_labels: bool) -> Templates:
    labels = {parse_page(p.snapshot.html, p.snapshot.url): cast(RuleValues, p.fields.model_dump()) for p in pages}
    site = Site(start_urls=("https://example.org/",))
    proposals = learn_layouts(site, list(labels), labels if with_labels else None, "article", ranker)
    return OneSite([site.model_copy(update={"article": tuple(p.layout for p in proposals if p.layout)})])


def _count(reader: Reader, labelled: LabelledPage) -> Counter[str]:
    raw = RawPage(decode(labelled.snapshot.html), labelled.snapshot.url)
    article = reader.article(raw)
    vouched = [field for field in FIELDS if article.evidence[field].extractor == "template"]
    counts = Counter({"pages": 1, "fitted": int(bool(vouched))})
    for field, right in judge(Fields(**{field: getattr(article, field) for field in FIELDS}), labelled).right.items():
        counts.update({field: 1, f"right {field}": right, "fields": 1, "right fields": right})
        counts.update({"vouched": field in vouched, "right vouched": right and field in vouched})
    if len(vouched) == len(FIELDS):
        counts["whole"] += 1
        for name, timed in (("", reader), ("ranker's ", Reader(reader.ranker))):
            counts[f"{name}selecting"] += _microseconds(timed.select, raw.parse)
            counts[f"{name}extracting"] += _microseconds(timed.article, lambda: raw)
    return counts


def _microseconds[Input](task: Callable[[Input], object], prepare: Callable[[], Input]) -> int:
    """The least of a few runs, each on an input of its own, so that none profits from what another worked out."""
    times = []
    for given in (prepare() for _ in range(_REPEATS)):
        start = process_time()
        task(given)
        times.append(process_time() - start)
    return round(1e6 * min(times))


def _figures(counts: Counter[str]) -> dict[str, float]:
    shares = {
        **{f"{name} right": (f"right {name}", name) for name in ("fields", *FIELDS)},
        "pages that it fits": ("fitted", "pages"),
        "fields that it answers": ("vouched", "fields"),
        "right where it answers": ("right vouched", "vouched"),
        "pages where it answers all four": ("whole", "pages"),
        "on those, time to choose the fields": ("selecting", "ranker's selecting"),
        "on those, time to extract": ("extracting", "ranker's extracting"),
    }
    percentages = {name: 100 * counts[part] / counts[whole] for name, (part, whole) in shares.items() if counts[whole]}
    return {"pages": counts["pages"], **percentages}
